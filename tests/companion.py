"""Short ways to keep a battle's tally."""

from uuid import uuid4

from league.admin.stale import digest
from matches.companion.tally import BattleTally
from matches.companion.taps import note_taps
from matches.models import Battle


def tap(kind, team=None, knight=None, **more):
    who = {key: value for key, value in (("team", team), ("knight", knight)) if value}
    return {"id": uuid4().hex, "kind": kind, **who, **more}


def out(team, knight, by_team=None, by_knight=None, **more):
    return tap("out", team, knight, by_team=by_team, by_knight=by_knight, **more)


def noted(battle, *taps, by):
    """The tally after these."""
    return BattleTally(note_taps(battle=battle, taps=taps, by=by))


def status(battle):
    return Battle.objects.get(pk=battle.pk).status


def deed_field(side, deed):
    """Its name in the report form."""
    return f"deed_{side}_{digest(deed)}"
