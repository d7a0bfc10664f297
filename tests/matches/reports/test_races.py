"""Two connections at once, as from two phones or two processes."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection
from django.utils import timezone

from league.errors import LeagueError
from league.models import Injury
from matches.models import Report, Result
from matches.post_battle.sequence import answer
from matches.reports.answering import confirm_if_silent, reply_to
from matches.reports.filing import file_report
from tests.battles import Sequence, filing, report, side

pytestmark = pytest.mark.django_db(transaction=True)


def successes(*acts):
    """How many of the acts, started together, did anything."""
    start = Barrier(len(acts))

    def attempt(act):
        try:
            start.wait()
            return act() is not False
        except LeagueError:
            return False
        finally:
            connection.close()

    with ThreadPoolExecutor(len(acts)) as pool:
        return sum(pool.map(attempt, acts))


def test_two_coaches_who_report_at_once_leave_one_report(battle, owner, rival):
    def reporting(coach):
        return lambda: file_report(fixture=battle, filing=filing(side("win"), side()), by=coach)

    assert (successes(reporting(owner), reporting(rival)), Report.objects.count()) == (1, 1)


def test_a_coach_and_the_clock_who_confirm_at_once_leave_one_result(battle, owner, rival):
    filed = report(battle, side("win"), side(), by=owner)
    Report.objects.update(confirm_by=timezone.now())
    acts = lambda: reply_to(report=filed, agrees=True, by=rival), lambda: confirm_if_silent(report=filed)
    assert (successes(*acts), Result.objects.count()) == (1, 1)


def test_a_roll_that_is_asked_for_twice_at_once_is_made_once(battle, reds, owner):
    report(battle, side("win", (3, 1)), side(), by=owner)
    row = Sequence(battle, reds).row

    def roll():
        answer(post_battle=row, key="injury 3", answered=0, given=None, by=owner)

    assert (successes(roll, roll), Injury.objects.count()) == (1, 1)
