"""A team as it is now, for a file or a printed sheet."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from league.ledger.snapshots import as_submitted
from league.models import Injury, Knight, Team
from league.models.knights import ON_ROSTER
from league.models.users import Viewer
from league.rosters.revisions.cards import value_text
from rules import knights as plain
from rules.campaign.injuries import CONDITIONS, NAMES, by_result
from rules.catalogue.entries import Rule
from rules.catalogue.reminders import injury_reminder

# Results of the chart that leave no mark.
PASSING = ("full_recovery", "multiple_injuries")
# Nor do these, once they are served or paid for, but a file keeps them as his story.
HEALED = ("captured", "robbed", "sold_to_the_pits", "deep_wound", "survives_against_the_odds")


class Group(NamedTuple):
    """The models of a henchman group who are alike, or one knight of another role."""

    knight: plain.Knight
    models: int
    numbers: list[int]
    captive: bool
    injuries: list[Rule]

    @property
    def values(self) -> dict[str, object]:
        return self.knight.profile._asdict() | self.knight.typed

    @property
    def description(self) -> str:
        knight = self.knight
        marks = {"leader": knight.leader, "large": knight.large, f"upkeep {knight.upkeep}": knight.upkeep}
        held = (mark for mark, applies in marks.items() if applies)
        race = "" if knight.race.casefold() == knight.type.casefold() else knight.race
        return " · ".join(filter(None, (knight.type, race, knight.role.replace("_", " "), *held)))


def as_drafted(knight: Knight) -> plain.Knight:
    conditions = tuple(dict.fromkeys(knight.old_conditions))
    return replace(as_submitted(knight), conditions=conditions, misses=knight.old_misses or 0)


def _as_exported(knight: Knight, results: list[str]) -> plain.Knight:
    """Sober, with his advances and injuries in his values as a builder would have them."""
    now = knight.in_round(None) if knight.number else as_drafted(knight)
    return replace(
        now,
        number=0,
        # It differs within a group, between those who earned their XP and those who were hired with it.
        advanced_to=now.xp,
        typed={name: value_text(getattr(now.profile, name), text) for name, text in now.typed.items()},
        deeds=tuple(plain.Tale("told", text=text) for text in knight.told_deeds),
        misfortunes=tuple(
            plain.Tale(key) for key in (*knight.old_injuries, *results) if key in NAMES and key not in PASSING
        ),
    )


def lasting_injuries(knight: Knight, conditions: Sequence[str], injuries: Sequence[Injury]) -> list[Rule]:
    """What still tells on him at the table, each with its reminder."""
    old = [by_result(key) for key in knight.old_injuries if key in NAMES and key not in PASSING + HEALED]
    marks = [(NAMES[harm.result], harm.condition or harm.result) for harm in old]
    marks += [
        (f"{injury.get_result_display()} ({injury.effect})", injury.condition or injury.result)
        for injury in injuries
        if injury.changes or injury.condition
    ]
    told = {key for _, key in marks}
    marks += [(CONDITIONS[each].capitalize(), each) for each in conditions if each not in told]
    return [injury_reminder(name, key) for name, key in marks]


def groups_of(team: Team, viewer: Viewer | None = None) -> list[Group]:
    """A `viewer` is told only of injuries from seasons that they may see."""
    told = Injury.objects.visible_to(viewer) if viewer else Injury.objects.standing()
    injuries = list(told.filter(knight__team=team).in_order())
    found: list[tuple[plain.Knight, list[Knight], list[Rule]]] = []
    for knight in team.knights.filter(status__in=ON_ROSTER):
        his = [injury for injury in injuries if injury.knight_id == knight.pk]
        exported = _as_exported(knight, [injury.result for injury in his])
        # A draft's row is a whole group, and a hero is none.
        joins = knight.number and exported.role == plain.Role.HENCHMAN
        alike = (rows for first, rows, _ in found if joins and first == replace(exported, cost=first.cost))
        if fellows := next(alike, None):
            fellows.append(knight)
        else:
            found.append((exported, [knight], lasting_injuries(knight, exported.conditions, his)))
    return [
        Group(
            exported,
            sum(row.count for row in rows),
            [row.number for row in rows if row.number],
            rows[0].status == "captive",
            marks,
        )
        for exported, rows, marks in found
    ]


def roster_of(team: Team) -> plain.Roster:
    models: list[plain.Knight] = []
    for group in groups_of(team):
        models += [replace(group.knight, group=len(models) + 1)] * group.models
    unspent = team.limits.starting_gold - sum(knight.cost for knight in models)
    brought = unspent if team.stated_gold is None else team.stated_gold
    return plain.Roster(
        name=team.name,
        knights=tuple(replace(knight, number=number) for number, knight in enumerate(models, 1)),
        kind=team.kind,
        warband=team.warband,
        motto=team.motto,
        station=plain.Station(team.station),
        # No roster file can hold a debt.
        gold=max(0, team.gold if team.approved else brought),
        shards=max(0, team.shards if team.approved else team.stated_shards or 0),
        stash=tuple(team.stash_now),
    )
