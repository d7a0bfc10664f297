"""A history with a mistake in it, once corrected, equals the same history entered rightly the first time."""

from dataclasses import replace
from random import Random

import pytest
from django.db import transaction

from league.models import Feud, Knight, Team
from matches.corrections.mending import mend_conflict, mends_of
from matches.models import Score
from matches.post_battle.advancing import group_in
from matches.standings.cache import compute_standings
from tests.battles import BAND, DEAD, RECOVERS, ROBBED, VETERANS, Sequence, agreed, band, corrected, now, side
from tests.factories import SeasonFactory, UserFactory, fixture

# The sides of each round. A and B have coaches, and C looks after itself.
ROUNDS = ("AB", "BC", "AC", "BAC")
# A group's value rises once, so each of its advances takes another total.
GROUP_ROLLS = {"I": [1, 1], "S": [1, 4], "A": [4, 4], "Ld": [4, 5]}


class Club:
    def __init__(self, seed):
        chance = Random(seed)
        self.season = SeasonFactory(secret=f"secret {seed}", slug="club")
        self.organiser = UserFactory(password=None, is_superuser=True)
        self.teams = {
            name: band(
                self.season,
                name,
                knights=chance.choice([BAND, VETERANS]),
                **{"npc": True} if name == "C" else {"coach": UserFactory(password=None)},
            )
            for name in "ABC"
        }
        self.fixtures = [fixture(*map(self.teams.get, names), game="battle") for names in ROUNDS]

    def invent(self, round, chance, benched):
        """Knight 2 never falls, so that every battle leaves something to sell."""
        fit = [
            [k.number for k in self.teams[name].knights.filter(status="active", misses=0, hired_by=None)]
            for name in ROUNDS[round]
        ]
        fit = [
            [n for n in numbers if (name, n) not in benched]
            for name, numbers in zip(ROUNDS[round], fit, strict=True)
        ]
        winner, parts = chance.randrange(len(fit)), []
        for at, numbers in enumerate(fit):
            enemy = (at + 1) % len(fit)
            falls = [
                (n, enemy, chance.choice(fit[enemy])) for n in numbers if n > 2 and chance.random() < 0.3
            ]
            parts.append(side("win" * (at == winner), *falls, fielded=numbers))
        return parts

    def play(self, round, parts, injury):
        agreed(self.fixtures[round], *parts)
        self.work(round, injury)

    def work(self, round, injury):
        """Each coach rolls, advances, and sells all that the team holds."""
        for name in ROUNDS[round].replace("C", ""):
            after = Sequence(self.fixtures[round], self.teams[name])
            while after.stage != "Trading":
                after.answer(self.answer(after.next[1][0], injury))

    @staticmethod
    def answer(task, injury):
        prompt = task.progress.waiting
        if prompt.question == "serious injury":
            return injury
        if prompt.question == "Well, T test":
            # Or the leader might be too sick for the battle in which he is to fall.
            return [1]
        if task.step.kind == "advance":
            knight = group_in(task.step)[0]
            if prompt.question != "advance":
                return f"Skill {task.step.pk}"
            if knight.role == "henchman":
                return next(dice for value, dice in GROUP_ROLLS.items() if value not in knight.raised)
            return [1, 1]
        return getattr(prompt, "options", [None])[0]

    def mend(self):
        for team in self.teams.values():
            while mends := mends_of(now(team)):
                mend = mends[0]
                mend_conflict(team=team, conflict=mend.conflict.stamp, button=mend.button, by=self.organiser)

    def state(self):
        kept = ("name", "status", "role_now", "xp_now", "equipment_now", "misses", "games", "leader_now")
        knights = []
        for knight in Knight.objects.hired():
            # Which of his advances a coach gives back is a choice, so only their number is compared.
            gains = knight.profile_now, knight.skills_now
            if not knight.team.npc:
                gains = sum(knight.profile_now), len(knight.skills_now)
            knights.append([knight.team.name, *(getattr(knight, name) for name in kept), gains])
        scores = Score.objects.filter(result__standing=True).order_by(
            "result__fixture__round__number", "team"
        )
        return {
            "teams": list(
                Team.objects.order_by("name").values("name", "gold", "shards", "rating", "conflicts")
            ),
            "knights": sorted(knights, key=str),
            "ratings before": list(scores.values_list("team__name", "rating", "result__grudge")),
            "feuds": sorted((str(feud), feud.is_open) for feud in Feud.objects.real().with_history()),
            "table": [
                (row["team"]["name"], row["rank"], row["points"])
                for row in compute_standings(self.season)["standings"]
            ],
        }


def with_other_winner(parts):
    claims = [part.claim for part in parts]
    return [replace(part, claim=claims[at - 1]) for at, part in enumerate(parts)]


def with_leader_down(parts, at):
    enemy = (at + 1) % len(parts)
    fallen = side("", (1, enemy, 2), *parts[at].falls).falls
    return [replace(part, falls=fallen) if each == at else part for each, part in enumerate(parts)]


@pytest.mark.slow
@pytest.mark.django_db
# In the last two, a group has taken different advances, and a knight has advanced after his death.
@pytest.mark.parametrize("seed", [*range(8), 35, 42])
def test_a_corrected_history_equals_one_entered_rightly(seed):
    chance = Random(seed)
    mistake = ("winner", "casualty too many", "casualty left out", "never played")[seed % 4]
    order, injury = (
        chance.sample(range(len(ROUNDS)), len(ROUNDS)),
        chance.choice([DEAD, DEAD, ROBBED, RECOVERS]),
    )
    mistaken = order[chance.randrange(2)]
    victim = chance.randrange(len(ROUNDS[mistaken]))
    truth, benched = {}, set()

    with transaction.atomic():
        club = Club(seed)
        for round in order:
            entered = truth[round] = club.invent(round, chance, benched)
            if round == mistaken:
                down = with_leader_down(entered, victim)
                benched.add((ROUNDS[round][victim], 1))
                entered, truth[round] = {
                    "winner": (with_other_winner(entered), entered),
                    "casualty too many": (down, entered),
                    "casualty left out": (entered, down),
                    "never played": (down, []),
                }[mistake]
            club.play(round, entered, injury)
            # The correction may change the chart that an NPC casualty rolls on, and so whether he lived.
            if "C" in ROUNDS[round]:
                benched |= {("C", fall.knight) for fall in entered[ROUNDS[round].index("C")].falls}
        before = club.state()
        corrected(club.fixtures[mistaken], *truth[mistaken], by=club.organiser)
        for round in order:
            if truth[round]:
                club.work(round, injury)
        club.mend()
        after = club.state()
        transaction.set_rollback(True)

    club = Club(seed)
    for round in order:
        if truth[round]:
            club.play(round, truth[round], injury)
    assert before != club.state()
    for name, value in club.state().items():
        assert after[name] == value, name
