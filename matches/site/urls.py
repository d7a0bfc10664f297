from matches.site.views import catalogue, fixtures, health, history, play, seasons, teams

urlpatterns = [
    route
    for subject in (seasons, teams, history, catalogue, fixtures, play, health)
    for route in subject.urlpatterns
]
