from matches.site.views import arms, feuds, figures, fixtures, health, outside, seasons, teams

urlpatterns = [
    route
    for subject in (seasons, figures, teams, arms, feuds, fixtures, outside, health)
    for route in subject.urlpatterns
]
