from matches.site.views import feuds, figures, fixtures, health, outside, seasons, teams

urlpatterns = [
    route
    for subject in (seasons, figures, teams, feuds, fixtures, outside, health)
    for route in subject.urlpatterns
]
