"""Whatever is entered, amended and voided, the league is what its surviving causes' rows make it."""

from collections import Counter
from contextlib import suppress
from random import Random

import pytest
from django.db import transaction
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from league.campaign.captives import sell_captive
from league.campaign.deals import Hiring
from league.errors import LeagueError
from league.ledger.rebuilding import rebuild_totals
from league.models import (
    Advance,
    Captivity,
    Cause,
    Experience,
    Feud,
    Grievance,
    Injury,
    Knight,
    LedgerEntry,
    Team,
)
from league.models.history import Row
from matches.models import PostBattle, Score
from matches.post_battle.scene import eligible_knights
from matches.reports.answering import reply_to
from matches.standings.cache import compute_standings
from rules.campaign.advances import HENCHMAN_THRESHOLDS, HERO_THRESHOLDS
from rules.knights import Role
from tests.battles import (
    CAPTURED,
    DEAD,
    RECOVERS,
    Sequence,
    band,
    bought,
    conflicts,
    corrected,
    now,
    report,
    side,
)
from tests.factories import SeasonFactory, UserFactory, fixture, present_state, reread
from tests.rules.helpers import knight


class League:
    def __init__(self):
        self.season, self.organiser = (
            SeasonFactory(secret="fixed"),
            UserFactory.build(is_superuser=True, password=None),
        )
        self.organiser.save()
        a, b = (band(self.season, name, coach=UserFactory(password=None)) for name in "AB")
        self.teams = [a, b, band(self.season, "C", npc=True)]
        self.fixtures = [fixture(*sides, game="battle") for sides in ((a, b), self.teams, (b, a))]

    def battle_report(self, match, chance):
        rosters = [
            [each.number for each in knights]
            for knights in eligible_knights(match, [team for team, _ in match.lines])
        ]
        winner = chance.randrange(len(rosters))

        def falls(at):
            enemy = (at + 1) % len(rosters)
            return [
                (number, enemy, chance.choice([None, *rosters[enemy]]))
                for number in rosters[at]
                if chance.random() < 0.4
            ]

        return [side("win" * (at == winner), *falls(at), fielded=roster) for at, roster in enumerate(rosters)]

    def enter(self, match, chance):
        if match.result:
            corrected(match, *self.battle_report(match, chance), by=self.organiser)
        else:
            filed = report(match, *self.battle_report(match, chance), by=self.teams[0].coach)
            reply_to(report=filed, agrees=chance.random() < 0.8, reason="No", by=self.teams[1].coach)
        for team in self.teams[:2]:
            self.work(Sequence(match, team, self.organiser), chance)

    def work(self, after, chance):
        while after.stage == "Injuries":
            prompt = after.next[1][0].progress.waiting
            chosen = chance.choice([DEAD, RECOVERS, CAPTURED, [3, 5], [2, 6]])
            after.answer(chosen if prompt.question == "serious injury" else None)
        if chance.random() < 0.7:
            after.until("Trading").deal(Hiring(knight("Recruit", role=Role.HENCHMAN)))
            after.deal(bought(["Relic"], max(now(after.team).gold, 0)))

    def void(self, match, chance):
        with suppress(LeagueError):
            corrected(match, by=self.organiser)

    def sell(self, match, chance):
        for captivity in Captivity.objects.held()[:1]:
            sell_captive(captivity=captivity, face=None, by=self.organiser)

    def state(self):
        feuds = [
            (str(feud), feud.is_open, list(map(str, feud.story)))
            for feud in Feud.objects.real().with_history()
        ]
        teams = Team.objects.values("stash_now", "conflicts")
        return present_state(*self.teams), list(teams), feuds, compute_standings(self.season)


def rebuilt_from_survivors(league):
    """With every void row really gone, and every present value forgotten."""
    with transaction.atomic():
        for model in Row.__subclasses__():
            model.objects.filter(cause__void=True).delete()
        Score.objects.filter(result__cause__void=True).delete()
        Knight.objects.update(
            status="dead", xp_now=77, misses=7, games=7, equipment_now=["x"], profile_now=[1] * 9
        )
        Team.objects.update(gold=7, shards=7, rating=7, stash_now=["x"], conflicts=["x"])
        rebuild_totals(list(Team.objects.all()))
        state = league.state()
        transaction.set_rollback(True)
    return state


def check_by_plain_sums(league):
    def standing(model, **match):
        return [row for row in model.objects.filter(**match) if not row.cause.void]

    for team in Team.objects.all():
        gold = sum(row.gold for row in standing(LedgerEntry, team=team))
        assert (team.gold, "overdrawn" in team.conflicts) == (gold, gold < 0)
        for each in team.knights.hired():
            assert each.xp_now == each.xp + sum(row.xp for row in standing(Experience, knight=each))
            gone = any(row.fate for row in standing(Injury, knight=each))
            assert (each.status in ("dead", "retired")) == gone
            if each.status == "active" and each.role == each.role_now:
                steps = HERO_THRESHOLDS if each.role == "hero" else HENCHMAN_THRESHOLDS
                unearned = len(standing(Advance, knight=each)) > sum(
                    each.xp < step <= each.xp_now for step in steps
                )
                assert (
                    any(words.startswith(f"{each.label} has an unearned") for words in conflicts(team))
                    == unearned
                )
    killings = Counter((row.knight, row.by) for row in standing(Injury, fate="dead") if row.by)
    assert Counter((row.victim, row.killer) for row in standing(Grievance)) == killings
    wins = Counter(
        score.team.name for score in Score.objects.filter(outcome="win") if not score.result.cause.void
    )
    assert {row["team"]["name"]: row["points"] for row in compute_standings(league.season)["standings"]} == {
        name: 3 * wins[name] for name in "ABC"
    }
    # No step outlives the game that it came from.
    assert not Cause.objects.filter(kind="step", void=False).exclude(
        step__post_battle__in=PostBattle.objects.filter(void=False)
    )


MOVES = st.tuples(
    st.sampled_from(["enter", "enter", "enter", "void", "void", "sell"]),
    st.integers(0, 2),
    st.integers(0, 999),
)


@pytest.mark.slow
@pytest.mark.django_db
@settings(
    max_examples=5,
    phases=[Phase.generate],
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
@given(st.lists(MOVES, min_size=4, max_size=8))
def test_the_league_equals_one_built_from_the_surviving_causes(moves):
    with transaction.atomic():
        league = League()
        for move, at, seed in moves:
            getattr(league, move)(reread(league.fixtures[at]), Random(seed))
            assert league.state() == rebuilt_from_survivors(league)
        check_by_plain_sums(league)
        transaction.set_rollback(True)
