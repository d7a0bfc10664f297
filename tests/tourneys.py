from datetime import timedelta

from django.utils import timezone

from matches.schedule.tourneys import hold_tourney


def hold(teams, games=("joust", "rings"), due=timedelta(0), **more):
    given = {"name": "Yule", "prize": "A silver spur", "gold": 30, "by": None} | more
    return hold_tourney(
        season=teams[0].season, games=games, teams=teams, starts_at=timezone.now() + due, **given
    )
