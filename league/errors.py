class LeagueError(Exception):
    """A change that was refused. The message is fit to show to a user, and nothing has been saved."""


class ClashError(LeagueError):
    """It has been done already, or somebody else got there first."""


class NotYoursError(LeagueError):
    """That is for somebody else to do."""
