"""What the calendar puts on a desk. Each part costs the same few queries in a league of any size."""

from collections.abc import Iterator
from functools import partial

from django.conf import settings
from django.db.models import Count, Exists, OuterRef, Q, QuerySet, Subquery
from django.urls import reverse
from django.utils import timezone
from django.utils.timesince import timesince

from league.admin.base import Link, admin_url
from league.admin.desk.items import MOST_READ, DeskItem, News, Task, in_care_of, in_play, invitation_url
from league.models import RosterStatus, Season, Team, User
from league.models.users import is_organiser
from league.project.writing import CANNOT_WRITE, can_write
from league.words import worded
from matches.admin.fixtures.battles import start_url
from matches.admin.fixtures.reports import report_url
from matches.admin.live import challenge_url
from matches.companion.beginning import GAME
from matches.live.challenges import may_be_live
from matches.models import Battle, Fixture, FixtureStatus, Reply, Report, Round, Stage
from matches.schedule.pairing import local_moment
from matches.schedule.rounds import in_words
from matches.schedule.starting import opening_stages, places_in
from matches.worker.health import is_alive, last_heartbeat
from rules.engine.commentary import counted


def worker_item() -> DeskItem:
    if not can_write():
        detail = (
            "No report, roster or sign-in can be stored, and no game is played. What is saved is safe. "
            "Free some space on the server, or see its log for the cause. Tiltyard then goes on by itself."
        )
        return DeskItem(Task.CANNOT_WRITE, CANNOT_WRITE, detail)
    last = last_heartbeat()
    if is_alive(last):
        return DeskItem(News.WORKER, "Running.", "It plays the simulated games and draws the next rounds.")
    remedy = (
        "Check that Redis is up, and start the commands “worker” and “beat” again."
        if settings.REDIS_URL
        else "Stop Tiltyard with Ctrl+C in its window, and start it again with the command “serve”."
    )
    seen = f"It was last seen {timesince(last, timezone.now())} ago." if last else "It has not been seen yet."
    detail = (
        "Without it no simulated game is played and no round is drawn. Nothing is lost: it catches up. "
        f"If Tiltyard has only just started, reload this page. Otherwise: {remedy}"
    )
    return DeskItem(Task.WORKER_STOPPED, seen, detail)


def _begins(stage: Stage) -> str:
    if stage.first is None:
        return ""
    return in_words(local_moment(stage.first, stage.at, stage.season.zone), stage.season)


def next_steps(seasons: QuerySet[Season]) -> Iterator[DeskItem]:
    """For those that have not started."""
    openers = {stage.season_id: stage for stage in opening_stages().filter(season__in=seasons)}
    bare = ~Exists(Round.objects.filter(season=OuterRef("pk"))) & ~Exists(
        Stage.objects.filter(season=OuterRef("pk"))
    )
    unstarted = seasons.filter(Q(pk__in=openers) | bare, finished=False).select_related("plan")
    playing = Q(entries__left=False)
    unready = Q(teams__status__in=set(RosterStatus) - {RosterStatus.APPROVED})
    counts = {
        "approved": Count("entries", filter=playing, distinct=True),
        "unready": Count("teams", filter=unready, distinct=True),
    }
    for season in unstarted.annotate(**counts).order_by("-id")[:MOST_READ]:
        step, stage = partial(DeskItem, Task.GET_READY, season=season), openers.get(season.pk)
        approved, coming = (getattr(season, name) for name in counts)
        places = places_in(season, approved)
        taken = f"{approved} of {places} places taken" if hasattr(season, "plan") else f"{approved} approved"
        if coming:
            taken += f", and {counted(coming, 'roster')} on the way"
        if season.open_for_rosters:
            yield step("Invite coaches", f"{taken}.", invitation_url(season))
        if stage is None:
            detail = "When the rosters are approved. For other formats, add stages on the season's page."
            yield step("Draw the schedule", detail, admin_url(season, "schedule"))
            continue
        detail = "When the rosters are approved. You see the calendar first."
        if places > approved:
            detail += f" NPC {worded('teams')} would take {counted(places - approved, 'place')}."
        if begins := _begins(stage):
            detail += f" Round 1 is planned for {begins}, but waits for you."
        yield step("Start the season", detail, admin_url(season, "start"))


def first_step() -> Iterator[DeskItem]:
    if not Season.objects.filter(finished=False).exists():
        detail = "Choose what to play and when. Then invite coaches, approve their rosters, and start."
        yield DeskItem(Task.FIRST_SEASON, "Make a season", detail, reverse("admin:league_season_new"))


def _about(kind: Task | News, fixture: Fixture, more: str = "", button: Link | None = None) -> DeskItem:
    detail = f"{fixture.round}: {fixture.title}{more}"
    return DeskItem(kind, str(fixture), detail, admin_url(fixture), button, about=fixture)


def report_items(user: User) -> Iterator[DeskItem]:
    reported = Fixture.objects.filter(reported=True).with_sides()
    asked = Reply.objects.filter(report__in=Report.objects.pending(), team__in=in_care_of(user), agrees=None)
    for fixture in reported.filter(pk__in=asked.values("report__fixture"))[:MOST_READ]:
        yield _about(Task.CONFIRM_REPORT, fixture)
    disputed = reported.filter(reports__status=Report.Status.DISPUTED)
    if not is_organiser(user):
        disputed = disputed.filter(pk__in=Fixture.objects.filter(sides__team__coach=user).values("pk"))
    for fixture in disputed[:MOST_READ]:
        yield _about(Task.DISPUTE, fixture)


def battle_items(user: User) -> Iterator[DeskItem]:
    theirs = Q(teams__in=in_care_of(user)) | Q(fixture__sides__team__in=in_care_of(user))
    battles = Battle.objects.under_way().filter(theirs).distinct().select_related("round__season", "fixture")
    for battle in battles[:MOST_READ]:
        if len(battle.sides) > 1 and battle.is_kept_by(user):
            scenario = battle.scenario or battle.round.scenario or "No scenario yet"
            detail = f"{scenario}. Begun on {in_words(battle.begun_at, battle.season)}."
            yield DeskItem(Task.AT_THE_TABLE, str(battle), detail, battle.companion_url, about=battle.fixture)


def fixture_items(user: User) -> Iterator[DeskItem]:
    """What comes next for each of the user's own teams."""
    to_play = Fixture.objects.filter(
        status=FixtureStatus.UNPLAYED, reported=False, live=False, round__open_play=False
    )
    first = to_play.current().filter(sides__team=OuterRef("pk")).order_by("due_at", "round__number", "slot")
    teams = in_play(Team.objects.filter(coach=user)).select_related("season")
    own = list(teams.annotate(next=Subquery(first.values("pk")[:1]))[:MOST_READ])
    for fixture in to_play.filter(pk__in=[team.next for team in own]).with_sides().order_by("due_at"):
        more, button = f". {in_words(fixture.due_at, fixture.season)}.", None
        if fixture.on_table:
            more += " On the table"
            more += f", by {in_words(fixture.deadline, fixture.season)}." if fixture.deadline else "."
            button = Link("Report the game", admin_url(fixture, "report"))
            if fixture.round.rules.post_battle:
                button = Link("Go to the table", admin_url(fixture, "table"))
        elif may_be_live(fixture):
            more += " The server plays it, unless you do first."
            button = Link("Play it yourself", challenge_url(fixture))
        else:
            more += " The server plays it."
        due = fixture.on_table and fixture.due_at <= timezone.now()
        yield _about(Task.PLAY_NOW if due else News.NEXT_FIXTURE, fixture, more, button)
    seasons = [team.season_id for team in own]
    for stage in opening_stages().filter(season__in=seasons):
        when = (
            f"Play is planned to begin on {_begins(stage)}."
            if stage.first
            else "The organiser will start it."
        )
        yield DeskItem(News.NEXT_FIXTURE, f"{stage.season} has not started.", when)
    periods = {round.season_id: round for round in Round.objects.open_now().filter(season__in=seasons)}
    for team in own:
        if team.season.table_games and ((period := periods.get(team.season_id)) or team.next):
            detail = f"{team}, {team.season}."
            if period and period.deadline:
                detail += f" Open play: this period ends on {in_words(period.deadline, team.season)}."
            if period and GAME in team.season.table_games:
                yield DeskItem(
                    News.START_BATTLE, "Start a battle", f"{team}, {team.season}.", start_url(team)
                )
            yield DeskItem(News.REPORT_GAME, "Report it", detail, report_url(team))
