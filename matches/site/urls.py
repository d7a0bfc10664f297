from matches.site.views import battles, catalogue, fixtures, health, history, play, seasons, teams, trials

urlpatterns = [
    route
    for subject in (seasons, teams, history, catalogue, fixtures, trials, battles, play, health)
    for route in subject.urlpatterns
]
