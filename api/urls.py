from django.urls import include, path, re_path
from drf_spectacular.views import SpectacularAPIView, SpectacularSwaggerView
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.routers import DefaultRouter

from api import views

router = DefaultRouter()
router.include_format_suffixes = False
router.register("seasons", views.SeasonViewSet, "api-season")
router.register("teams", views.TeamViewSet, "api-team")
router.register("knights", views.KnightViewSet, "api-knight")
router.register("injuries", views.InjuryViewSet, "api-injury")
router.register("feuds", views.FeudViewSet, "api-feud")
router.register("fixtures", views.FixtureViewSet, "api-fixture")

urlpatterns = [
    path("", include("api.events")),
    path("", include("api.figures")),
    path("", include("api.writing.urls")),
    *router.urls,
    path(
        "schema/",
        SpectacularAPIView.as_view(content_negotiation_class=DefaultContentNegotiation),
        name="schema",
    ),
    path("docs/", SpectacularSwaggerView.as_view(url_name="schema"), name="api-docs"),
    # Only with the final slash, so that Django still redirects a real route typed without it.
    re_path(r"^.*/$", views.no_such_route),
]
