"""A slip of the finger is asked about, and a refused page can be sent again."""

import re

import pytest

from league.admin.base import admin_url
from tests.battles import Sequence, agreed, band, report, side
from tests.browsing import Tab
from tests.factories import fixture, reread


def standing_claims(match):
    return [part["claim"] for part in match.reports.live().get().battle_report["parts"]]


def send(client, match, *claims, page="report", **more):
    data = {f"claim_{at}": claim for at, claim in enumerate(claims)}
    return client.post(admin_url(match, page), {"stamp": reread(match).stamp, **data, **more})


@pytest.mark.slow
@pytest.mark.parametrize(
    ("claims", "doubt"),
    [(["win", "win"], "Reds and Blues share the win"), (["loss", "loss"], "every side lost")],
)
def test_changing_one_side_and_not_the_other_is_asked_about(claims, doubt, battle, owner, rival, signed_in):
    report(battle, side("win"), side("loss"), by=owner)
    coach = signed_in(rival)
    assert f"As it stands, {doubt}." in send(coach, battle, *claims).text
    assert standing_claims(battle) == ["win", "loss"]
    send(coach, battle, *claims, **{"_".join(["meant", *claims]): "on"})
    assert standing_claims(battle) == claims
    assert send(signed_in(owner), battle, *claims, story="It rained").status_code == 302


@pytest.mark.slow
def test_allies_are_asked_about_only_when_one_is_added_to_the_winner(season, reds, blues, rival, signed_in):
    match, coach = fixture(reds, blues, band(season, "Greys", npc=True), game="battle"), signed_in(rival)
    assert send(coach, match, "win", "win", "").status_code == 302
    assert send(coach, match, "win", "", "").status_code == 302
    assert "Reds and Blues share the win" in send(coach, match, "win", "win", "").text


@pytest.mark.slow
def test_the_organisers_tick_lasts_through_the_preview(battle, organiser, signed_in):
    agreed(battle, side("win"), side("loss"))
    tab = Tab(signed_in(organiser), admin_url(battle, "score"))
    tab.save(claim_1="win", reason="Allies")
    assert "Reds and Blues share the win" in tab.text
    tab.save(meant_win_win="on")
    assert tab.save(seen=re.search(r'name="seen" value="(\w+)"', tab.text)[1])
    assert [score.outcome for _, score in reread(battle).lines] == ["win", "win"]


def test_a_replaced_report_is_shown_and_can_then_be_confirmed(battle, owner, rival, signed_in):
    report(battle, side("win"), side(), by=owner)
    tab = Tab(signed_in(rival), admin_url(battle, "confirm"))
    report(battle, side(), side("win"), by=owner)
    assert not tab.save()
    assert tab.save()
    assert [score.outcome for _, score in reread(battle).lines] == ["loss", "win"]


def test_finish_leads_to_a_page_that_asks(battle, reds, owner, signed_in):
    agreed(battle, side(), side("win"))
    sequence, coach = Sequence(battle, reds).answer([1, 2], 0), signed_in(owner)
    url = admin_url(sequence.row, "finish")
    assert f'href="{url}"' in coach.get(admin_url(sequence.row)).text
    assert "gives up any rare item" in coach.get(url).text
    assert not sequence.row.finished
    coach.post(url)
    assert sequence.row.finished
