import pytest

from league.admin.base import admin_url
from league.errors import LeagueError
from matches.corrections.entries import undo_entry
from matches.market.shopping import own_entries, place_order, take_back_entry
from matches.market.trades import Goods, answer_trade, offer_trade
from matches.models import Trade
from matches.post_battle import sequence
from matches.reports.answering import uphold
from rules.catalogue.market.equipment import Buy, Move
from rules.catalogue.market.recruiting import Hire
from tests.battles import Sequence, bought, now, report, side
from tests.factories import fixture
from tests.listed_teams import everyone, listed_team
from tests.pages import admin_words

pytestmark = pytest.mark.clause("W11")


def test_a_coach_shops_between_games_and_takes_it_back(after, band, owner):
    sequence.finish(post_battle=after.answer("Pistol", 12, key="search 1").row, by=owner)
    after.order(Buy("Axe"), Move("Axe", to=1), Hire("Youngblood"))
    assert now(band).gold == 200 - 5 - 15
    with pytest.raises(LeagueError, match="must find it first"):
        after.order(Buy("Pistol"))
    axe, move, hiring = own_entries(band, owner)
    with pytest.raises(LeagueError, match="Take back what followed"):
        take_back_entry(team=band, cause_id=axe.pk, by=owner)
    for each in (move, axe, hiring):
        take_back_entry(team=band, cause_id=each.pk, by=owner)
    assert (now(band).gold, band.knights.hired().count()) == (200, 4)
    for cause in (axe, band.causes.get(note__startswith="Dues")):
        with pytest.raises(LeagueError, match="cannot be taken back"):
            take_back_entry(team=band, cause_id=cause.pk, by=owner)


def test_the_post_is_shut_before_a_first_battle_during_a_report_and_by_a_house_rule(
    band, blues, owner, organiser, season
):
    def refused(cause):
        with pytest.raises(LeagueError, match=cause):
            place_order(team=band, order=Buy("Axe"), by=owner)

    refused("after its next battle")
    filed = report(battle := fixture(band, blues, game="battle"), everyone(band), side("win"), by=owner)
    sequence.finish(post_battle=Sequence(battle, band).until("Trading").row, by=owner)
    refused("report of .* is open")
    uphold(report=filed, by=organiser)
    season.applied_rules = {"common": ["no_shopping_between_games"]}
    season.save()
    refused("trades only after a battle")
    assert "Bought Axe" in place_order(team=band, order=Buy("Axe"), by=organiser)


@pytest.mark.slow
def test_two_coaches_trade_when_both_agree(
    after, band, blues, owner, rival, organiser, coach, signed_in, season
):
    theirs = Sequence(after.fixture, blues)
    after.order(Buy("Axe"))
    url = admin_url(band, "trade")
    assert "Blues" in admin_words(coach, url)
    coach.post(f"{url}?with=blues", {"gives_items": ["0 Axe"], "gives_shards": 1, "asks_gold": 40})
    trade = Trade.objects.get()
    assert "gives 1 shard and Axe, and Blues gives 40 gold" in admin_words(signed_in(rival), "/admin/")
    for by, cause in ((owner, "for the other coach"), (rival, "Blues must first work through")):
        with pytest.raises(LeagueError, match=cause):
            answer_trade(trade=trade, answer="accepted", by=by)
    gold = now(theirs.until("Trading").team).gold
    signed_in(rival).post(admin_url(trade, "accept"))
    assert (now(band).gold, band.shards, band.stash_now, now(blues).gold) == (235, 0, [], gold - 40)
    assert "Axe" in blues.stash_now
    with pytest.raises(LeagueError, match="has been answered"):
        answer_trade(trade=trade, answer="accepted", by=rival)
    with pytest.raises(LeagueError, match="Take back what followed"):
        after.undo("deal 1")
    undo_entry(cause=Trade.objects.get().cause, by=organiser, reason="A slip")
    assert (now(band).gold, band.stash_now, now(blues).gold) == (195, ["Axe"], gold)

    after.deal(bought(["Favour Owed"], 0))
    npc = listed_team(season, "undead", "Vampire", npc=True)
    for to, gives, cause in (
        (blues, Goods(), "Offer something"),
        (blues, Goods(gold=196), "only 195 gold"),
        (blues, Goods(gold=-1), "less than 0"),
        (blues, Goods(items=["Favour Owed"]), "has no Favour Owed"),
        (band, Goods(gold=1), "two coaches"),
        (npc, Goods(gold=1), "two coaches"),
    ):
        with pytest.raises(LeagueError, match=cause):
            offer_trade(team=band, to=to, gives=gives, asks=Goods(), by=owner)
    stale = offer_trade(team=band, to=blues, gives=Goods(items=["Axe"]), asks=Goods(), by=owner)
    after.order(Move("Axe", to=1))
    with pytest.raises(LeagueError, match="has no Axe"):
        answer_trade(trade=stale, answer="accepted", by=rival)
