"""A team as it is now, for a file or a printed sheet."""

from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from league.models import Injury, Knight, Team
from league.models.knights import ON_ROSTER
from league.revisions.cards import value_text
from league.snapshots import as_submitted
from rules import knights as plain
from rules.campaign.injuries import CONDITIONS, NAMES

# Results of the chart that leave no mark.
PASSING = ("full_recovery", "multiple_injuries")


class Group(NamedTuple):
    """Henchmen who are alike, or one knight of another role."""

    knight: plain.Knight
    models: int
    numbers: list[int]
    captive: bool

    @property
    def values(self) -> dict[str, object]:
        return self.knight.profile._asdict() | self.knight.typed

    @property
    def description(self) -> str:
        knight = self.knight
        marks = ["leader"] * knight.leader + ["large"] * knight.large
        marks += [f"upkeep {knight.upkeep}"] * bool(knight.upkeep)
        return " · ".join(filter(None, (knight.type, knight.race, knight.role.replace("_", " "), *marks)))

    @property
    def injuries(self) -> list[str]:
        results = [NAMES[tale.kind] for tale in self.knight.misfortunes]
        return results + [CONDITIONS[condition] for condition in self.knight.conditions]


def _as_drafted(knight: Knight) -> plain.Knight:
    conditions = tuple(dict.fromkeys(knight.old_conditions))
    return replace(as_submitted(knight), conditions=conditions, misses=knight.old_misses or 0)


def _as_exported(knight: Knight, results: list[str]) -> plain.Knight:
    """Sober, with his advances and injuries in his values as a builder would have them."""
    now = knight.in_round(None) if knight.number else _as_drafted(knight)
    return replace(
        now,
        number=0,
        typed={name: value_text(getattr(now.profile, name), text) for name, text in now.typed.items()},
        deeds=tuple(plain.Tale("told", text=text) for text in knight.told_deeds),
        misfortunes=tuple(
            plain.Tale(key) for key in (*knight.old_injuries, *results) if key in NAMES and key not in PASSING
        ),
    )


def groups_of(team: Team) -> list[Group]:
    injuries = list(Injury.objects.standing().filter(knight__team=team).in_order())
    knights = [
        (_as_exported(knight, [each.result for each in injuries if each.knight_id == knight.pk]), knight)
        for knight in team.knights.filter(status__in=ON_ROSTER)
    ]
    groups = []
    for exported, pairs in groupby(knights, key=lambda pair: pair[0]):
        alike = [knight for _, knight in pairs]
        for rows in [alike] if exported.role == plain.Role.HENCHMAN else [[row] for row in alike]:
            numbers = [row.number for row in rows if row.number]
            groups.append(
                Group(exported, sum(row.count for row in rows), numbers, rows[0].status == "captive")
            )
    return groups


def roster_of(team: Team) -> plain.Roster:
    models = [group.knight for group in groups_of(team) for _ in range(group.models)]
    unspent = team.limits.starting_gold - sum(knight.cost for knight in models)
    brought = unspent if team.stated_gold is None else team.stated_gold
    return plain.Roster(
        name=team.name,
        knights=tuple(replace(knight, number=number) for number, knight in enumerate(models, 1)),
        kind=team.kind,
        motto=team.motto,
        station=plain.Station(team.station),
        # No roster file can hold a debt.
        gold=max(0, team.gold if team.approved else brought),
        shards=max(0, team.shards if team.approved else team.stated_shards or 0),
        stash=tuple(team.stash_now),
    )
