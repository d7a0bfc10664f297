import pytest
from django.db import transaction
from django.utils import timezone

from league.campaign.maps import draw_map
from league.errors import LeagueError
from league.models import Advance, Event, Experience
from league.rosters.approval import generate_npc_teams
from matches.companion.beginning import begin_battle
from matches.consequences.territory_stakes import NOTHING, pick_open_stake, pick_stake
from matches.models import Round
from matches.reports.fixtures import report_open_game
from matches.schedule import due
from matches.schedule.due import ready_batches
from matches.schedule.leavers import leave_season, return_to_season
from matches.verifying.checking import _check_table, mend
from matches.worker.resolving import resolve_all_due, resolve_fixtures
from tests.battles import filing, side
from tests.factories import SeasonFactory, fixture, present_state, reread, table
from tests.maps import beats, claimed, confirm, give, holders, mapped
from tests.rounds import add_round

pytestmark = [pytest.mark.clause("W24"), pytest.mark.django_db]


def told(season):
    return list(Event.objects.filter(season=season, type="territory.changed").values_list("text", flat=True))


def test_only_a_sole_winner_takes_the_stake_and_only_once_the_report_is_confirmed():
    season, (a, b, c), (mint,) = mapped("ABC", Mint={})
    filed = claimed(fixture(a, b, game="battle"), mint)
    assert holders(season) == {}
    confirm(filed)
    confirm(claimed(fixture(b, a, game="battle"), mint, ("draw", "draw")))
    confirm(claimed(fixture(b, c, a, game="battle"), mint, ("win", "win", "loss")))
    beats(a, b, mint)
    assert holders(season) == {"Mint": "A"}
    confirm(claimed(fixture(c, a, game="battle"), mint, ("win", "forfeit")))
    assert told(season) == ["A took Mint.", "C took Mint from A."]


def test_a_stake_that_cannot_be_is_refused_with_the_cause():
    season, (a, b, c, d), (mint, docks, gate, pit) = mapped("ABCD", Mint={}, Docks={}, Gate={}, Pit={})
    ours, theirs = fixture(a, b, game="battle"), fixture(c, d, game="battle")

    def refusal(stake, battle=ours, by=a.coach):
        with pytest.raises(LeagueError) as raised:
            pick_stake(fixture=battle, stake=stake.pk, by=by)
        return str(raised.value)

    give(pit, c)
    pick_stake(fixture=theirs, stake=gate.pk, by=d.coach)
    assert refusal(pit) == "Pit is held by C, which is not in this battle."
    assert refusal(gate) == "Gate is at stake in C v D already."
    assert "your own" in refusal(mint, by=c.coach)
    assert "not a battle" in refusal(mint, fixture(a, b))
    assert "no such territory" in refusal(mapped("", Elsewhere={})[2][0])
    with pytest.raises(LeagueError, match="at stake in C v D"):
        claimed(ours, gate)
    assert not reread(ours).reported

    pick_stake(fixture=theirs, stake=NOTHING, by=c.coach)
    season.adjacent_only = True
    season.save()
    give(mint, a)
    pick_stake(fixture=ours, stake=gate.pk, by=a.coach)
    give(pit, b)
    pick_stake(fixture=ours, stake=docks.pk, by=a.coach)
    assert "does not lie beside" in refusal(pit)
    confirm(claimed(ours))
    assert holders(season) == {"Mint": "A", "Docks": "A", "Pit": "B"}
    assert "still to be played" in refusal(gate)


def test_a_stake_that_is_given_to_an_outsider_before_the_battle_stays_with_it(client):
    season, (a, b, c), (mint,) = mapped("ABC", Mint={"gold": 10})
    pick_stake(fixture=(battle := fixture(a, b, game="battle")), stake=mint.pk, by=a.coach)
    give(mint, c)
    confirm(claimed(battle))
    assert holders(season) == {"Mint": "C"}
    assert not a.ledger.filter(reason="Holding Mint").exists()
    assert "Its holder is not in this battle" in client.get(f"/fixtures/{battle.pk}/").text


def test_in_open_play_the_stake_is_picked_at_the_table_and_goes_into_the_report():
    season, (a, b, c), (mint,) = mapped("ABC", Mint={})
    Round.objects.create(season=season, number=1, game="battle", starts_at=timezone.now(), open_play=True)
    battle, other = (begin_battle(teams=[a, rival], by=a.coach) for rival in (b, c))
    pick_open_stake(battle=battle, stake=mint.pk, by=b.coach)
    with pytest.raises(LeagueError, match="at stake in A v B already"):
        pick_open_stake(battle=other, stake=mint.pk, by=c.coach)
    confirm(report_open_game(teams=[b, a], game="battle", filing=filing(side("win"), side()), by=b.coach))
    assert holders(season) == {"Mint": "B"}


def test_a_leaver_frees_its_territories_and_gets_back_those_that_nobody_took(organiser):
    season, (a, b, c), (mint, docks) = mapped("ABC", Mint={}, Docks={})
    give(mint, a)
    give(docks, a)
    leave_season(season=season, team=a, by=organiser, reason="Moved away")
    assert holders(season) == {}
    with pytest.raises(LeagueError, match="not playing"):
        give(mint, a)
    beats(b, c, mint)
    return_to_season(season=season, team=a, by=organiser, reason="Moved back")
    assert holders(season) == {"Mint": "B", "Docks": "A"}


def test_territories_break_ties_or_earn_points_and_verify_checks_their_holders():
    season, (a, b), (mint, docks) = mapped("AB", {"tiebreakers": ["territories"]}, Mint={}, Docks={})
    beats(a, b)
    beats(b, a, mint)
    assert [(name, row["decided_by"]) for name, row in table(season).items()] == [
        ("B", "territories"),
        ("A", "territories"),
    ]
    season.points_territory = 2
    season.save()
    give(docks, b)
    assert [(row["points"], row["territories"]) for row in table(season).values()] == [(7, 2), (3, 0)]

    season.territories.filter(name="Mint").update(holder=a)
    (found,) = _check_table(season)
    assert found.words == "Mint is held by A, but the history gives B."
    mend(differences=[found])
    assert list(_check_table(season)) == []


@pytest.mark.slow
def test_npc_teams_fight_over_a_map_the_same_in_whatever_order_workers_take_their_fixtures():
    def played(order):
        season = SeasonFactory(adjacent_only=True)
        draw_map(season=season, districts=6, by=None)
        season.refresh_from_db()
        a, b, c, d = generate_npc_teams(season=season, count=4)
        for game, *meetings in (
            ("battle", (a, b), (c, d)),
            ("rings", (a, c), (b, d)),
            ("battle", (a, d), (b, c)),
            ("battle", (a, b), (c, d)),
        ):
            add_round(season=season, game=game, options={}, starts_at=timezone.now(), meetings=meetings)
        while batches := ready_batches():
            resolve_fixtures(order(batches))
        assert not season.rounds.filter(game="battle", fixtures__stake=None).exists()
        gold = list(season.teams.values_list("name", "gold"))
        return told(season), holders(season), gold

    first = played(min)
    assert len(first[0]) > 2
    assert played(max) == first


def test_a_backlog_counts_a_former_holders_game_once_though_its_territory_is_fought_for_meanwhile(
    monkeypatch,
):
    season, _, (mint,) = mapped("", Mint={})
    a, b, former, rival = generate_npc_teams(season=season, count=4)
    give(mint, former)
    give(mint, a)
    for _ in range(3):
        fixture(former, rival)
    list(resolve_all_due())

    def state():
        return present_state(former, rival), Experience.objects.standing().count(), Advance.objects.count()

    for _ in range(6):
        fixture(a, b, game="battle")
        fixture(former, rival)
    with transaction.atomic():
        list(resolve_all_due())
        one_by_one = state()
        transaction.set_rollback(True)
    monkeypatch.setattr(due, "BACKLOG", 0)
    list(resolve_all_due())
    assert state() == one_by_one
