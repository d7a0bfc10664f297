from datetime import timedelta
from unittest.mock import patch

import pytest
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from league.links import notice_path
from league.mail.sending import send_due
from league.models import Notice, Team
from league.notify.notices import current
from league.rosters.approval import approve_roster, return_roster, submit_roster
from matches.consequences.feuds import end_feud
from matches.corrections.correcting import Correction, correct
from matches.corrections.entries import enter_injury, undo_entry
from matches.models import Fixture
from matches.reports.answering import reply_to
from matches.results.voiding import void_result
from matches.schedule.notices import remind
from matches.schedule.rescheduling import move_fixture
from rules.campaign.injuries import by_result
from tests.battles import DEAD, Sequence, agreed, band, corrected, filing, report, side
from tests.factories import (
    approved,
    draft,
    feud_between,
    fixture,
    knight_of,
    reread,
    resolve_fixture,
    unhorse,
)

LIST = "/admin/league/notice/"
KILLED = {(1, 2): ("dead", 1)}
FALL = (side("win"), side("", (2, 0, 1)))


def told(user):
    return sorted(current().filter(user=user).values_list("text", flat=True))


@pytest.fixture
def sides(season, owner, rival, mailbox):
    both = band(season, "Reds", coach=owner), band(season, "Blues", coach=rival)
    Notice.objects.all().delete()
    return both


def test_a_coach_hears_of_each_return_and_of_the_approval(season, owner, organiser, mailbox, signed_in):
    team = draft(season, "Reds", coach=owner)
    for reason in ("Too many swords", "Too few"):
        submit_roster(team=team)
        assert told(owner) == []
        return_roster(team=team, reason=reason)
        assert reason in signed_in(owner).get("/admin/").text
        send_due()
    approve_roster(team=team, by=organiser)
    send_due()
    assert mailbox.subjects == [
        f"The roster of Reds is {word}" for word in ("returned", "returned", "approved")
    ]
    assert told(owner) == ["The roster of Reds is approved"]


def test_the_same_task_three_times_gives_one_death_and_one_feud(sides, owner, rival, mailbox, signed_in):
    played = unhorse(*sides, (1, 1))
    for _ in range(3):
        resolve_fixture(fixture_id=played.pk)
        send_due()
    assert told(rival) == ["Blues 1 of Blues has died", "Blues is in a blood feud with Reds"]
    assert sorted(mailbox.subjects) == [*told(rival), "Reds is in a blood feud with Blues"]
    for notice in current():
        assert signed_in(notice.user).get(notice_path(notice)).status_code == 200


def test_a_feud_is_news_when_it_opens_or_opens_again(season, owner, organiser, mailbox):
    killers, victims = approved(season, "Reds", coach=owner), approved(season, "Blues", [{}] * 5)
    counts = []
    for peace in (False, True, False):
        feud = feud_between(killers, victims)
        send_due()
        counts.append(mailbox.subjects.count("Reds is in a blood feud with Blues"))
        if peace:
            end_feud(feud=feud, reason="Truce", by=organiser)
            assert told(owner) == ["The roster of Reds is approved"]
    assert counts == [1, 1, 2]


def test_a_death_that_is_voided_or_undone_is_neither_shown_nor_mailed(sides, rival, organiser, mailbox):
    void_result(fixture=unhorse(*sides, (1, 1)), by=organiser, reason="A slip")
    injury = enter_injury(knight=knight_of(sides[1], 2), harm=by_result("dead"), reason="Fell", by=organiser)
    assert told(rival) == ["Blues 2 of Blues has died"]
    undo_entry(cause=injury.cause, by=organiser, reason="A slip")
    assert (send_due(), current().count()) == (0, 0)


@pytest.mark.slow
def test_a_preview_tells_nobody_and_amending_again_tells_nobody_twice(sides, organiser, mailbox):
    battle = fixture(*sides, game="battle")
    agreed(battle, *FALL)
    preview = Correction("A slip", filing(*FALL, injuries=KILLED))
    assert not correct(fixture=reread(battle), correction=preview, by=organiser).done
    assert (send_due(), current().count()) == (0, 0)
    for culprit in (1, 2, 1):
        corrected(battle, side("win"), side("", (2, 0, culprit)), by=organiser, injuries=KILLED)
        send_due()
        assert (len(mailbox.messages), current().count()) == (3, 3)
        assert current().get(kind="death").detail == f"Killed by Reds {culprit} of Reds."


def test_a_death_in_a_post_battle_sequence_is_told(sides, rival):
    battle = fixture(*sides, game="battle")
    agreed(battle, *FALL)
    Sequence(battle, sides[1]).answer(DEAD)
    assert "Blues 2 of Blues has died" in told(rival)


@pytest.mark.slow
def test_a_report_asks_once_however_it_is_amended_and_again_after_a_dispute(sides, owner, rival, mailbox):
    battle = fixture(*sides, game="battle")
    for story in "abc":
        filed = report(battle, *FALL, by=owner, story=story)
        send_due()
    assert mailbox.subjects == told(rival) == ["Confirm the result of Blues against Reds"]
    reply_to(report=filed, agrees=False, reason="We won", by=rival)
    assert told(rival) == []
    report(battle, side(), side("win"), by=owner)
    assert (send_due(), mailbox.recipients) == (1, ["rival@example.org"] * 2)


def test_a_coach_hears_once_of_their_next_fixture_and_again_if_it_moves(sides, owner, organiser, mailbox):
    soon, _, _ = (fixture(*sides, due=timedelta(hours=hours)) for hours in (5, 6, 100))
    for _ in range(3):
        remind()
        send_due()
    assert sorted(mailbox.recipients) == ["owner@example.org", "rival@example.org"]
    assert told(owner)[0].startswith("Reds meets Blues on ")
    move_fixture(fixture=soon, starts_at=timezone.now() + timedelta(hours=1), deadline=None, by=organiser)
    assert told(owner) == []
    remind()
    assert (send_due(), set(current().values_list("about", flat=True))) == (2, {soon.pk})


def test_a_table_game_that_is_drawn_for_now_is_told_until_it_is_reported(sides, owner):
    battle = fixture(*sides, game="battle")
    remind()
    assert "Play it on the table" in current().get(user=owner).detail
    report(battle, *FALL, by=owner)
    assert told(owner) == []


def test_distant_imported_and_npc_fixtures_are_not_told(season, sides):
    fixture(*sides, due=timedelta(hours=1))
    Fixture.objects.update(imported=True)
    fixture(*sides, due=timedelta(days=3))
    fixture(*(approved(season, name, npc=True) for name in "AB"), due=timedelta(hours=1))
    remind()
    assert not Notice.objects.exists()


def test_a_killing_between_npc_teams_costs_no_query_for_notices(season):
    teams = [approved(season, name, npc=True) for name in "AB"]

    def queries():
        with transaction.atomic():
            with CaptureQueriesContext(connection) as captured:
                feud_between(*teams)
            transaction.set_rollback(True)
        return len(captured)

    queries()  # The first run fills in what the teams cache.
    with patch("league.campaign.injuries.tell_of_death"), patch("league.campaign.feuds.tell_of_feud"):
        without = queries()
    assert queries() == without


def test_a_coach_dismisses_their_own_notices_and_nobody_elses(sides, owner, rival, signed_in):
    unhorse(*sides, (1, 1))
    client = signed_in(owner)
    assert "blood feud with Blues" in client.get("/admin/").text
    assert "has died" not in client.get(LIST).text
    client.post(LIST, {"dismiss": " ".join(str(each.pk) for each in Notice.objects.all()) + " x ²"})
    assert "blood feud with Blues" not in client.get("/admin/").text
    assert (len(told(rival)), send_due()) == (2, 2)


def test_a_coach_hears_no_more_of_a_team_that_is_handed_over(sides, rival):
    unhorse(*sides, (1, 1))
    Team.objects.update(coach=None)
    assert (told(rival), send_due()) == ([], 0)
