"""Entering, amending and voiding a result: first a preview, and then the same again with its `seen`."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.exceptions import NotFound, ValidationError
from rest_framework.request import Request
from rest_framework.response import Response

from api.organising.base import OrganiserView, refuse_unseen
from api.serializers.common import texts
from api.writing.bodies import Body
from api.writing.report_bodies import Json, ReportBody, ReportSerializer, SideBody, filing_of
from league.models import Team
from matches.corrections.amending import as_amendment
from matches.corrections.correcting import Correction, Later, correct
from matches.lineups.battle_report import BattleReport, Part
from matches.models import Fixture, Report
from matches.models.reports import LONGEST_STORY
from matches.post_battle.simulated import battle_report_of
from matches.reports.versions import Filing
from rules.engine.plain import to_json
from rules.knights import LONGEST_NAME

KEPT = "Left out, it stays as it is."


class CorrectionBody(Body):
    reason = serializers.CharField(max_length=200, help_text="For the log.")
    replay = serializers.BooleanField(default=False, help_text="Play the `replayable` later games again.")
    redraw = serializers.BooleanField(default=False, help_text="Draw the rounds in `drawn` again.")
    seen = serializers.CharField(
        max_length=100, required=False, help_text="From the preview. Without it, nothing is saved."
    )


class VoidBody(CorrectionBody):
    call_off = serializers.BooleanField(default=False, help_text="So that the fixture is not played again.")


class ResultBody(ReportBody, CorrectionBody):
    scenario = serializers.CharField(
        max_length=LONGEST_NAME, allow_blank=True, required=False, help_text=KEPT
    )
    story = serializers.CharField(max_length=LONGEST_STORY, allow_blank=True, required=False, help_text=KEPT)
    for_team = replaces = another_than = None  # type: ignore[assignment]


class PresentResultSerializer(serializers.Serializer[Any]):
    sides = SideBody(many=True)
    scenario = serializers.CharField(allow_blank=True)
    story = serializers.CharField(allow_blank=True)


class LaterGameSerializer(serializers.Serializer[Later]):
    fixture = serializers.IntegerField(source="fixture.pk")
    direct = serializers.BooleanField(help_text="Otherwise it relied only on another of these games.")
    fielded = texts(help_text="Those who played in it, and whom the correction changes.")
    replayable = serializers.BooleanField()


class PreviewSerializer(serializers.Serializer[Any]):
    done = serializers.BooleanField(help_text="False for a preview.")
    seen = serializers.CharField(help_text="Send the same body again with this, and it is done.")
    changes = serializers.DictField(child=texts(), help_text="In words, under headings.")
    later = LaterGameSerializer(many=True, help_text="The later games that relied on the result.")
    drawn = serializers.ListField(
        child=serializers.IntegerField(), help_text="The numbers of the rounds whose pairings relied on it."
    )


def _words_of(fixture: Fixture) -> Json:
    if report := fixture.reports.live().first():
        return {"scenario": report.scenario, "story": report.story}
    return {"scenario": fixture.scenario or fixture.round.scenario, "story": ""}


def _imported_filing(body: Json, teams: list[Team]) -> Filing:
    """A result from a sheet counts in the table, and does nothing to the teams."""
    given = {side["team"]: side for side in body["sides"]}
    said = {name for side in given.values() for name, value in side.items() if value}
    if set(given) != {team.slug for team in teams} or said - {"team", "outcome", "score"}:
        slugs = ", ".join(team.slug for team in teams)
        raise ValidationError(
            {"sides": [f"It was imported. Give only the outcome and score of each of: {slugs}."]}
        )
    parts = (Part(given[team.slug].get("outcome", ""), given[team.slug].get("score")) for team in teams)
    return Filing(BattleReport(tuple(parts), history=True), body["scenario"], body["story"])


class Correcting(OrganiserView):
    def fixture(self, id: int) -> tuple[Fixture, list[Team]]:
        fixture = Fixture.objects.current().with_sides().filter(pk=id).first()
        if fixture is None:
            raise NotFound("There is no fixture with that id.")
        return fixture, [team for team, _ in fixture.lines]

    def correct(self, fixture: Fixture, body: Json, filing: Filing | None = None) -> Response:
        """`seen` begins with the fixture's stamp, since a newer report may leave the preview the same."""
        choices = {name: body[name] for name in ("call_off", "replay", "redraw") if name in body}
        stamp, _, digest = body.get("seen", fixture.stamp).partition(".")
        refuse_unseen(stamp, fixture.stamp)
        correction = Correction(body["reason"], filing, **choices)
        preview = correct(fixture=fixture, correction=correction, by=self.user, stamp=stamp, seen=digest)
        if "seen" in body:
            refuse_unseen(digest, preview.digest)
        more = {"seen": f"{stamp}.{preview.digest}", "drawn": [round.number for round in preview.drawn]}
        return Response(PreviewSerializer(vars(preview) | more).data)


class ResultView(Correcting):
    @extend_schema(responses=PresentResultSerializer)
    def get(self, request: Request, id: int) -> Response:
        """Its report or its result, even a simulated one, as it can be changed and sent back."""
        fixture, teams = self.fixture(id)
        if not (fixture.result or fixture.reported):
            raise NotFound("This fixture has no report and no result.")
        as_report = Report(fixture=fixture, battle_report=to_json(battle_report_of(fixture, teams)))
        return Response({"sides": ReportSerializer().get_sides(as_report), **_words_of(fixture)})

    @extend_schema(request=ResultBody, responses=PreviewSerializer)
    def post(self, request: Request, id: int) -> Response:
        """Enter a result, in place of any report or result. The dice that were thrown are kept."""
        fixture, teams = self.fixture(id)
        body = _words_of(fixture) | ResultBody.read(request)
        if battle_report_of(fixture, teams).history:
            return self.correct(fixture, body, _imported_filing(body, teams))
        return self.correct(fixture, body, as_amendment(filing_of(body, fixture, teams), fixture, teams))


class VoidView(Correcting):
    @extend_schema(request=VoidBody, responses=PreviewSerializer)
    def post(self, request: Request, id: int) -> Response:
        """Undo the result or the report, and all that it caused."""
        fixture, _ = self.fixture(id)
        return self.correct(fixture, VoidBody.read(request))
