"""Moving a season on: the next round or stage is drawn when the one before has ended."""

from collections import Counter
from collections.abc import Sequence
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.utils import timezone
from django.utils.timezone import localdate

from league.audit import note
from league.models import Season, Team, User
from league.models.seasons import RankedBy, outdate_standings
from league.words import worded
from matches.models import Fixture, FixtureStatus, Format, PostBattle, Round, Stage
from matches.schedule import due
from matches.schedule.draws import draw_next
from matches.schedule.joiners import joiners
from matches.schedule.pairing import local_moment
from matches.schedule.playoffs import ties_of
from matches.schedule.rounds import lock_season, playing, unplayed
from rules.engine.commentary import counted, listed


def stages_that_may_move() -> QuerySet[Stage]:
    """One query that leaves out the stages in mid-round, which is nearly always all of them."""
    rounds = Round.objects.filter(stage=OuterRef("pk"))
    playing = rounds.filter(open_play=False, fixtures__status=FixtureStatus.UNPLAYED)
    open_period = rounds.filter(open_play=True, closed=False, deadline__gt=timezone.now())
    return (
        Stage.objects.filter(state=Stage.State.RUNNING, season__finished=False)
        .exclude(failed_on=F("season__version"))
        .filter(~Exists(playing), ~Exists(open_period))
        .select_related("season")
    )


def awaited(season: Season) -> QuerySet[Fixture]:
    """The fixtures that a draw waits for: those of any stage, and the league's others once they are due."""
    counts = Q(round__stage__isnull=False) | Q(due_at__lte=timezone.now(), round__tourney=None)
    return unplayed(season).filter(counts, round__settles=None)


def deciding_sequences(stage: Stage) -> QuerySet[PostBattle]:
    """The open sequences that could still move the table from which the stage's next round is drawn."""
    season, drawn = stage.season, stage.rounds.filter(event=False).count()
    from_standings = (
        drawn < stage.length
        if stage.format == Format.SWISS
        else stage.format == Format.KNOCK_OUT and not drawn
    )
    if not from_standings or not (
        {season.ranked_by, *season.tiebreakers} & {RankedBy.RATING, RankedBy.WYRDSTONE}
    ):
        return PostBattle.objects.none()
    return PostBattle.objects.filter(
        fixture__round__season=season, team__in=playing(season), void=False, finished=False
    )


def waiting_for(stage: Stage) -> str:
    """What keeps a running stage from moving on, in words. Empty if nothing does."""
    last = stage.rounds.last()
    if last and last.open_play:
        if not last.closed and last.deadline and last.deadline > timezone.now():
            return "the end of the period"
        if stage.rounds.count() < stage.length:
            return ""
    if waits := Counter(awaited(stage.season).values_list("reported", flat=True)):
        nouns = {False: "unplayed fixture", True: "unconfirmed report"}
        return listed([counted(waits[reported], noun) for reported, noun in nouns.items() if waits[reported]])
    if count := deciding_sequences(stage).count():
        return counted(count, "post-battle sequence")
    # A settlement match can change a rating, and so the table. If a draw did not wait for
    # the workers' whole queue, it would depend on which of them was quicker.
    if due.queue(stage.season).exists():
        return "the games that are being simulated"
    if last and last.playoff and any(tie.undecided for tie in ties_of(last)):
        return "your word on a play-off that nobody won"
    if joiners().filter(season=stage.season).exists() or stage.season.restarts.approved().exists():
        return worded("the fixtures of a team that has just joined")
    return ""


def advance(*, stage: Stage) -> bool:
    """Draw the stage's next round, or end it, if its time has come. Repeating it is harmless."""
    if waiting_for(stage):
        return False
    with transaction.atomic():
        teams = lock_season(stage.season)
        # Read again under the locks, since another worker may have drawn the round meanwhile.
        locked = stages_that_may_move().filter(pk=stage.pk).first()
        if locked is None or waiting_for(locked):
            return False
        if not draw(locked, teams, _next_start(locked, teams), by=None):
            note(f"{locked} is over.", by=None, season_id=locked.season_id)
            hand_over(locked, Stage.State.OVER)
        outdate_standings([locked.season_id])
    return True


def draw(stage: Stage, teams: Sequence[Team], starts_at: datetime, *, by: User | None) -> list[Round]:
    rounds = draw_next(stage, teams, starts_at)
    if rounds:
        last_day = localdate(rounds[-1].starts_at, stage.season.zone)
        stage.next_on = last_day + timedelta(days=stage.every_days)
        stage.problem = stage.failed_on = ""
        stage.save()
        what = rounds[0] if len(rounds) == 1 else counted(len(rounds), "round")
        note(f"{stage}: drew {what}.", by=by, season_id=stage.season_id)
    return rounds


def hand_over(stage: Stage, state: str) -> None:
    """End a running stage. The one after it is then under way, with nothing drawn yet."""
    stage.state, stage.problem, stage.failed_on = state, "", ""
    stage.save()
    if following := stage.season.stages.filter(position__gt=stage.position).first():
        following.state = Stage.State.RUNNING
        following.save()


def _next_start(stage: Stage, teams: Sequence[Team]) -> datetime:
    season, gap = stage.season, timedelta(days=stage.every_days)
    today = localdate(timezone=season.zone)
    staged = season.rounds.exclude(stage=None)
    # The dates of rounds that were called off before they came are free again.
    before = stage.rounds.last() or staged.exclude(closed=True, starts_at__gt=timezone.now()).last()
    if before is None:
        earliest = None
    elif before.open_play and before.deadline:
        if before.stage_id == stage.pk:
            return before.deadline
        earliest = localdate(before.deadline, season.zone)
    else:
        earliest = localdate(before.starts_at, season.zone) + gap
    day = stage.next_on or stage.first or earliest or today
    if before and earliest and day <= localdate(before.starts_at, season.zone):
        day = earliest
    # Simulated rounds catch up with the calendar, but people cannot play on a day that has passed.
    table_games = season.programme.filter(game__in=season.table_games).exists()
    if day < today and (stage.format == Format.OPEN_PLAY or not gap):
        day = today
    elif day < today and table_games and not all(team.npc for team in teams):
        day = today + (day - today) % gap
    return local_moment(day, stage.at, season.zone)
