from matches.site.views import (
    battles,
    catalogue,
    fixtures,
    health,
    history,
    manual,
    maps,
    pictures,
    play,
    seasons,
    teams,
    trials,
    yearbook,
)

urlpatterns = [
    route
    for subject in (
        seasons,
        yearbook,
        pictures,
        maps,
        teams,
        history,
        catalogue,
        fixtures,
        trials,
        battles,
        play,
        manual,
        health,
    )
    for route in subject.urlpatterns
]
