"""Whose token this is, and what waits for them."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from api.writing.base import AccountView
from api.writing.report_bodies import ReportSerializer
from api.writing.reports import with_fixtures
from api.writing.rosters import RosterSerializer
from league.models.users import is_organiser
from matches.models import Reply, Report


class MeSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    organiser = serializers.BooleanField()
    rosters = RosterSerializer(many=True, help_text="Every team that you coach, approved or not.")
    to_answer = ReportSerializer(many=True, help_text="The reports that you have yet to confirm or dispute.")


class MeView(AccountView):
    @extend_schema(responses=MeSerializer)
    def get(self, request: Request) -> Response:
        """Your account, your teams, and the reports that wait for your answer."""
        unanswered = Reply.objects.filter(team__coach=self.user, agrees=None).values("report")
        me = {
            "name": str(self.user),
            "organiser": is_organiser(self.user),
            "rosters": self.user.teams.select_related("season").order_by("id"),
            "to_answer": with_fixtures(Report.objects.pending().filter(pk__in=unanswered)),
        }
        return Response(MeSerializer(me).data)
