"""A campaign that is played at random, and in the ordinary order, by two coaches and two NPC teams."""

from random import Random

from league.campaign.captives import accept_terms, name_terms, sell_captive
from league.campaign.deals import FreeEntry, Hiring
from league.models import Captivity
from league.rosters.approval import generate_npc_teams
from matches.post_battle import sequence
from rules.campaign.upkeep import RAW_RECRUIT
from rules.catalogue.market.equipment import Move, Sell
from tests.battles import BAND, Sequence, agreed, band, bought, now, side
from tests.factories import SeasonFactory, UserFactory, fixture, resolve_fixture

WARBAND = (*BAND, {"equipment": ["Axe"]}, {"role": "hired_sword", "upkeep": 5})


class Campaign:
    def __init__(self, seed):
        self.chance = Random(seed)
        self.season = SeasonFactory(secret=f"secret {seed}", slug=f"campaign-{seed}")
        self.coached = [
            band(self.season, name, knights=WARBAND, coach=UserFactory(password=None)) for name in "AB"
        ]
        self.npcs = generate_npc_teams(season=self.season, count=2)

    def parts(self, teams, falls):
        """A report in which each knight falls with that chance."""
        fit = [[k.number for k in team.knights.filter(status="active", misses=0)] for team in teams]
        winner, parts = self.chance.randrange(2), []
        for at, numbers in enumerate(fit):
            down = [n for n in numbers[1:] if self.chance.random() < falls]
            fallen = [(n, 1 - at, self.chance.choice(fit[1 - at])) for n in down]
            parts.append(side("win" if at == winner else "", *fallen, fielded=numbers))
        return parts

    def battle(self, teams, falls):
        """It is fought on the table, and each coach works through the whole sequence."""
        battle = fixture(*teams, game="battle")
        agreed(battle, *self.parts(teams, falls))
        for team in teams:
            if not team.npc:
                after = Sequence(battle, team).until("Trading")
                self.trade(after, team)
                sequence.finish(post_battle=after.until("Trading").row, by=team.coach)

    def trade(self, after, team):
        active = list(team.knights.filter(status="active"))
        knight = self.chance.choice(active)
        if len(active) < len(WARBAND):
            after.deal(Hiring(RAW_RECRUIT, count=2, price=0))
        if knight.equipment_now and knight.role != "hired_sword":
            after.order(self.chance.choice([Move, Sell])(knight.equipment_now[0], knight.number))
        else:
            after.deal(bought(["Club"], min(3, now(team).gold), knight))
        if self.chance.random() < 0.3:
            changes = {self.chance.choice(["A", "W", "WS"]): self.chance.choice([-1, 1])}
            after.deal(
                FreeEntry(
                    "A strange find", knight=knight, xp=1, changes=changes, misses=self.chance.randrange(2)
                )
            )

    def free_captives(self):
        for captivity in Captivity.objects.held().filter(captor__season=self.season):
            by = captivity.captor.coach
            if self.chance.random() < 0.5:
                sell_captive(captivity=captivity, face=None, by=by)
                continue
            gold = min(10, now(captivity.knight.team).gold)
            name_terms(captivity=captivity, gold=gold, by=by)
            if gold:
                accept_terms(captivity=captivity, terms=f"a ransom of {gold} gold", by=by)

    def simulate(self, teams, game, **options):
        assert resolve_fixture(fixture_id=fixture(*teams, game=game, **options).pk)
