"""Whether a battle report could be true."""

from collections.abc import Mapping, Sequence

from league.errors import LeagueError
from league.models import Knight, Team
from league.words import worded
from matches.lineups.battle_report import BattleReport, Part
from matches.lineups.fielding import sobering_round
from matches.models import Fixture, SideOutcome
from matches.post_battle.scene import eligible_knights
from rules.campaign.d20 import full_sobriety
from rules.catalogue.scenarios import Award, Earner, may_claim
from rules.engine.commentary import counted
from rules.engine.options import Options
from rules.knights import Role

EARNED_BY = {
    Earner.WARRIOR: "is done by a warrior, who must be named",
    Earner.HERO: "is done by a hero, who must be named",
    Earner.WARBAND: "is done by a whole warband, and by no one warrior",
    Earner.WINNER: "comes of winning, and is not claimed",
}


def check_battle_report(
    fixture: Fixture,
    teams: Sequence[Team],
    battle_report: BattleReport,
    options: Options,
    awards: Sequence[Award],
) -> None:
    """One who played with a game to miss is not refused, since it did happen. It shows as a conflict."""
    game, played = fixture.round.rules, battle_report.sides_that_played
    if len(battle_report.parts) != len(teams):
        raise LeagueError(worded("Give a result for each side of this fixture, and name no other team."))
    if len(played) > 1:
        _check_outcomes(fixture, battle_report)
    if fixture.round.needs_winner and played and len(battle_report.winners(game)) != 1:
        kind = "settlement match" if fixture.round.settles_id else "play-off"
        raise LeagueError(f"A {kind} needs a winner, and only one.")
    places = len(game.places(options, len(teams)).positions)
    for side, knights in enumerate(eligible_knights(fixture, teams)):
        part = battle_report.parts[side]
        if side not in battle_report.fighting and (part.fielded or part.falls or part.deeds):
            raise LeagueError(f"Nobody of {teams[side]} can have played in a game that was not fought.")
        if len(part.fielded) > places:
            raise LeagueError(f"A side fields only {counted(places, worded('knight'))} in this game.")
        by_number = {knight.number: knight for knight in knights}
        _check_knights(fixture, teams[side], part, by_number)
        _check_deeds(teams[side], part, by_number, {award.name: award for award in awards})
        for fall in part.falls:
            victim = by_number[fall.knight].label
            if fall.side == side or fall.side not in (None, *battle_report.fighting):
                raise LeagueError(f"{victim} can only have fallen to another side that played.")
            if fall.culprit and (
                fall.side is None or fall.culprit not in battle_report.parts[fall.side].fielded
            ):
                raise LeagueError(
                    f"{victim} is said to have fallen to a {worded('knight')} who did not play."
                )


def _check_outcomes(fixture: Fixture, battle_report: BattleReport) -> None:
    game, parts = fixture.round.rules, [battle_report.parts[side] for side in battle_report.sides_that_played]
    claims = [part.claim for part in parts]
    if not set(claims) <= {"", *SideOutcome.values}:
        raise LeagueError("A side can win, draw, lose or concede.")
    if not any(claims) and (
        (game.post_battle and not battle_report.history) or any(part.score is None for part in parts)
    ):
        raise LeagueError(
            "Say who won, or that it was a draw." if game.post_battle else "Give each side's score."
        )
    if len({part.score is None for part in parts}) > 1 and not game.post_battle:
        raise LeagueError("Give each side's score, or none.")
    if SideOutcome.WIN in claims and SideOutcome.DRAW in claims:
        raise LeagueError("If a side won, no other can have drawn.")
    if battle_report.outcomes(game).count(SideOutcome.DRAW) == 1:
        raise LeagueError("A draw is between two sides or more.")


def _check_knights(fixture: Fixture, team: Team, part: Part, knights: dict[int | None, Knight]) -> None:
    round = sobering_round(fixture, team) if any(knight.drinking for knight in knights.values()) else 0
    fallen = [fall.knight for fall in part.falls]
    named = [*fallen, *(number for number, _ in (*part.awards, *part.drinks))]
    named += [deed.knight for deed in part.deeds if deed.knight]
    if any(len(set(numbers)) < len(numbers) for numbers in (part.fielded, fallen)):
        raise LeagueError(f"A {worded('knight')} of {team} is named twice.")
    for number in (*part.fielded, *named):
        if number not in knights:
            gone = team.knights.filter(number=number).first()
            words = (
                f"{gone} was {gone.state.lower()} before this game"
                if gone
                else f"{team} has no {worded('knight')} {number}"
            )
            raise LeagueError(f"{words}.")
        knight = knights[number]
        if number not in part.fielded:
            raise LeagueError(f"{knight.label} is named, but did not play.")
        # A drink in this very round may be what the game itself did.
        if (knight.in_round(round).sobriety or 0) < 0 and round not in [
            drink[0] for drink in knight.drinking
        ]:
            raise LeagueError(f"{knight} was dead drunk in this round.")
    for number, left_with in part.drinks:
        if not -1 <= left_with <= (full := full_sobriety(knights[number].in_round(None))):
            raise LeagueError(f"The SV of {knights[number]} can be from −1 to {full}.")


def _check_deeds(
    team: Team, part: Part, knights: Mapping[int | None, Knight], awards: Mapping[str, Award]
) -> None:
    if len({(deed.award, deed.knight) for deed in part.deeds}) < len(part.deeds):
        raise LeagueError(f"A deed of {team} is given twice. Give it once, with how many times.")
    for name, number, times in part.deeds:
        if (award := awards.get(name)) is None:
            raise LeagueError(f"The scenario has no deed “{name}”.")
        doer = knights[number].label if number else team.name
        role = Role(knights[number].role_now) if number else None
        if not may_claim(award, role):
            raise LeagueError(f"{doer} cannot claim “{name}”, which {EARNED_BY[award.earner]}.")
        if not may_claim(award, role, out=number in [fall.knight for fall in part.falls]):
            raise LeagueError(f"{doer} was put out of action, and so cannot claim “{name}”.")
        if sum(deed.times for deed in part.deeds if deed.award == name) > award.most:
            raise LeagueError(f"{team} can claim “{name}” {counted(award.most, 'time')} at most.")
        if not 1 <= times <= award.most_each:
            raise LeagueError(f"{doer} can claim “{name}” {counted(award.most_each, 'time')} at most.")
