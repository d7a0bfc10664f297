"""The result of a match that the engine played, whether bots or people answered it."""

from dataclasses import replace

from matches.consequences.rewards import Showing, Wound
from matches.lineups.fielding import Muster
from matches.models import Fixture, SideOutcome
from matches.results.storing import NewResult, walkover
from rules.engine.record import Record
from rules.engine.result import Result, side_of
from rules.engine.setup import Setup, entrant_id


def played_result(fixture: Fixture, musters: list[Muster], setup: Setup, record: Record | None) -> NewResult:
    """With no record, too few sides took the field. `musters` has the teams as they are now."""
    if record and record.result:
        new = NewResult(fixture, _showings(fixture, musters, record.result), setup.options, record=record)
    else:
        new = walkover(
            fixture, [each.team for each in musters], [each.team.pk for each in musters if each.lineup]
        )
    return replace(new, options=setup.options, simulated=True, feuding=None if setup.grudge else ())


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
