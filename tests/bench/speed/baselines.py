"""What the figures are measured against."""

from functools import cache

from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import path
from rest_framework.response import Response
from rest_framework.views import APIView

from api.serializers import StandingsSerializer
from league.models import LogLine, Season, Via
from league.project import urls
from league.project.celery import app
from matches.standings.cache import compute_standings, standings_of

ONE_ROW = "One row."


class PlainStandings(APIView):
    """It uses the product's own sums, which read no model instance for a result, so it is no straw man."""

    throttle_classes = ()

    def get(self, request, slug):
        season = get_object_or_404(Season.objects.visible_to(request.user), slug=slug)
        return Response(StandingsSerializer(compute_standings(season)).data)


@cache
def _first_table(slug):
    return standings_of(Season.objects.get(slug=slug)).body


def constant_bytes(request, slug):
    return HttpResponse(_first_table(slug), content_type="application/json")


@app.task
def write_one_row():
    LogLine.objects.create(via=Via.WORKER, what=ONE_ROW)


urlpatterns = [
    path("bare/<slug>/", constant_bytes),
    path("plain/<slug>/", PlainStandings.as_view()),
    *urls.urlpatterns,
]
