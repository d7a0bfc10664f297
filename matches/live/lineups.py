"""Who takes the field in a live match, frozen as it starts."""

from dataclasses import replace

from league.errors import LeagueError
from league.ledger.running_totals import knights_of
from league.ledger.snapshots import as_roster
from league.words import worded
from matches.consequences.npcs import keep_up_npcs
from matches.lineups.fielding import Muster, at_feud, lineup_with_tales, muster_sides, orders_of
from matches.live.rooms import Room
from rules.engine.lineups import NO_ORDERS, field_side
from rules.engine.setup import Setup


def take_field(room: Room, *, for_good: bool) -> Setup:
    """Refuses a match that cannot be played. `for_good`, NPC teams recruit and the seats get their sides."""
    match, seats = room.match, room.seats
    musters, setup = _muster(room)
    short = [muster.team for muster in musters if muster.lineup is None]
    if match.fixture and for_good and (npcs := [team for team in short if team.npc]):
        keep_up_npcs(match.fixture, npcs, knights_of(npcs), None)
        musters, setup = _muster(room)
    short = [
        each.team
        for each in musters
        if not each.lineup and (for_good or not (match.fixture and each.team.npc))
    ]
    if short and (match.fixture is None or len(seats) - len(short) < 2):
        fewest = match.rules.places(setup.options, len(seats)).fewest
        raise LeagueError(
            f"{short[0]} cannot field enough fit {worded('knights')}: {match.rules.name} needs {fewest}."
        )
    if for_good:
        playing = [seat for seat, muster in zip(seats, musters, strict=True) if muster.lineup]
        feuding = at_feud(room.teams) if match.fixture else set()
        for side, seat in enumerate(playing):
            seat.side, seat.feuding = side, seat.team_id in feuding
            seat.save(update_fields=["side", "feuding"])
    return replace(setup, at_table=match.at_table, judged=match.judge_id is not None)


def _muster(room: Room) -> tuple[list[Muster], Setup]:
    match = room.match
    if match.fixture:
        by_people = match.at_table and not any(seat.bot for seat in room.seats)
        return muster_sides(match.fixture, list(room.teams), simulated=not by_people)
    teams = [seat.team for seat in room.seats]
    knights = knights_of(teams)
    # Following the orders of a coach who has not accepted would show them to a rival.
    asked = (
        room.seats_of(match.opened_by) if match.at_table else [seat for seat in room.seats if not seat.bot]
    )
    orders = orders_of([seat.team for seat in asked], match.rules)
    musters = []
    for team in teams:
        roster = as_roster(team, knights[team.pk])
        lineup = field_side(match.rules, roster, match.options, len(teams), orders.get(team.pk, NO_ORDERS))
        musters.append(
            Muster(team, knights[team.pk], lineup_with_tales(match.rules, lineup, knights[team.pk]))
        )
    return musters, Setup(tuple(muster.lineup for muster in musters if muster.lineup), match.options)
