"""The mistakes that the rules refuse. Each message is fit to show to a user."""


class RulesError(Exception):
    """Input that the rules cannot accept."""

    def __init__(self, message: str) -> None:
        # It may quote its input, and JSON can hold half a character, which cannot be printed.
        super().__init__(message.encode(errors="replace").decode())


class RosterError(RulesError):
    """A roster that cannot be read."""


class SetupError(RulesError):
    """A match that cannot start: its game, options, bots or sides are wrong."""


class IllegalAnswerError(RulesError):
    """An answer that was refused. The match is as it was."""


class OrderError(RulesError):
    """An order that the trading post refuses."""


class RecordError(RulesError):
    """A record that is damaged, or that the present rules would play differently."""


class CatalogueError(RulesError):
    """A warband list or a table that cannot be read."""
