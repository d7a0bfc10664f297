"""What waits for an organiser, upholding a report, and opening a sequence again."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.exceptions import NotFound
from rest_framework.request import Request
from rest_framework.response import Response

from api.campaign.sequences import SequenceSerializer, sequence_reply
from api.organising.approvals import RevisionSummarySerializer
from api.organising.base import OrganiserView
from api.writing.base import Conflict
from api.writing.bodies import Body
from api.writing.report_bodies import ReportSerializer
from api.writing.reports import with_fixtures
from api.writing.rosters import RosterSerializer
from league.admin.desk.items import in_play
from league.models import Revision, RosterStatus, Team
from matches.models import PostBattle, Report
from matches.post_battle.sequence import reopen
from matches.reports.answering import uphold
from matches.reports.repeats import lock_waiting


class UpholdBody(Body):
    reason = serializers.CharField(max_length=200, allow_blank=True, default="", help_text="For the log.")


class DeskSerializer(serializers.Serializer[Any]):
    rosters = RosterSerializer(many=True)
    revisions = RevisionSummarySerializer(many=True)
    reports = ReportSerializer(many=True, help_text="Those that are disputed, or have yet to be confirmed.")


class WaitingView(OrganiserView):
    @extend_schema(responses=DeskSerializer)
    def get(self, request: Request) -> Response:
        """The rosters and changes that wait for approval, and the reports that are not yet results."""
        teams = Team.objects.filter(season__finished=False).select_related("season").order_by("id")
        revisions = Revision.objects.filter(status=Revision.Status.WAITING, team__in=in_play(teams))
        waiting = {
            "rosters": teams.filter(status=RosterStatus.SUBMITTED),
            "revisions": revisions.select_related("team"),
            "reports": with_fixtures(Report.objects.pending()),
        }
        return Response(DeskSerializer(waiting).data)


class UpholdView(OrganiserView):
    @extend_schema(request=UpholdBody, responses=ReportSerializer)
    def post(self, request: Request, id: int) -> Response:
        """Make a report the result as it is, whatever its sides have answered."""
        reports = with_fixtures(Report.objects.filter(pk=id))
        if (report := reports.first()) is None:
            raise NotFound("There is no report with that id.")
        body = UpholdBody.read(request)
        lock_waiting(report)
        uphold(report=report, by=self.user, **body)
        return Response(ReportSerializer(reports.get()).data)


class ReopenView(OrganiserView):
    @extend_schema(request=None, responses=SequenceSerializer)
    def post(self, request: Request, id: int) -> Response:
        """Open a finished sequence, so that its coach can trade again and take back what was typed."""
        post_battle = PostBattle.objects.filter(pk=id, void=False).first()
        if post_battle is None:
            raise NotFound("There is no sequence with that id.")
        if not post_battle.finished:
            raise Conflict("This sequence is open already.")
        reopen(post_battle=post_battle, by=self.user)
        return sequence_reply(post_battle, self.user)
