from matches.site.views import arms, feuds, figures, fixtures, health, outside, play, seasons, teams

urlpatterns = [
    route
    for subject in (seasons, figures, teams, arms, feuds, fixtures, play, outside, health)
    for route in subject.urlpatterns
]
