from matches.site.views import fixtures, health, history, play, seasons, teams

urlpatterns = [
    route for subject in (seasons, teams, history, fixtures, play, health) for route in subject.urlpatterns
]
