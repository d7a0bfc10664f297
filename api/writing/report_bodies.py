"""A report as JSON, in which a side is its team's slug and a knight his roster number."""

from collections.abc import Sequence
from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers
from rest_framework.exceptions import ValidationError

from api.writing.bodies import Body
from league.models import Knight, Team
from league.models.seasons import game_choices
from league.rosters.approval import MOST_TEAMS
from matches.consequences.territory_stakes import NOTHING
from matches.lineups.battle_report import MOST_AWARDED, BattleReport, Fall, Part
from matches.models import Fixture, Report, SideOutcome
from matches.models.reports import LONGEST_STORY
from matches.post_battle.scene import eligible_knights, fit_to_play
from matches.reports.versions import Filing
from rules.catalogue.scenarios import MOST_TIMES, Deed
from rules.knights import LONGEST_NAME
from rules.roster_json import LARGEST_AMOUNT, LARGEST_FIGURE, MOST_MODELS

Json = dict[str, Any]


def roster_number(**kwargs: Any) -> serializers.IntegerField:
    return serializers.IntegerField(min_value=1, max_value=LARGEST_FIGURE, **kwargs)


def _report_id(help_text: str) -> serializers.IntegerField:
    return serializers.IntegerField(min_value=1, max_value=2**31 - 1, required=False, help_text=help_text)


def stake_id(more: str = "", **kwargs: Any) -> serializers.IntegerField:
    help_text = f"The id of the territory at stake, or null for none. {more}".strip()
    return serializers.IntegerField(
        min_value=1, max_value=2**31 - 1, allow_null=True, help_text=help_text, **kwargs
    )


def _for_knights(child: Any, help_text: str) -> serializers.ListField:
    return serializers.ListField(child=child, max_length=MOST_MODELS, required=False, help_text=help_text)


class FallBody(Body):
    knight = roster_number()
    by_team = serializers.SlugField(required=False, allow_null=True, help_text="Null for a mishap.")
    by_knight = roster_number(
        required=False, allow_null=True, help_text="Null if nobody saw whose blow it was."
    )


class AwardBody(Body):
    knight = roster_number()
    xp = serializers.IntegerField(min_value=0, max_value=MOST_AWARDED)


class DeedBody(Body):
    deed = serializers.CharField(
        max_length=LONGEST_NAME, help_text="The name of one of the scenario's awards."
    )
    knight = roster_number(required=False, allow_null=True, help_text="Null for a deed of the whole warband.")
    times = serializers.IntegerField(min_value=1, max_value=MOST_TIMES, default=1)


class DrinkBody(Body):
    knight = roster_number()
    left_with = serializers.IntegerField(min_value=-1, max_value=LARGEST_FIGURE, help_text="−1: passed out.")


class SideBody(Body):
    team = serializers.SlugField()
    outcome = serializers.ChoiceField(
        SideOutcome.choices, required=False, help_text="Left out, it follows from the others' or the scores."
    )
    score = serializers.IntegerField(
        min_value=0, max_value=LARGEST_AMOUNT, required=False, allow_null=True, help_text="Not for a battle."
    )
    played = _for_knights(
        roster_number(), "Left out, it is those named below, and in a battle all who were fit."
    )
    out = _for_knights(FallBody(), "Those put out of action.")
    deeds = _for_knights(DeedBody(), "What earned the awards of a battle's scenario.")
    awards = _for_knights(AwardBody(), "Further XP from a battle, beyond what its deeds give.")
    drinks = _for_knights(DrinkBody(), "The SV left after a slam.")


class AnswerBody(Body):
    for_team = serializers.SlugField(required=False, help_text="The side that an organiser acts for.")


class DisputeBody(AnswerBody):
    reason = serializers.CharField(max_length=200, help_text="What is wrong.")


class ReportBody(AnswerBody):
    sides = serializers.ListField(child=SideBody(), min_length=2, max_length=MOST_TEAMS)
    scenario = serializers.CharField(max_length=LONGEST_NAME, allow_blank=True, default="")
    story = serializers.CharField(max_length=LONGEST_STORY, allow_blank=True, default="")
    stake = stake_id("Left out, it stays as it was picked.", required=False)
    replaces = _report_id("The report that waits, if this corrects it.")
    another_than = _report_id("A recent report between the same teams, if this is another game.")

    def validate_sides(self, sides: list[Json]) -> list[Json]:
        if len({side["team"] for side in sides}) < len(sides):
            raise ValidationError("A team is named twice.")
        return sides


class GameBody(ReportBody):
    game = serializers.ChoiceField(game_choices(), default="battle")


def filing_of(body: Json, fixture: Fixture, teams: Sequence[Team]) -> Filing:
    """It may say no more than the admin's form can. `check_battle_report` judges the rest."""
    slugs, given = [team.slug for team in teams], {side["team"]: side for side in body["sides"]}
    if set(slugs) != set(given):
        raise ValidationError({"sides": [f"Give one side for each of: {', '.join(slugs)}."]})
    game, rosters = fixture.round.rules, eligible_knights(fixture, teams)
    came = [slug for slug in slugs if given[slug].get("outcome") != SideOutcome.FORFEIT]
    asked = {
        "score": not (game.post_battle and all(rosters)),
        "deeds": game.post_battle,
        "awards": game.post_battle,
        "drinks": game.drinking,
    }
    for at, side in enumerate(body["sides"]):
        fought = len(came) > 1 and side["team"] in came
        if problems := _problems(side, slugs, asked if fought else None):
            raise ValidationError({"sides": {at: problems}})
    parts = []
    for slug, knights in zip(slugs, rosters, strict=True):
        in_battle = game.post_battle and len(came) > 1 and slug in came
        parts.append(
            _part(given[slug], slugs, [k for k in knights if in_battle and fit_to_play(k, fixture.eve)])
        )
    stake = body["stake"] or NOTHING if "stake" in body else None
    return Filing(BattleReport(tuple(parts)), body["scenario"], body["story"], stake=stake)


def _problems(side: Json, slugs: Sequence[str], asked: dict[str, bool] | None) -> dict[str, list[str]]:
    """`asked` says what this game's report has, and is None for a side that did not fight."""
    problems = {}
    for name in ("score", "played", "out", "deeds", "awards", "drinks"):
        if side.get(name) not in (None, []) and not (asked and asked.get(name, True)):
            problems[name] = [
                "A report of this game has no such thing." if asked else "This side did not play."
            ]
    for name in ("awards", "drinks"):
        if len({each["knight"] for each in side.get(name, [])}) < len(side.get(name, [])):
            problems[name] = ["A knight is named twice."]
    if any(fall.get("by_team") not in (None, *slugs) for fall in side.get("out", [])):
        problems["out"] = ["`by_team` must be a side of this game."]
    return problems


def _part(side: Json, slugs: list[str], fit: Sequence[Knight]) -> Part:
    """In the order of the roster, as the form has it, so that the same report is stored the same."""
    out, awards, drinks = (
        sorted(side.get(name, []), key=lambda each: each["knight"]) for name in ("out", "awards", "drinks")
    )
    deeds = sorted(
        Deed(each["deed"], each.get("knight") or 0, each["times"]) for each in side.get("deeds", [])
    )
    usual = {*(knight.number for knight in fit), *(each["knight"] for each in (*out, *awards, *drinks))}
    usual |= {deed.knight for deed in deeds if deed.knight}
    sides = {slug: at for at, slug in enumerate(slugs)}
    return Part(
        claim=side.get("outcome", ""),
        score=side.get("score"),
        fielded=tuple(sorted(side.get("played", usual))),
        falls=tuple(
            Fall(each["knight"], sides.get(each.get("by_team")), each.get("by_knight")) for each in out
        ),
        awards=tuple((each["knight"], each["xp"]) for each in awards if each["xp"]),
        drinks=tuple((each["knight"], each["left_with"]) for each in drinks),
        deeds=tuple(deeds),
    )


class ReplySerializer(serializers.Serializer[Any]):
    team = serializers.SlugField(source="team.slug")
    agrees = serializers.BooleanField(allow_null=True, help_text="Null until it has answered.")
    reason = serializers.CharField(allow_blank=True)


class ReportSerializer(serializers.Serializer[Report]):
    id = serializers.IntegerField()
    fixture = serializers.IntegerField(source="fixture_id")
    game = serializers.CharField(source="fixture.round.game")
    status = serializers.ChoiceField(Report.Status.choices)
    by = serializers.CharField(allow_null=True)
    at = serializers.DateTimeField()
    confirm_by = serializers.DateTimeField(help_text="After this, silence confirms it.")
    scenario = serializers.CharField(allow_blank=True)
    story = serializers.CharField(allow_blank=True)
    stake = serializers.IntegerField(source="fixture.stake_id", allow_null=True, help_text="Its fixture's.")
    sides = serializers.SerializerMethodField(help_text="As they can be sent back in a corrected report.")
    replies = ReplySerializer(many=True)

    @extend_schema_field(SideBody(many=True))
    def get_sides(self, report: Report) -> list[Json]:
        battle_report, fixture = BattleReport.from_json(report.battle_report), report.fixture
        slugs = [side.team.slug for side in fixture.sides.all()]
        return sides_json(slugs, battle_report, battle_report.outcomes(fixture.round.rules))


def deeds_json(deeds: Sequence[Deed]) -> list[Json]:
    return [{"deed": name, "knight": knight or None, "times": times} for name, knight, times in deeds]


def falls_json(slugs: Sequence[str], falls: Sequence[Fall]) -> list[Json]:
    return [
        {"knight": knight, "by_team": None if by is None else slugs[by], "by_knight": culprit}
        for knight, by, culprit in falls
    ]


def sides_json(slugs: Sequence[str], battle_report: BattleReport, outcomes: Sequence[str]) -> list[Json]:
    return [
        {
            "team": slug,
            "outcome": outcome,
            "score": part.score,
            "played": part.fielded,
            "out": falls_json(slugs, part.falls),
            "deeds": deeds_json(part.deeds),
            "awards": [{"knight": knight, "xp": xp} for knight, xp in part.awards],
            "drinks": [{"knight": knight, "left_with": left} for knight, left in part.drinks],
        }
        for slug, part, outcome in zip(slugs, battle_report.parts, outcomes, strict=True)
    ]
