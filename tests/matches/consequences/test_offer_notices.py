"""A coach hears what became of an offer to end a feud."""

import pytest

from league.admin.base import admin_url
from league.links import notice_path
from league.notify.notices import current
from matches.consequences.feuds import answer_offer, end_feud, make_offer
from rules.campaign.feuds import Terms
from tests.factories import approved, feud_between


@pytest.fixture
def offered(season, owner, rival):
    a, b = approved(season, "A", coach=owner), approved(season, "B", coach=rival)
    feud = feud_between(a, b)
    return lambda **terms: make_offer(feud=feud, team=a, terms=Terms(**terms), by=owner)


def told():
    return {(each.team.name, each.text) for each in current().filter(kind__in=("deal", "offer"))}


@pytest.mark.parametrize(
    ("terms", "status", "notice"),
    [
        ({"gold": 30}, "declined", ("A", "B declined the blood price of 30 gold from A")),
        ({"gold": 30}, "withdrawn", ("B", "A withdrew the blood price of 30 gold")),
        ({"game": "joust"}, "accepted", ("A", "B accepted the challenge to Joust from A")),
    ],
)
def test_the_other_coach_is_told_until_the_feud_ends(terms, status, notice, offered, owner, rival, organiser):
    offer = offered(**terms)
    answer_offer(offer=offer, status=status, by=owner if status == "withdrawn" else rival)
    assert told() == {notice}
    assert notice_path(current().get(kind="offer")) == admin_url(offer.feud)
    end_feud(feud=offer.feud, reason="Enough", by=organiser)
    assert told() == set()


def test_both_hear_of_a_price_that_the_organiser_accepts_until_it_is_undone(offered, organiser, signed_in):
    offer = offered(gold=30)
    answer_offer(offer=offer, status="accepted", by=organiser)
    assert told() == {(team, "B accepted the blood price of 30 gold from A") for team in "AB"}
    assert set(map(notice_path, current().filter(kind="deal"))) == {admin_url(offer.by), admin_url(offer.to)}
    signed_in(organiser).post(admin_url(offer.feud, "reopen"), {"reason": "A slip"})
    assert told() == set()
