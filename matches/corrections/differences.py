"""Telling an organiser how the league differs before and after a correction."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from league.ledger.conflicts import open_conflicts
from league.models import Feud, Injury, Knight, Season, Team
from matches.schedule.prizes import awards_given
from matches.standings.cache import compute_standings

# By some key, a name and its facts.
Facts = dict[Any, tuple[str, dict[str, object]]]


@dataclass(frozen=True)
class Snapshot:
    standings: Facts
    teams: Facts
    knights: Facts
    feuds: Facts
    territories: Facts
    injuries: list[str]
    killings: list[str]
    conflicts: list[str]
    prizes: list[str]

    @classmethod
    def of(cls, season: Season, touched: Sequence[Team]) -> "Snapshot":
        rows = compute_standings(Season.objects.get(pk=season.pk))["standings"]
        teams = list(Team.objects.filter(pk__in=[team.pk for team in touched]))
        knights = Knight.objects.hired().filter(team__in=teams).with_round().select_related("team")
        injuries = (
            Injury.objects.standing().filter(knight__team__in=teams).select_related("knight__team", "by")
        )
        feuds = list(Feud.objects.among(teams).real().with_history())
        return cls(
            standings={
                row["team"]["slug"]: (
                    row["team"]["name"],
                    {
                        "place": row["rank"],
                        "points": row["points"],
                        "played": row["played"],
                        "score": f"{row['score_for']}–{row['score_against']}",
                    },
                )
                for row in rows
            },
            teams={
                t.pk: (t.name, {"gold": t.gold, "wyrdstone": t.shards, "rating": t.rating}) for t in teams
            },
            knights={k.pk: (f"{k.label} of {k.team}", _of_knight(k)) for k in knights},
            feuds={
                (f.first_id, f.second_id): (str(f), {"": "at feud" if f.is_open else "at peace"})
                for f in feuds
            },
            territories={
                each.pk: (each.name, {"": str(each.holder or "nobody")})
                for each in season.territories.select_related("holder")
            },
            injuries=[_tell_injury(injury) for injury in injuries.in_order()],
            killings=[str(grievance) for feud in feuds for grievance in feud.grievances.all()],
            conflicts=[f"{team}: {each}" for team in teams for each in open_conflicts(team)],
            prizes=[str(award) for tourney in season.tourneys.all() for award in awards_given(tourney)],
        )


def _of_knight(knight: Knight) -> dict[str, object]:
    has = ", ".join([*knight.skills_now, *knight.equipment_now]) or "nothing"
    return {"": knight.state.lower(), "XP": knight.xp_now, **knight.shown_profile, "has": has}


def _tell_injury(injury: Injury) -> str:
    culprit = f", by {injury.by.label}" if injury.by else ""
    return f"{injury.knight.label} of {injury.knight.team}: {injury.get_result_display()}{culprit}"


def _changed(before: Facts, after: Facts, gone: str, new: str) -> Iterator[str]:
    for key, (name, _) in (before | after).items():
        if key not in before or key not in after:
            yield f"{name}: {gone if key in before else new}"
        elif moved := _moved(before[key][1], after[key][1]):
            yield f"{name}: {moved}"


def _moved(old: Mapping[str, object], new: Mapping[str, object]) -> str:
    def shown(value: object) -> object:
        return "none" if value is None else value

    return "; ".join(
        f"{what} {shown(old[what])} → {shown(now)}".strip() for what, now in new.items() if now != old[what]
    )


def _come_and_gone(before: Sequence[str], after: Sequence[str], gone: str, new: str) -> list[str]:
    old, now = Counter(before), Counter(after)
    return [f"{gone}: {each}" for each in (old - now).elements()] + [
        f"{new}: {each}" for each in (now - old).elements()
    ]


def differences(before: Snapshot, after: Snapshot) -> dict[str, list[str]]:
    """Lines under headings, with no empty heading."""
    found = {
        "Table": list(_changed(before.standings, after.standings, "leaves", "joins")),
        "Tourneys": _come_and_gone(before.prizes, after.prizes, "Undone", "Added"),
        "Map": list(_changed(before.territories, after.territories, "", "")),
        "Injuries": _come_and_gone(before.injuries, after.injuries, "Undone", "Added"),
        "Knights": list(_changed(before.knights, after.knights, "never hired", "hired")),
        "Gold and ratings": list(_changed(before.teams, after.teams, "", "")),
        "Feuds": [
            *_changed(before.feuds, after.feuds, "no feud", "a feud begins"),
            *_come_and_gone(before.killings, after.killings, "Undone", "Added"),
        ],
        "Conflicts": _come_and_gone(before.conflicts, after.conflicts, "Cleared", "New"),
    }
    return {heading: lines for heading, lines in found.items() if lines}


def changed_knights(before: Snapshot, after: Snapshot) -> list[Any]:
    return [pk for pk, facts in before.knights.items() if after.knights.get(pk) != facts]
