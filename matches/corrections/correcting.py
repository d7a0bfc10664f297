"""Amending or voiding a past result, once the organiser has seen what that will change."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass

from django.db import transaction

from league.ledger.locks import lock_teams, publish_changes
from league.models import Appearance, Team, User
from matches.corrections.differences import Snapshot, changed_knights, differences
from matches.locks import lock_game, lock_sides
from matches.models import Fixture, Round
from matches.reports.filing import rule_on
from matches.reports.versions import Filing
from matches.results.voiding import void_fixture, void_result
from matches.schedule.prizes import settle_prize, unsettled_tourneys
from matches.schedule.stages import rounds_drawn_from, take_back


@dataclass(frozen=True)
class Correction:
    """With no `filing` the result is voided. `replay` and `redraw` are for what came after it."""

    reason: str
    filing: Filing | None = None
    call_off: bool = False
    replay: bool = False
    redraw: bool = False


@dataclass(frozen=True)
class Later:
    """A later game that relied on the result, itself or through a simulated one that did."""

    fixture: Fixture
    direct: bool
    fielded: Sequence[str] = ()

    @property
    def replayable(self) -> bool:
        result = self.fixture.result
        return result is not None and result.simulated and not self.fixture.season.finished


@dataclass(frozen=True)
class Preview:
    changes: dict[str, list[str]]
    later: list[Later]
    drawn: list[Round]
    digest: str
    done: bool


def _played_after(fixture: Fixture) -> list[Fixture]:
    """In an order that is each team's order of play."""
    if fixture.position is None:
        return []
    games = Fixture.objects.filter(position__gt=fixture.position, round__season__gte=fixture.round.season_id)
    return list(games.with_sides().order_by("position", "round__number", "round__key", "slot"))


def _within_reach(games: Sequence[Fixture], teams: Sequence[Team]) -> list[Team]:
    """The teams, and all that have since met one that a change to them could have reached."""
    reached = set(teams)
    for game in games:
        if reached & (sides := {team for team, _ in game.lines}):
            reached |= sides
    return list(reached)


def later_games(games: Sequence[Fixture], teams: Sequence[Team]) -> list[Later]:
    first = {team.pk for team in teams}
    touched, found = set(first), []
    for game in games:
        sides = {team.pk for team, _ in game.lines}
        later = Later(game, direct=bool(sides & first))
        if later.direct or (later.replayable and sides & touched):
            found.append(later)
            touched |= sides if later.replayable else set()
    return found


def correct(
    *, fixture: Fixture, correction: Correction, by: User, stamp: str | None = None, seen: str = ""
) -> Preview:
    """Make the correction and describe it. It is kept only if `seen` is that description's digest."""
    with transaction.atomic():
        season, reason = fixture.season, correction.reason
        # The whole season is held still, so that no other result shows among the changes.
        lock_teams(season.entries.values_list("team", flat=True))
        teams = lock_game(fixture.pk)
        games = _played_after(Fixture.objects.select_related("round").get(pk=fixture.pk))
        later, drawn = later_games(games, teams), rounds_drawn_from(fixture)
        replayed = [each.fixture for each in later if correction.replay and each.replayable]
        touched = _within_reach(games, teams)
        if fixture.on_map:
            touched = list({*touched, *Team.objects.filter(entries__season=season)})
        before = Snapshot.of(season, touched)
        for game in reversed(replayed):
            void_fixture(game, lock_sides(game.pk), by, f"To be played again: {reason}")
        if correction.filing:
            rule_on(fixture=fixture, filing=correction.filing, by=by, reason=reason, stamp=stamp)
        else:
            void_result(fixture=fixture, by=by, reason=reason, stamp=stamp, call_off=correction.call_off)
        if correction.redraw and drawn:
            take_back(rounds=drawn, by=by, reason=reason)
        for tourney in unsettled_tourneys().filter(season=season):
            settle_prize(tourney=tourney, by=by)
        after = Snapshot.of(season, touched)
        changes = differences(before, after)
        later = _with_knights(later, changed_knights(before, after))
        described = (
            changes,
            [(each.fixture.pk, each.fielded) for each in later],
            [each.pk for each in drawn],
            correction,
        )
        digest = hashlib.sha256(repr(described).encode()).hexdigest()
        publish_changes(lock_teams(team.pk for team in touched))
        transaction.set_rollback(digest != seen)
    return Preview(changes, later, drawn, digest, done=digest == seen)


def _with_knights(later: Sequence[Later], changed: Sequence[int]) -> list[Later]:
    """Name in each game the knights who played in it and whom the correction changes."""
    played: dict[int | None, list[str]] = {}
    rows = Appearance.objects.with_fixtures().filter(knight__in=changed).select_related("knight__team")
    for row in rows:
        played.setdefault(row.cause.fixture_id, []).append(f"{row.knight.label} of {row.knight.team}")
    return [Later(each.fixture, each.direct, played.get(each.fixture.pk, ())) for each in later]
