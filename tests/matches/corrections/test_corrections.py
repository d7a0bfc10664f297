import pytest

from league.admin.base import admin_url
from league.campaign.deals import FreeEntry, enter_deal
from league.errors import LeagueError
from league.ledger.conflicts import open_conflicts
from league.models import Deed, Feud, Grievance, Injury, LogLine
from matches.consequences.feuds import answer_offer, make_offer
from matches.corrections.correcting import Correction, correct
from matches.corrections.entries import undo_entry
from matches.models import Fixture
from matches.post_battle.simulated import battle_report_of
from matches.worker.resolving import resolve_all_due
from rules.campaign.feuds import Terms
from tests.battles import (
    DEAD,
    RECOVERS,
    Sequence,
    agreed,
    band,
    bought,
    column,
    conflicts,
    corrected,
    now,
    side,
)
from tests.factories import fixture, knight_of, load_dice, present_state, reread, table, teams, unhorse

KILLING = side("win"), side("", (2, 0, 1))


@pytest.fixture
def killing(battle, blues):
    agreed(battle, *KILLING)
    Sequence(battle, blues).answer(DEAD)
    return battle


@pytest.mark.slow
def test_voiding_a_battle_twice_leaves_the_league_as_if_it_was_never_entered(
    season, battle, reds, blues, organiser
):
    before = present_state(reds, blues), table(season)
    agreed(battle, *KILLING)
    Sequence(battle, blues).answer(DEAD).until("Trading")
    Sequence(battle, reds).until("Trading")
    assert (now(reds).gold > 500, knight_of(reds).advanced_to, Feud.objects.open().count()) == (True, 2, 1)
    corrected(battle, by=organiser)
    with pytest.raises(LeagueError, match="no result to void"):
        corrected(battle, by=organiser)
    assert (present_state(reds, blues), table(season)) == before
    assert (Feud.objects.real().count(), Deed.objects.standing().count(), battle.results.count()) == (0, 0, 1)


def test_a_game_fought_again_after_a_voiding_has_new_rolls(killing, blues, organiser):
    corrected(killing, by=organiser)
    agreed(killing, *KILLING)
    assert (Sequence(killing, blues).stage, knight_of(blues, 2).status) == ("Injuries", "active")


def test_a_preview_says_what_will_change_and_saves_nothing(season, killing, reds, blues, organiser):
    before = present_state(reds, blues), table(season), LogLine.objects.count()
    preview = correct(fixture=reread(killing), correction=Correction("A slip"), by=organiser)
    assert (present_state(reds, blues), table(season), LogLine.objects.count()) == before
    assert "Reds: points 3 → 0; played 1 → 0; score 1–0 → 0–0" in preview.changes["Table"]
    assert preview.changes["Injuries"] == ["Undone: Blues 2 of Blues: Dead, by Reds 1"]
    assert "Blues 2 of Blues: dead → fit; has nothing → Bow" in preview.changes["Knights"]
    assert preview.changes["Feuds"][0] == "Blues and Reds: no feud"


@pytest.mark.slow
def test_a_correction_is_not_made_if_the_league_has_moved_since_its_preview(killing, reds, organiser):
    given = {"fixture": reread(killing), "correction": Correction("A slip"), "by": organiser}
    seen = correct(**given).digest
    Sequence(killing, reds).until("Trading")
    assert not correct(**given, seen=seen).done
    assert reread(killing).status == "played"


@pytest.mark.slow
def test_a_kill_credited_to_the_wrong_knight_moves_the_xp_the_deed_and_the_grievance(
    killing, reds, organiser
):
    corrected(killing, side("win"), side("", (2, 0, 2)), by=organiser)
    second = knight_of(reds, 2)
    assert column(reds, "xp_now")[:2] == [2, 2]
    assert {deed.knight for deed in Deed.objects.standing()} == {second}
    assert (Grievance.objects.standing().get().killer, Injury.objects.standing().get().by) == (second, second)


@pytest.mark.slow
def test_an_amendment_does_not_reopen_a_feud_that_was_paid_for(killing, reds, owner, rival, organiser):
    offer = make_offer(feud=Feud.objects.get(), team=reds, terms=Terms(gold=30), by=owner)
    answer_offer(offer=offer, status="accepted", by=rival)
    corrected(killing, side("win"), side("", (2, 0, 2)), by=organiser)
    assert (Feud.objects.real().count(), Feud.objects.open().count()) == (1, 0)


@pytest.mark.slow
def test_voiding_a_feuds_first_killing_keeps_its_second(killing, reds, blues, organiser):
    agreed(second := fixture(reds, blues, game="battle"), side("win", (2, 1, 1)), side(fielded=[1, 3, 4]))
    Sequence(second, reds).answer(DEAD)
    corrected(killing, by=organiser)
    assert [each.victim for each in Feud.objects.open().with_history().get().unsettled] == [
        knight_of(reds, 2)
    ]


@pytest.mark.slow
def test_a_death_added_to_an_old_game_shows_the_later_ones_and_keeps_their_results(
    battle, reds, blues, organiser
):
    agreed(battle, side("win"), side())
    agreed(second := fixture(reds, blues, game="battle"), side("win"), side())
    versions = list(second.results.values())
    preview = corrected(battle, *KILLING, injuries={(1, 2): ("dead", 1)}, by=organiser)
    ((later,),) = [preview.later]
    assert (later.fixture, "Blues 2 of Blues" in later.fielded) == (second, True)
    conflict = "Blues 2 played in round 2, after leaving the roster in round 1."
    assert (preview.changes["Conflicts"], conflicts(blues)) == ([f"New: Blues: {conflict}"], [conflict])
    assert list(second.results.values()) == [version | {"grudge": True} for version in versions]


@pytest.mark.slow
def test_a_death_entered_by_hand_in_an_old_round_names_the_later_games_first(
    battle, reds, organiser, signed_in
):
    agreed(battle, side("win"), side())
    desk, url = signed_in(organiser), admin_url(knight_of(reds), "injure")
    death = {"result": "dead", "round": 0, "reason": "Plague"}
    assert "has played since (Round 1, Battle)" in desk.post(url, death).text
    assert knight_of(reds).status == "active"
    desk.post(url, death | {"since": "on"})
    assert knight_of(reds).status == "dead"


@pytest.mark.parametrize("fielded", [[1, 3, 4], [1, 2, 3, 4]])
def test_an_injury_in_a_postponed_game_is_served_in_the_games_played_after_it(battle, reds, blues, fielded):
    agreed(fixture(reds, blues, game="battle"), side("win", fielded=fielded), side())
    agreed(battle, side("", (2, 1)), side("win"))
    Sequence(battle, reds).answer([3, 5], [1])
    assert (knight_of(reds, 2).misses, now(reds).conflicts) == (1, [])


@pytest.mark.slow
def test_an_overdraft_and_an_unearned_advance_are_shown_until_let_stand(
    battle, reds, blues, organiser, signed_in
):
    agreed(battle, side(), side("win"))
    Sequence(battle, reds).answer([6, 6], [4], 3).deal(bought(["Crown"], 560))
    agreed(second := fixture(reds, blues, game="battle"), side(fielded=[2]), side("win"))
    Sequence(second, reds).answer([3, 4], "WS")
    corrected(battle, by=organiser)
    both = ["The treasury is overdrawn by 60 gold.", "Reds 2 has an unearned advance, which needs 2 XP."]
    assert (conflicts(reds), reds.stash_now) == (both, ["Crown"])
    desk = signed_in(organiser)
    assert both[0] in desk.get("/admin/").text
    advance = open_conflicts(reds)[1].stamp
    desk.post(admin_url(reds, "conflicts"), {"conflicts": advance, "reason": "Let him keep it"})
    assert conflicts(reds) == both[:1]
    stale = desk.post(admin_url(reds, "conflicts"), {"conflicts": advance, "reason": "From another tab"})
    assert "That conflict has changed" in stale.text


@pytest.mark.slow
@pytest.mark.parametrize("replay", [False, True])
def test_later_simulated_games_stand_or_are_replayed_as_the_organiser_chooses(season, organiser, replay):
    a, b, c, d, e, f = teams(season, "ABCDEF", npc=True)
    first, *later = [fixture(*pair) for pair in ((a, b), (b, c), (c, d), (e, f))]
    list(resolve_all_due())
    preview = corrected(first, by=organiser, replay=replay)
    assert [(each.fixture, each.direct) for each in preview.later] == [(later[0], True), (later[1], False)]
    list(resolve_all_due())
    assert [reread(each).result.version for each in (first, *later)] == [2, 1 + replay, 1 + replay, 1]


def test_a_voided_fixture_can_be_called_off(season, organiser):
    match = unhorse(*teams(season, "AB", npc=True), RECOVERS)
    corrected(match, by=organiser, call_off=True)
    assert (list(resolve_all_due()), Fixture.objects.get().status) == ([], "void")


@pytest.mark.slow
@pytest.mark.parametrize("game", ["battle", "slam", "joust"])
def test_amending_a_simulated_game_to_what_it_was_rolls_nothing_again(season, owner, organiser, game):
    season.table_games = []
    season.save()
    sides = band(season, "Reds", coach=owner), band(season, "Greys", npc=True)
    match = fixture(*sides, game=game, **{"war": True} if game == "joust" else {})
    load_dice(match, lambda record: game == "slam" or any(each.died for each in record.result.casualties))
    list(resolve_all_due())

    def state():
        told = sorted(map(str, Deed.objects.standing())), sorted(map(str, Injury.objects.standing()))
        return present_state(*sides), told, table(season)

    before = state()
    corrected(match, *battle_report_of(reread(match), sides).parts, by=organiser)
    assert state() == before
    assert list(match.results.values_list("simulated", "standing")) == [(True, False), (False, True)]


@pytest.mark.parametrize("route", ["amend", "void", "sequence", "entry"])
def test_a_death_undone_by_any_route_leaves_rating_equipment_and_eligibility_as_before(
    battle, blues, organiser, route
):
    def state():
        hero = knight_of(blues)
        return (
            now(blues).rating - sum(column(blues, "xp_now")),
            hero.equipment_now,
            hero.state,
            hero.leader_now,
        )

    before = state()
    if route == "entry":
        cause = enter_deal(
            team=blues, deal=FreeEntry("Plague", knight=knight_of(blues), fate="dead"), by=organiser
        )
    else:
        agreed(battle, side("win"), side("", (1, 0, 1)))
        Sequence(battle, blues).answer(DEAD)
    assert state() != before
    {
        "amend": lambda: corrected(battle, side("win"), side(), by=organiser),
        "void": lambda: corrected(battle, by=organiser),
        "sequence": lambda: Sequence(battle, blues, organiser).undo("injury 1"),
        "entry": lambda: undo_entry(cause=cause, by=organiser, reason="A slip"),
    }[route]()
    assert state() == before


@pytest.mark.slow
def test_the_organiser_amends_in_the_admin_only_after_the_preview(season, killing, organiser, signed_in):
    desk, url = signed_in(organiser), admin_url(killing, "score")
    form = desk.get(url).context["form"]
    sent = {name: value for name, value in form.initial.items() if value is not None}
    assert (sent["claim_0"], sent["out_1"], sent["out_1_2"]) == ("win", [2], "0.1")
    sent |= {"claim_0": "loss", "claim_1": "win", "reason": "Read upside down"}
    page = desk.post(url, sent)
    assert ("points 3 → 0" in page.text, table(season)["Reds"]["points"]) == (True, 3)
    desk.post(url, sent | {"seen": page.context["preview"].digest})
    assert table(season)["Blues"]["points"] == 3
    assert "voided: Read upside down" in desk.get(admin_url(killing)).text
