import pytest
from django.db.models import Q
from django.utils import timezone

from league.admin.base import admin_url
from league.errors import LeagueError
from league.models import Captivity, LogLine, Offer, Restart, Team
from league.rosters.handover import hand_over_team, start_again
from matches.consequences.feuds import make_offer
from matches.models import Fixture, Report, Round
from matches.reports.answering import reply_to
from matches.reports.filing import file_report
from rules.campaign.feuds import Terms
from tests.admin_forms import roster_form
from tests.battles import CAPTURED, Sequence, band, filing, report, side
from tests.factories import StepFactory, approved, feud_between, fixture, reread, table


def link(page, text):
    return next(each.url for each in page.context["links"] if each.text == text)


def filled(page, **more):
    form = page.context["form"]
    return {field.name: field.value() for field in form if field.value() is not None} | more


def last_line(team):
    return LogLine.objects.filter(Q(teams=team) | Q(cause__teams=team)).order_by("id").last()


def test_an_organiser_enters_the_roster_and_line_up_of_a_coach_with_no_account(desk, season, organiser):
    StepFactory(season=season)
    desk.post("/admin/league/team/add/", roster_form(season, button="_approve"))
    team = Team.objects.approved().get(coach=None)
    page = desk.get(admin_url(team))
    assert link(page, "Invite its coach").endswith(f"?season={season.pk}&team={team.pk}")
    url = link(page, "Joust: line-up")
    desk.post(url, filled(desk.get(url)))
    assert (team.orders.count(), last_line(team).by) == (1, organiser)


def test_an_organiser_reports_an_open_game_for_one_side_and_answers_for_the_other(
    desk, season, organiser, rival
):
    reds, blues = band(season, "Reds"), band(season, "Blues", coach=rival)
    Round.objects.create(season=season, number=1, game="battle", starts_at=timezone.now(), open_play=True)
    url = link(desk.get(admin_url(reds)), "Report a game") + "&against=blues&game=battle"
    sent = desk.post(url, filled(desk.get(url), claim_0="win"))
    game = Fixture.objects.get()
    assert sent.url == admin_url(reds.post_battles.get())
    assert [reply.team for reply in Report.objects.get().replies.all()] == [blues]
    assert LogLine.objects.get(why="Acting for Reds").by == organiser
    again = link(desk.get(admin_url(blues)), "Report a game") + "&against=reds&game=battle"
    assert "This is not the game" in desk.get(again).text

    answer = {"report": Report.objects.get().pk, "reason": "They phoned"}
    desk.post(link(desk.get(admin_url(game)), "Dispute for Blues"), answer)
    assert (last_line(blues).what.endswith("Disputed the report, for Blues"), last_line(blues).by) == (
        True,
        organiser,
    )
    desk.post(link(desk.get(admin_url(game)), "Confirm for Blues"), answer)
    assert table(season)["Reds"]["points"] == 3


def test_a_report_made_for_a_coach_waits_for_the_opponent_and_can_be_withdrawn(desk, season, owner, rival):
    game = fixture(band(season, "Reds", coach=owner), band(season, "Blues", coach=rival), game="battle")
    url = link(desk.get(admin_url(game)), "Report for Blues")
    desk.post(url, filled(desk.get(url), claim_1="win"))
    filed = Report.objects.pending().get()
    assert filed.replies.get().team.coach == owner
    desk.post(link(desk.get(admin_url(game)), "Withdraw the report"), {"report": filed.pk})
    assert not reread(game).reported


def test_a_coach_cannot_act_for_another(season, owner, rival, organiser, signed_in):
    reds, blues = band(season, "Reds", coach=owner), band(season, "Blues", coach=rival)
    game = fixture(reds, blues, game="battle")
    filed = report(game, side("win"), side(), by=owner)
    url = f"{admin_url(game, 'confirm')}?team=blues"
    assert signed_in(owner).post(url, {"report": filed.pk}).status_code == 404
    with pytest.raises(LeagueError, match="Only an organiser"):
        reply_to(report=filed, agrees=True, by=owner, for_team=blues)
    with pytest.raises(LeagueError, match="not a side"):
        file_report(
            fixture=reread(game),
            filing=filing(side("win"), side()),
            by=organiser,
            for_team=band(season, "X"),
        )
    assert reread(game).reported


def test_what_waits_for_a_team_with_no_coach_is_the_organisers_to_do(desk, season, owner, organiser):
    reds, blues = band(season, "Reds", coach=owner), band(season, "Blues")
    feud = feud_between(reds, approved(season, "Greys"))
    offer = make_offer(feud=feud, team=reds, terms=Terms(gold=5), by=owner)
    game = fixture(reds, blues, game="battle")
    report(game, side("win", fielded=[2]), side("", (2, 0, 2)), by=owner)
    Sequence(game, blues, by=organiser).answer(CAPTURED)
    assert LogLine.objects.get(what__startswith="Blues, after", what__contains="Captured").by == organiser
    captive = Captivity.objects.get()
    waiting = {section.heading: section.items[0].url for section in desk.get("/admin/").context["sections"]}
    assert waiting["Reports to confirm"] == admin_url(game)
    assert waiting["Sequences of teams with no coach"] == admin_url(blues.post_battles.get())
    assert waiting["Captives"] == admin_url(captive)

    desk.post(admin_url(captive, "terms"), {"gold": 10})
    desk.post(admin_url(captive, "accept"), {"terms": "a ransom of 10 gold"})
    assert (Captivity.objects.held().count(), last_line(blues).by) == (0, organiser)
    desk.post(waiting["Waiting for your answer"], {"status": "accepted"})
    assert (Offer.objects.get(pk=offer.pk).status, last_line(offer.to).by) == ("accepted", organiser)


def test_a_team_is_handed_over_with_what_waits_for_it(desk, season, owner, rival, organiser, signed_in):
    reds, blues = band(season, "Reds"), band(season, "Blues", coach=owner)
    game = fixture(reds, blues, game="battle")
    file_report(fixture=game, filing=filing(side("win"), side()), by=organiser, for_team=reds)
    start_again(team=blues, keeps_points=True, by=organiser)
    assert "coaches Blues already" in desk.post(admin_url(blues, "hand_over"), {"coach": owner.pk}).text
    desk.post(admin_url(blues, "hand_over"), {"coach": rival.pk, "reason": "Moved away"})
    assert (last_line(blues).what, last_line(blues).why) == (
        "Handed Blues over from owner to rival",
        "Moved away",
    )
    assert (table(season)["Blues"]["team"]["coach"], Restart.objects.get().new.coach) == ("rival", rival)
    assert "Reports to confirm" in signed_in(rival).get("/admin/").text
    assert "Blues" not in signed_in(owner).get("/admin/").text


def test_a_late_coach_can_take_over_an_npc_team(season, owner, organiser):
    npc = band(season, "Reds", npc=True)
    game = fixture(npc, band(season, "Blues", npc=True), game="battle")
    hand_over_team(team=npc, coach=owner, by=organiser)
    assert reread(game).on_table
