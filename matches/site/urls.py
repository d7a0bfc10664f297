from django.urls import path

from matches.site import views

urlpatterns = [
    path("", views.home, name="home"),
    path("seasons/<slug:slug>/", views.season, name="season"),
    path("teams/<slug:slug>/", views.team, name="team"),
    path("knights/<int:pk>/", views.knight, name="knight"),
    path("feuds/", views.feuds, name="feuds"),
    path("fixtures/<int:pk>/", views.fixture, name="fixture"),
    path("healthz", views.health, name="health"),
]
