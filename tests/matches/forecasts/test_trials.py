"""“How would I fare?”"""

from datetime import timedelta

import pytest

from league.campaign.deals import FreeEntry, enter_deal
from matches.forecasts import trials
from matches.models import TrialBattles
from tests.battles import band
from tests.factories import SeasonFactory, approved, fixture
from tests.pages import words

pytestmark = pytest.mark.django_db


@pytest.fixture
def coming(owner, monkeypatch):
    monkeypatch.setattr(trials, "BATTLES", 100)
    season = SeasonFactory()
    ours, theirs = band(season, "Ours", coach=owner), approved(season, "Theirs", [{}] * 3, npc=True)
    return fixture(ours, theirs, game="battle", due=timedelta(days=3))


def work(games_a_step=40):
    left = iter(range(1, 10**6))
    return sum(iter(lambda: trials.trials_step(lambda: next(left) % games_a_step == 0), False))


def test_a_coach_asks_and_a_worker_gives_odds_with_their_margin(coming, signed_in, owner):
    tab, url = signed_in(owner), f"/fixtures/{coming.pk}/trials/"
    assert ("How would I fare?" in words(tab, f"/fixtures/{coming.pk}/"), work()) == (True, 0)
    assert "being fought" in tab.post(url, follow=True).text
    assert tab.head(url, headers={"If-None-Match": '"waiting"'}).status_code == 304
    assert work() == 3
    ours, theirs = trials.prospects(TrialBattles.objects.get())
    assert (ours.win > 0.5, ours.win + theirs.win) == (True, pytest.approx(1))
    assert ours.margin == pytest.approx(1.96 * (ours.win * theirs.win / 100) ** 0.5, rel=0.05)
    assert f"Ours {ours.win:.0%} ± {ours.margin * 100:.0f}" in words(tab, url)


def test_asking_again_does_no_work_until_a_warband_has_changed(coming, signed_in, owner, organiser):
    tab, url, ours = signed_in(owner), f"/fixtures/{coming.pk}/trials/", coming.sides.first().team
    assert [tab.post(url) and work(100) for _ in range(2)] == [1, 0]
    enter_deal(
        team=ours, deal=FreeEntry("A gift", items=["Halberd"], knight=ours.knights.last()), by=organiser
    )
    assert "A warband has changed since" in words(tab, url)
    tab.post(url)
    assert work(100) == 1


def test_only_its_coaches_and_the_organiser_can_ask(coming, signed_in, rival, organiser, client):
    url = f"/fixtures/{coming.pk}/trials/"
    assert (client.post(url).status_code, signed_in(rival).post(url).status_code, work()) == (302, 403, 0)
    assert "How would I fare?" not in words(signed_in(rival), f"/fixtures/{coming.pk}/")
    signed_in(organiser).post(url)
    assert work()
