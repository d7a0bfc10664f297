"""The roster of a new NPC team: a warband of a list in a Mordheim season, and otherwise plain knights."""

from collections import Counter
from collections.abc import Collection
from contextlib import suppress

from league.errors import LeagueError
from league.models import Season
from league.words import played_in
from rules.campaign.muster import muster
from rules.catalogue.npcs.mustering import muster_warband
from rules.engine.dice import Dice
from rules.errors import SetupError
from rules.knights import Roster

ANY_LIST = "*"


def usual_list(season: Season) -> str:
    """What its NPC teams have unless the organiser says otherwise. It is "" for none."""
    return ANY_LIST if played_in(Season.objects.filter(pk=season.pk)).mordheim else ""


def npc_roster(
    season: Season,
    dice: Dice,
    taken: Collection[str] = (),
    warband: str | None = None,
    rating: int | None = None,
) -> Roster:
    """`warband` is a list's key, `ANY_LIST`, "" for no list, or None for the season's usual."""
    key = usual_list(season) if warband is None else warband
    if not key:
        if rating is not None:
            raise LeagueError("Only a warband of a list can be made to a rating. Choose a list, or any.")
        return muster(dice, season.limits, taken)
    keys = [each.key for each in season.catalogue.allowed() if key in (ANY_LIST, each.key)]
    if key == ANY_LIST:
        # The lists that the season has least of come first.
        playing = Counter(season.teams.approved().values_list("warband", flat=True))
        keys = sorted(dice.shuffled(keys), key=playing.__getitem__)
    for army in filter(None, map(season.catalogue.find, keys)):
        with suppress(*[SetupError] if key == ANY_LIST else ()):
            return muster_warband(army, army.limits(season.limits), dice, taken, rating)
    if warband is None:
        return muster(dice, season.limits, taken)
    raise LeagueError("No legal warband can be bought from the lists that the season allows.")
