from django.urls import path

from matches.site import views

urlpatterns = [
    path("", views.home, name="home"),
    path("seasons/<slug:slug>/", views.season, name="season"),
    path("teams/<slug:slug>/", views.team, name="team"),
    path("fixtures/<int:pk>/", views.fixture, name="fixture"),
    path("healthz", views.health, name="health"),
]
