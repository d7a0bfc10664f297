from csp.decorators import csp_update
from django.urls import include, path
from rest_framework.routers import SimpleRouter

from api import index, views

seasons, router = SimpleRouter(), SimpleRouter()
seasons.register("seasons", views.SeasonViewSet, "api-season")
router.register("teams", views.TeamViewSet, "api-team")
router.register("knights", views.KnightViewSet, "api-knight")
router.register("injuries", views.InjuryViewSet, "api-injury")
router.register("feuds", views.FeudViewSet, "api-feud")
router.register("fixtures", views.FixtureViewSet, "api-fixture")

urlpatterns = [
    # Routes are tried in turn, and the standings are asked for most.
    *seasons.urls,
    path("", include("api.events")),
    path("", include("api.figures")),
    path("", include("api.tourneys")),
    path("", include("api.catalogue")),
    path("", include("api.territories")),
    path("", include("api.campaign.urls")),
    path("organiser/", include("api.organising.urls")),
    path("", include("api.writing.urls")),
    path("", include("api.live.urls")),
    path("", include("api.battles.views")),
    *router.urls,
    path("", index.IndexView.as_view(), name="api-root"),
    path("schema/", index.SchemaView.as_view(), name="schema"),
    # Swagger UI's style sheet holds its icons.
    path("docs/", csp_update({"img-src": ["data:"]})(index.DocsView.as_view()), name="api-docs"),
]
