"""Telling webhooks who meets whom. A round robin is drawn all at once, so each round waits for its turn."""

import hashlib

from django.db import transaction
from django.db.models import Exists, OuterRef
from django.utils import timezone

from league.models import Event, Season
from league.models.feed import EventType
from league.notify.feed import announce, team_json, withdraw
from league.project.celery import app
from matches.models import Fixture, FixtureStatus, Round, Side
from matches.schedule.notices import AHEAD
from matches.schedule.rounds import in_words
from matches.standings.announcing import seasons_wanted_for


@app.task
def announce_pairings() -> None:
    for season in seasons_wanted_for("pairings").filter(finished=False):
        for round in _coming_up(season):
            _tell(round)


def _coming_up(season: Season) -> list[Round]:
    """The first round with games left. One postponed game must not hold back the rounds that follow."""
    now = timezone.now()
    to_play = Fixture.objects.not_begun().filter(
        round=OuterRef("pk"), status=FixtureStatus.UNPLAYED, imported=False
    )
    rounds = list(
        season.rounds.league().filter(Exists(to_play), open_play=False).order_by("starts_at", "number", "key")
    )
    started = [each for each in rounds if each.starts_at <= now]
    soon = [each for each in rounds if now < each.starts_at <= now + AHEAD]
    return list(dict.fromkeys([*rounds[:1], *started[-1:], *soon[:1]]))


def _tell(round: Round) -> None:
    """Again only if it is moved or its pairings change, and not as its games are played."""
    sides = Side.objects.filter(fixture__round=round).order_by("fixture__slot", "position")
    drawn = (
        round.starts_at.timestamp(),
        round.deadline and round.deadline.timestamp(),
        list(sides.values_list("fixture", "team")),
    )
    digest = hashlib.sha256(repr(drawn).encode()).hexdigest()
    if digest == round.announced:
        return
    fixtures = list(round.fixtures.not_begun().filter(status=FixtureStatus.UNPLAYED).with_sides())
    # The worker is about to play these, and their results will be the news.
    if not any(each.on_table or each.due_at > timezone.now() for each in fixtures):
        return
    with transaction.atomic():
        # Of two workers that read the same row, only one can change it.
        if Round.objects.filter(pk=round.pk, announced=round.announced).update(announced=digest):
            withdraw(
                Event.objects.filter(type=EventType.PAIRINGS, about=round.pk),
                "Newer pairings took its place.",
            )
            announce([_event(round, fixtures)])


def _event(round: Round, fixtures: list[Fixture]) -> Event:
    season = round.season
    text = f"{round}, {round.title}: {in_words(round.starts_at, season)}"
    if round.deadline and any(each.on_table for each in fixtures):
        text += f", to be played by {in_words(round.deadline, season)}"
    return Event(
        type=EventType.PAIRINGS,
        season=season,
        about=round.pk,
        text=f"Changed: {text}." if round.announced else f"{text}.",
        path=f"/seasons/{season.slug}/",
        data={
            "round": round.number,
            "game": round.game,
            "fixtures": [
                {
                    "fixture": each.pk,
                    "due_at": f"{each.due_at:%Y-%m-%dT%H:%M:%SZ}",
                    "teams": [team_json(side.team) for side in each.sides.all()],
                }
                for each in fixtures
            ],
            "byes": [team_json(bye.team) for bye in round.byes.select_related("team").order_by("team__name")],
        },
    )
