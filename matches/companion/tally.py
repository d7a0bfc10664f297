"""How a battle stands, from its taps and its teams as they are now.

A phone must do the same without a signal, so `site/companion/tally.js` has to agree with this.
"""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from league.models import Knight, KnightStatus, Team
from matches.companion.taps import Kind, Subject, standing_taps, subject
from matches.lineups.battle_report import BattleReport, Fall, Part
from matches.models import Battle, SideOutcome
from rules import knights as plain
from rules.campaign.experience import underdog_bonus
from rules.campaign.fitness import OLD_WOUND
from rules.campaign.rout import RoutTest, rout_test
from rules.catalogue.entries import Item
from rules.catalogue.places import benefits_among
from rules.catalogue.scenarios import Attacker, Deed, Scenario, may_claim
from rules.engine.plain import JsonObject


@dataclass(frozen=True)
class Fighter:
    """`fall` is the tap that put him out of action."""

    knight: plain.Knight
    label: str
    old_wound_roll: int | None
    sits_out: bool
    stance: str
    wounds: int
    fall: JsonObject | None

    @property
    def has_old_wound(self) -> bool:
        return OLD_WOUND in self.knight.conditions


def _fighter(row: Knight, slug: str, taps: Mapping[Subject, JsonObject]) -> Fighter:
    knight = row.in_round(None)

    def said(topic: str) -> JsonObject:
        return taps.get(subject(topic, slug, knight.number), {})

    roll, turnout = said("old_wound").get("value"), said("turnout").get("kind")
    sits_out = turnout == Kind.SITS_OUT if turnout else not knight.fit or roll == 1
    return Fighter(
        knight=knight,
        label=row.label,
        old_wound_roll=roll,
        sits_out=sits_out,
        stance=said("stance").get("kind", Kind.STANDING),
        wounds=said("wounds").get("value", knight.profile.W),
        fall=None if sits_out else said("out") or None,
    )


@dataclass(frozen=True)
class SideTally:
    tally: "BattleTally"
    team: Team
    fighters: list[Fighter]

    @cached_property
    def fielded(self) -> dict[int, Fighter]:
        return {each.knight.number: each for each in self.fighters if not each.sits_out}

    @property
    def absent(self) -> list[Fighter]:
        return [each for each in self.fighters if each.sits_out]

    @property
    def routed(self) -> bool:
        return subject("routed", self.team.slug) in self.tally.taps

    @property
    def beaten(self) -> bool:
        return self.routed or all(each.fall for each in self.fielded.values())

    @property
    def underdog_bonus(self) -> int:
        """Unless it shares a win with those above it."""
        teams = [side.team for side in self.tally.sides]
        return underdog_bonus([team.rating for team in teams], (), teams.index(self.team))

    @property
    def benefits(self) -> list[Item]:
        if not self.team.stash_now:
            return []
        self.team.season = self.tally.battle.season
        return list(
            {item.name: item for item in benefits_among(self.team.army_list, self.team.stash_now)}.values()
        )

    @property
    def rout(self) -> RoutTest:
        fielded = self.fielded
        return rout_test(
            [each.knight for each in fielded.values()],
            out=[number for number, each in fielded.items() if each.fall],
            stunned=[number for number, each in fielded.items() if each.stance == Kind.STUNNED],
        )

    @property
    def must_test(self) -> bool:
        scenario = self.tally.scenario
        return self.rout.due and not self.beaten and (scenario is None or scenario.rout_tests)

    @cached_property
    def falls(self) -> list[Fall]:
        """A blow by one who turns out not to have played was someone else's."""
        sides = {side.team.slug: at for at, side in enumerate(self.tally.sides)}
        falls = []
        for number, each in self.fielded.items():
            if each.fall:
                side, culprit = sides.get(each.fall.get("by_team", "")), each.fall.get("by_knight")
                seen = side is not None and culprit in self.tally.sides[side].fielded
                falls.append(Fall(number, side, culprit if seen else None))
        return falls

    @cached_property
    def deeds(self) -> list[Deed]:
        """Only those that the scenario has, and that the one who did them can claim."""
        doers: dict[int, Fighter | None] = {0: None, **self.fielded}
        return [
            Deed(award.name, number, min(times, award.most_each))
            for award in (self.tally.scenario.awards if self.tally.scenario else ())
            for number, doer in doers.items()
            if (
                times := self.tally.taps.get(subject("deed", self.team.slug, number, award.name), {}).get(
                    "value"
                )
            )
            and may_claim(award, doer.knight.role if doer else None, out=bool(doer and doer.fall))
        ]


class BattleTally:
    """`teams` gives the battle's sides another order. It reads no history."""

    def __init__(self, battle: Battle, teams: Sequence[Team] = ()) -> None:
        self.battle, self.log, teams = battle, battle.log(), teams or battle.sides
        self.taps = standing_taps(self.log)
        rows = list(Knight.objects.filter(team__in=teams, status=KnightStatus.ACTIVE))
        self.sides = [
            SideTally(
                self, team, [_fighter(row, team.slug, self.taps) for row in rows if row.team_id == team.pk]
            )
            for team in teams
        ]
        self.choice = self.taps.get(subject("scenario"), {})
        named: str = self.choice.get("name", battle.round.scenario)
        self.scenario = battle.season.scenarios.find(named)
        self.scenario_name = self.scenario.name if self.scenario else named
        self.turn: int = self.taps.get(subject("turn"), {}).get("value", 0)
        self.end = self.taps.get(subject("end"))

    @property
    def stamp(self) -> str:
        """Differs when anything does that a phone was given with its page, apart from the taps."""
        sides = [
            (side.team.slug, side.team.rating, [each.knight for each in side.fighters]) for side in self.sides
        ]
        given = sides, self.battle.round.scenario, self.battle.season.scenarios
        return hashlib.sha256(ascii(given).encode()).hexdigest()[:16]

    @property
    def lowest_rated(self) -> list[str]:
        """Their slugs."""
        teams = [side.team for side in self.sides]
        return [team.slug for team in teams if team.rating == min(each.rating for each in teams)]

    def usual_defender(self, scenario: Scenario) -> Team | None:
        ratings, models = (
            [side.team.rating for side in self.sides],
            [len(side.fighters) for side in self.sides],
        )
        side = scenario.defender(ratings, models) if self.sides else None
        return None if side is None else self.sides[side].team

    @property
    def defender(self) -> Team | None:
        if self.scenario is None or self.scenario.attacker == Attacker.NOBODY:
            return None
        slug = self.taps.get(subject("defender"), {}).get("team")
        named = (side.team for side in self.sides if side.team.slug == slug)
        return next(named, None) or self.usual_defender(self.scenario)

    @property
    def claims(self) -> list[str]:
        """They are empty until the battle is ended, or only one side is left."""
        left = [side.team for side in self.sides if not side.beaten]
        teams = [side.team for side in self.sides]
        if self.end is None and len(left) != 1:
            return [""] * len(teams)
        winners = [team for team in teams if team.slug in self.end["winners"]] if self.end else left
        if winners:
            return [SideOutcome.WIN if team in winners else SideOutcome.LOSS for team in teams]
        return [SideOutcome.DRAW if team in left or len(left) < 2 else SideOutcome.LOSS for team in teams]

    @property
    def battle_report(self) -> BattleReport:
        parts = (
            Part(str(claim), fielded=tuple(side.fielded), falls=tuple(side.falls), deeds=tuple(side.deeds))
            for side, claim in zip(self.sides, self.claims, strict=True)
        )
        return BattleReport(tuple(parts))
