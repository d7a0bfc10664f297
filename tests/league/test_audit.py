import pytest
from django.core.management import call_command

from league.admin.base import admin_url
from league.models import LogLine
from matches import tasks
from tests.admin_forms import roster_form
from tests.factories import approved, fixture, knight_of, teams


def latest():
    line = LogLine.objects.first()
    return line.by, line.via, line.what, line.why


def test_the_admin_logs_who_what_and_why_once(season, organiser, signed_in):
    team, desk = approved(season, "A"), signed_in(organiser)
    count = LogLine.objects.count()
    desk.post(admin_url(team, "entry"), {"gold": 5, "reason": "A prize"})
    assert latest() == (organiser, "admin", "A: A prize: +5 gold", "")
    desk.post(admin_url(LogLine.objects.first(), "undo"), {"reason": "Wrong team"})
    assert latest() == (organiser, "admin", "Undone: A: A prize: +5 gold", "Wrong team")
    desk.post(admin_url(knight_of(team)), {"name": "Sir New"})
    assert latest()[:3] == (organiser, "admin", "The knight Sir New: Changed Name.")
    assert LogLine.objects.count() == count + 3


def test_a_refused_change_leaves_no_line(season, organiser, signed_in):
    team = approved(season, "A")
    count = LogLine.objects.count()
    signed_in(organiser).post(admin_url(team, "entry"), {"gold": -999, "reason": "A fine"})
    assert LogLine.objects.count() == count


@pytest.mark.parametrize("via", ["worker", "command"])
def test_workers_and_commands_write_to_the_same_log(season, via):
    match = fixture(*teams(season, "AB", npc=True))
    tasks.resolve(match.pk) if via == "worker" else call_command("resolve")
    assert latest()[:2] == (None, via)
    assert latest()[2].startswith("Round 1, Joust: A ")


def test_a_coach_reads_only_the_lines_about_their_own_teams(season, owner, rival, signed_in):
    for coach in (owner, rival):
        signed_in(coach).post(
            "/admin/league/team/add/", roster_form(season, button="_submit", name=f"Of {coach}")
        )
    page = signed_in(owner).get("/admin/league/logline/").text
    assert ("Submitted the roster of Of owner" in page, "Of rival" in page) == (True, False)


def test_making_an_organiser_is_logged(db):
    call_command("createsuperuser", "--noinput", username="hob", email="")
    assert latest() == (None, "command", "Added the organiser hob", "")
