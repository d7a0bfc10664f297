"""One story through a real worker, which runs in another process on this test's database."""

from datetime import timedelta

import pytest
from django.conf import settings
from django.db import connection
from django.utils import timezone

from league.admin.base import admin_url
from league.models import Feud, Injury, Offer
from league.rosters.approval import set_orders
from matches.consequences.feuds import pending_settlement
from matches.models import Fixture
from rules.engine.lineups import Orders
from tests.factories import approved, fixture, load_dice, reread, table
from tests.installation import Installation
from tests.servers import postgres_url, wait_for

LATER = timedelta(days=1)


@pytest.fixture
def worker(transactional_db, tmp_path):
    name = connection.settings_dict["NAME"]
    url = f"sqlite:///{name}" if connection.vendor == "sqlite" else postgres_url(settings.POSTGRES_PORT, name)
    with Installation(tmp_path, DATABASE_URL=url) as installation:
        installation.serve()
        yield
    assert "Traceback" not in installation.output


def let_the_worker_play(match, wanted):
    """The rules and the worker are real. Only the season's secret is chosen, so that the story happens."""
    load_dice(match, wanted)
    Fixture.objects.filter(pk=match.pk).update(due_at=timezone.now())
    return wait_for(lambda: reread(match).result, "the worker").record.data


def one_death_by_a_vicious_tackle(record):
    tackled = {(feat.knight, feat.against) for feat in record.result.feats if feat.kind == "vicious_tackle"}
    deaths = [(each.by, each.knight) for each in record.result.casualties if each.died]
    return len(record.result.casualties) == len(deaths) == 1 and deaths[0] in tackled


def test_a_tackle_kills_a_feud_opens_a_joust_is_of_war_a_slam_settles_it_and_the_loser_rides_hung_over(
    worker, season, owner, rival, signed_in, client
):
    frail = [{"role": "henchman", "count": 9, "t": "0", "w": "0"}]
    reds = approved(season, "Reds", [{"role": "henchman", "count": 9}], coach=owner)
    blues = approved(season, "Blues", frail, coach=rival)

    let_the_worker_play(
        fixture(reds, blues, game="quidditch", max_rounds=4, due=LATER), one_death_by_a_vicious_tackle
    )
    feud, death = Feud.objects.with_history().get(), Injury.objects.get()
    assert (feud.is_open, death.fate, [each.victim for each in feud.unsettled]) == (
        True,
        "dead",
        [death.knight],
    )

    joust = let_the_worker_play(fixture(reds, blues, due=LATER), lambda record: not record.result.casualties)
    assert (joust["options"]["war"], joust["grudge"]) == (True, True)

    # For a moment the slam is for the table, so that the worker waits until its dice are chosen.
    season.refresh_from_db()
    season.table_games = ["slam"]
    season.save()
    signed_in(rival).post(admin_url(feud, "challenge"), {"team": blues.pk, "game": "slam"})
    signed_in(owner).post(
        f"{admin_url(feud, 'answer')}?offer={Offer.objects.get().pk}", {"status": "accepted"}
    )
    settlement = pending_settlement(feud)
    Fixture.objects.filter(pk=settlement.pk).update(due_at=timezone.now() + LATER)
    season.table_games = []
    season.save()
    slam = let_the_worker_play(
        settlement, lambda record: record.result.outcomes[1] == "loss" and record.result.sobriety["1.1"] == 0
    )
    assert (Feud.objects.open().exists(), table(season)["Reds"]["played"]) == (False, 2)

    loser = slam["lineups"][1]["knights"][0]
    set_orders(team=reds, game="joust", orders=Orders([(loser["number"], "rider")]))
    last = fixture(reds, blues, due=LATER)
    ride = let_the_worker_play(last, lambda record: True)
    assert (ride["options"]["war"], ride["events"][0]["values"][0]) == (
        False,
        joust["events"][0]["values"][0] - 1,
    )
    assert "is hung over, at SV 2: −1 WS, BS and I." in client.get(f"/fixtures/{last.pk}/").text
