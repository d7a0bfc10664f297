from django.db import transaction

from matches.schedule.rounds import check_meetings, create_round, in_words, lock_season, log_change


@transaction.atomic
def add_round(*, season, game, options, starts_at, meetings, by=None):
    """The season's next round. Its teams that are in no meeting have a bye."""
    teams = lock_season(season)
    check_meetings(season, teams, meetings)
    busy = {team for sides in meetings for team in sides}
    round = create_round(
        season=season,
        game=game,
        options=options,
        starts_at=starts_at,
        meetings=meetings,
        byes=[team for team in teams if team not in busy],
    )
    log_change(season.pk, f"Added {round} ({round.title}) on {in_words(starts_at, season)}.", by)
    return round
