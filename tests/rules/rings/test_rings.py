import pytest

from rules.engine.commentary import tell
from rules.errors import IllegalAnswerError
from rules.rings import GAME
from tests.rules.helpers import events, knight, plain_roster, roster, scripted, set_up


def duel(*answers, skill=4, **flags):
    rosters = roster(knight("Red", WS=skill)), roster(knight("Blue", WS=4), name="Blues")
    return scripted(GAME, set_up(GAME, *rosters, **flags), *answers)


@pytest.mark.clause("R1")
@pytest.mark.parametrize(("teams", "riders"), [(2, 2), (3, 2), (4, 1), (9, 1)])
def test_two_knights_ride_in_a_small_field_and_one_in_a_large(teams, riders):
    setup = set_up(GAME, *(plain_roster(f"Team {n}") for n in range(teams)))
    match = scripted(GAME, setup, *[6] * 3 * teams * riders)
    assert match.result.scores == (9 * riders,) * teams
    assert len({ride.knight for ride in events(match, "ride_begun")}) == teams * riders


@pytest.mark.clause("R1", "J1")
def test_a_team_with_one_fit_knight_rides_only_him():
    setup = set_up(GAME, roster(knight("Fit"), knight("Hurt", misses=2)), plain_roster("Blues"))
    result = scripted(GAME, setup, *[4] * 9).result
    assert (result.scores, result.outcomes) == ((3, 6), ("loss", "win"))


@pytest.mark.clause("R2")
def test_a_simulated_one_or_two_is_off_the_target():
    assert [ring.band for ring in events(duel(1, 2, 3, skill=10), "ring")] == [0, 0, 3]


@pytest.mark.clause("R2")
def test_at_the_table_the_pencil_is_reported():
    match = duel(0, 5, at_table=True)
    with pytest.raises(IllegalAnswerError):
        match.answer(0, 2)
    assert [(ring.roll, ring.points) for ring in events(match, "ring")] == [(None, 0), (None, 2)]


@pytest.mark.clause("R3", "R4", "C2")
@pytest.mark.parametrize(
    ("skill", "points"),
    [(6, [1, 2, 2, 3]), (5, [0, 1, 2, 3]), (4, [0, 1, 2, 3]), (3, [0, 1, 2, 3]), (2, [0, 0, 1, 3])],
)
def test_each_band_scores_by_the_number_needed(skill, points):
    assert [events(duel(face, skill=skill), "ring")[0].points for face in (3, 4, 5, 6)] == points


def test_those_who_share_the_best_score_draw_and_the_rest_lose():
    setup = set_up(GAME, *(roster(knight(), name=name) for name in "ABC"))
    assert scripted(GAME, setup, 6, 1, 1, 4, 1, 1, 5, 4, 1).result.outcomes == ("draw", "loss", "draw")


def test_a_tie_is_ridden_off_a_ring_at_a_time_where_a_winner_is_needed():
    result = duel(*[4] * 6, 5, 5, 3, 4, needs_winner=True).result
    assert (result.scores, result.outcomes) == ((5, 6), ("loss", "win"))


def test_the_commentary_shows_the_dice():
    assert [line.text for line in tell(GAME.commentary, duel(3, 6).record())] == [
        "Red rides for Reds, needing 4+",
        "[3] The lance passes the ring by.",
        "[6] Skewered! 3 points, making 3.",
    ]
