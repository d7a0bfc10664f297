"""Storing a match that the engine played, whether bots or people answered it."""

from collections.abc import Collection

from league.ledger.totals import publish_changes
from league.models import User
from matches.consequences.rewards import Showing, Wound
from matches.consequences.tallies import write_tallies
from matches.lineups.fielding import Muster
from matches.models import Fixture, MatchRecord, SideOutcome
from matches.post_battle.simulated import open_for_coaches
from matches.results.storing import walkover, write_result
from rules.engine.options import Options
from rules.engine.record import Record
from rules.engine.result import Result, side_of
from rules.engine.setup import entrant_id


def store_played(
    *,
    fixture: Fixture,
    musters: list[Muster],
    options: Options,
    record: Record | None,
    live: bool = False,
    by: User | None = None,
    why: str = "",
    feuding: Collection[int] | None = None,
) -> None:
    """The result, the record and every consequence. With no record, too few sides took the field.

    The caller holds the teams locked, and `musters` has them as they are now.
    """
    teams = [muster.team for muster in musters]
    if record and record.result:
        showings = _showings(fixture, musters, record.result)
    else:
        showings = walkover(teams, [muster.team.pk for muster in musters if muster.lineup])
    result = write_result(
        fixture=fixture,
        showings=showings,
        options=options,
        simulated=not live,
        live=live,
        by=by,
        why=why,
        feuding=feuding,
    )
    if record:
        MatchRecord.objects.create(result=result, data=record.as_json())
        write_tallies(result=result, record=record, showings=showings)
        open_for_coaches(fixture=fixture, showings=showings)
    # Only a death begins a feud, and only a meeting of enemies ends one.
    publish_changes(teams, deaths_or_feuds=live or result.grudge or any(showing.dead for showing in showings))


def _showings(fixture: Fixture, musters: list[Muster], result: Result) -> list[Showing]:
    playing = [muster for muster in musters if muster.lineup]
    knights = {
        entrant_id(side, knight.number or 0): knight
        for side, muster in enumerate(playing)
        for knight in muster.knights
    }
    showings = []
    for muster in musters:
        if muster.lineup is None:
            showings.append(Showing(muster.team, SideOutcome.FORFEIT))
            continue
        side = playing.index(muster)
        spares = not muster.team.npc and not fixture.season.lasting_harm
        wounds = [
            Wound(knights[each.knight], knights[each.by] if each.by else None, () if spares else each.harms)
            for each in result.casualties
            if side_of(each.knight) == side
        ]
        showings.append(
            Showing(
                team=muster.team,
                outcome=result.outcomes[side],
                score=result.scores[side],
                knights=muster.knights,
                fielded=[knights[entrant_id(side, knight.number)] for knight in muster.lineup.knights],
                wounds=wounds,
                casualties_caused=sum(side_of(each.by) == side for each in result.casualties if each.by),
                feats=[
                    (knights[feat.knight], feat.kind, knights[feat.against] if feat.against else None)
                    for feat in result.feats
                    if side_of(feat.knight) == side
                ],
                drinks=[
                    (knights[each], left) for each, left in result.sobriety.items() if side_of(each) == side
                ],
                lineup=side,
                spared=spares and bool(wounds),
                rating=muster.team.rating,
            )
        )
    return showings
