"""The events of deaths and feuds, found by comparing how things stand with what the feed last said.

So every route that kills a knight or makes a peace is covered, and a correction that voids a death and
writes it again announces nothing.
"""

from collections.abc import Iterator, Sequence
from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet, Subquery, Value
from django.db.models.functions import Coalesce

from league.models import Cause, Change, Event, Feud, Injury, Knight, KnightStatus, Peace, Team
from league.models.feed import EventType
from league.notify.feed import announce, team_json
from rules.engine.plain import JsonObject

DEATHS = (EventType.DEATH, EventType.DEATH_UNDONE)
FEUDS = (EventType.FEUD, EventType.FEUD_ENDED)
KILLING, PEACE_UNDONE, KILLING_UNDONE = "killing", "peace_undone", "killing_undone"
FEUD_REASONS = (KILLING, PEACE_UNDONE, *Peace.Kind.values, KILLING_UNDONE)


def announce_deaths_and_feuds(teams: Sequence[Team]) -> None:
    """For teams that are locked and up to date, once a change to them is whole."""
    announce([*_deaths(teams), *_feuds(teams)])


def _told(types: Sequence[str], about: Any) -> QuerySet[Event]:
    """The newest first."""
    return Event.objects.filter(type__in=types, about=about).order_by("-pk")


def _at_odds(rows: QuerySet[Any], now: Q, types: Sequence[str]) -> QuerySet[Any]:
    """The rows that are so `now` though the feed does not say it, or the other way about."""
    last = Coalesce(Subquery(_told(types, OuterRef("pk")).values("type")[:1]), Value(""))
    rows = rows.alias(last=last)
    return rows.filter(now & ~Q(last=types[0]) | ~now & Q(last=types[0]))


def _under(cause: Cause, teams: Sequence[Team]) -> Event:
    behind = next((team.season_id for team in teams if team.season_id < cause.season_id), None)
    return Event(season=cause.season, other_season_id=behind)


def _reversing(told: Event) -> Event:
    """It is shown to those who could see what it takes back."""
    return Event(season_id=told.season_id, other_season_id=told.other_season_id)


def _knight_json(knight: Knight) -> JsonObject:
    return {"id": knight.pk, "name": knight.label, "team": team_json(knight.team)}


def _deaths(teams: Sequence[Team]) -> Iterator[Event]:
    changed = _at_odds(Knight.objects.filter(team__in=teams), Q(status=KnightStatus.DEAD), DEATHS)
    for knight in changed.select_related("team"):
        if knight.status != KnightStatus.DEAD:
            told = _told(DEATHS, knight.pk)[0]
            event = _reversing(told)
            event.type, event.data = EventType.DEATH_UNDONE, told.data | {"knight": _knight_json(knight)}
            event.text = f"The death of {knight.label} of {knight.team} is undone."
        elif death := _death(knight):
            event = death
        else:
            continue
        event.about, event.path = knight.pk, f"/knights/{knight.pk}/"
        yield event


def _death(knight: Knight) -> Event | None:
    fatal = Q(knight=knight, fate=KnightStatus.DEAD)
    injury = Injury.objects.with_fixtures().filter(fatal).select_related("by__team").first()
    harm = injury or Change.objects.with_fixtures().filter(fatal).first()
    if harm is None:
        return None
    killer = injury.by if injury else None
    event = _under(harm.cause, [knight.team, (killer or knight).team])
    how = f"was killed by {killer.label} of {killer.team}" if killer else "has died"
    event.type, event.text = EventType.DEATH, f"{knight.label} of {knight.team} {how}."
    event.data = {
        "knight": _knight_json(knight),
        "killer": killer and _knight_json(killer),
        "fixture": harm.cause.fixture_id,
    }
    return event


def _feuds(teams: Sequence[Team]) -> Iterator[Event]:
    feuds = Feud.objects.among(list(teams))
    if len(teams) < 2 or not feuds.exists():
        return
    is_open = Q(Exists(Feud.objects.open().filter(pk=OuterRef("pk"))))
    changed = list(_at_odds(feuds, is_open, FEUDS).values_list("pk", flat=True))
    for feud in feuds.filter(pk__in=changed).with_history().order_by("pk") if changed else ():
        event, reason = _opening(feud) if feud.is_open else _ending(feud)
        event.type = EventType.FEUD if feud.is_open else EventType.FEUD_ENDED
        event.about, event.path = feud.pk, "/feuds/"
        event.data = {"feud": feud.pk, "teams": [team_json(team) for team in feud.teams], "because": reason}
        yield event


def _opening(feud: Feud) -> tuple[Event, str]:
    killing, told = feud.unsettled[-1], _told(FEUDS, feud.pk).first()
    if told and killing.peaces.exists():
        event = _reversing(told)
        event.text = f"The peace between {feud} is undone, and their blood feud goes on."
        return event, PEACE_UNDONE
    event = _under(killing.cause, feud.teams)
    event.text = f"{feud} are in a blood feud: {killing.killer.label} killed {killing.victim.label}."
    return event, KILLING


def _ending(feud: Feud) -> tuple[Event, str]:
    told = _told(FEUDS, feud.pk)[0]
    peace = next((each for each in feud.peaces.all() if each.cause.at >= told.at), None)
    event = _under(peace.cause, feud.teams) if peace else _reversing(told)
    event.text = f"The blood feud of {feud} is over. {peace or 'The killing was undone'}."
    return event, peace.kind if peace else KILLING_UNDONE
