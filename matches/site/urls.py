from matches.site.views import arms, feuds, figures, fixtures, health, honours, outside, play, seasons, teams

urlpatterns = [
    route
    for subject in (seasons, figures, teams, arms, feuds, honours, fixtures, play, outside, health)
    for route in subject.urlpatterns
]
