"""Grouping a season's teams, and the table of the groups."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from django.db import transaction

from league import audit
from league.errors import LeagueError
from league.ledger.locks import lock_teams
from league.models import Event, Season, Team, User
from league.models.feed import EventType
from league.models.seasons import outdate_standings
from league.models.teams import LONGEST_FACTION
from league.notify.feed import announce, team_json
from rules.engine.plain import JsonObject

SUMMED = ("played", "won", "drawn", "lost", "points", "territories")


@transaction.atomic
def set_factions(*, season: Season, factions: Mapping[Team, str], by: User | None) -> None:
    """An empty name is no faction. Names that differ only in capitals and spaces are one."""
    lock_teams(season.entries.values_list("team", flat=True))
    entries = {entry.team: entry for entry in season.entries.select_related("team")}
    spellings = {
        entry.faction.casefold(): entry.faction for team, entry in entries.items() if team not in factions
    }
    events = []
    for team, typed in factions.items():
        name = " ".join(typed.split())
        if team not in entries:
            raise LeagueError(f"{team} is not in {season}.")
        if len(name) > LONGEST_FACTION:
            raise LeagueError(f"A faction's name has {LONGEST_FACTION} letters at most.")
        entry = entries[team]
        former, entry.faction = entry.faction, spellings.setdefault(name.casefold(), name)
        if entry.faction == former:
            continue
        entry.save(update_fields=["faction"])
        text = f"{team} joins {entry.faction}." if name else f"{team} leaves {former}."
        audit.note(text, by=by, season_id=season.pk, team=team)
        data = {"team": team_json(team), "faction": entry.faction or None, "former_faction": former or None}
        path = f"/seasons/{season.slug}/"
        events.append(Event(type=EventType.FACTION, season=season, text=text, path=path, data=data))
    announce(events)
    outdate_standings([season.pk])


def rank_factions(rows: Sequence[JsonObject]) -> list[JsonObject]:
    """From the rows of the teams' table: by their points together, then territories, then wins."""
    members = defaultdict(list)
    for row in rows:
        if "faction" in row:
            members[row["faction"]].append(row)
    factions = [
        {
            "name": name,
            "teams": [{key: row["team"][key] for key in ("slug", "name")} for row in its_rows],
            **{column: sum(row[column] for row in its_rows) for column in SUMMED if column in its_rows[0]},
        }
        for name, its_rows in members.items()
    ]

    def measure(faction: JsonObject) -> tuple[int, ...]:
        return -faction["points"], -faction.get("territories", 0), -faction["won"]

    factions.sort(key=lambda each: (measure(each), each["name"].casefold()))
    measures = [measure(each) for each in factions]
    return [{"rank": 1 + measures.index(measure(each)), **each} for each in factions]
