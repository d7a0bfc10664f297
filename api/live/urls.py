from django.urls import path

from api.live import views

urlpatterns = [
    path("matches/", views.MatchList.as_view(), name="api-matches"),
    path("matches/new/", views.ChallengeView.as_view(), name="api-match-new"),
    path("matches/<int:pk>/", views.MatchView.as_view(), name="api-match"),
    path("matches/<int:pk>/record/", views.RecordView.as_view(), name="api-match-record"),
    path("matches/<int:pk>/moves/", views.MovesView.as_view(), name="api-match-moves"),
    *(
        path(f"matches/<int:pk>/{name}/", view, name=f"api-match-{name}")
        for name, view in views.ACTIONS.items()
    ),
]
