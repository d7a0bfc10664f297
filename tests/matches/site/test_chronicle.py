"""The chronicle says what the standing rows say, and no more."""

import re
from datetime import timedelta
from html import unescape

import pytest
from django.utils import timezone
from django.utils.html import strip_tags

from league.models import Team
from matches.consequences.feuds import answer_offer, end_feud, make_offer, pending_settlement
from matches.demo import create_demo
from matches.results.voiding import void_result
from matches.site.chronicle.phrases import PHRASES
from matches.worker.resolving import resolve_all_due
from rules.campaign.feuds import Terms
from tests.factories import (
    SeasonFactory,
    approved,
    feud_between,
    fixture,
    load_dice,
    reread,
    resolve_fixture,
    score,
    teams,
    unhorse,
)
from tests.formats import begin, club, last_round, names, play_round
from tests.tables import beat, decide, meeting, new_round


@pytest.fixture
def first_phrases(monkeypatch):
    for kind, phrases in PHRASES.items():
        monkeypatch.setitem(PHRASES, kind, phrases[:1])


@pytest.fixture
def read(client, season, first_phrases):
    """The headline and the words of the latest chapter."""

    def read():
        chapter = client.get(f"/seasons/{season.slug}/chronicle/").context["chapters"][0]
        return chapter.headline, unescape(strip_tags(" ".join(chapter.paragraphs)))

    return read


def test_a_phrase_asks_only_for_what_its_kind_is_given():
    """The other tests hear only the first phrase of each kind."""
    for kind, phrases in PHRASES.items():
        first, *others = (set(re.findall(r"\{(\w+)\}", phrase)) for phrase in phrases)
        assert all(each == first for each in others), kind
        assert all(phrase.count("[") == phrase.count("]") <= 1 for phrase in phrases), kind


@pytest.mark.parametrize(
    ("scores", "words"),
    [
        ((4, 2), "A beat B 4–2."),
        ((3, 4), "B edged out A 4–3."),
        ((9, 1), "A made short work of B 9–1."),
        ((2, 2), "A and B could not be parted 2–2."),
        ((None, 0), "A conceded, and B took the walkover."),
        ((None, None), "A and B each forfeited, and nobody won."),
    ],
)
def test_a_result_is_told_by_its_margin(season, organiser, read, scores, words):
    score(fixture(*teams(season, "AB")), *scores, by=organiser)
    assert words in read()[1]


def test_games_of_several_sides_and_those_still_to_come_are_told(season, read):
    a, b, c, d, e, f, g, h = teams(season, "ABCDEFGH")
    round = new_round(season, 1, game="battle", scenario="Street Fight", venue="the <Pit>")
    decide(meeting(round, a, b, c), "win", "win", "loss")
    decide(meeting(round, d, e, f), "loss", "win", "forfeit")
    meeting(round, g, h)
    _, words = read()
    assert "The venue was the <Pit>, and the scenario Street Fight." in words
    assert "A and B shared a victory over C." in words
    assert "E beat D 1–0. F conceded a place in that game." in words
    assert "That leaves 1 game to be settled." in words


def test_the_lead_an_upset_and_a_run_are_told_from_the_table(season, read):
    a, b, c, d = teams(season, "ABCD")
    for number, results in enumerate((((a, b), (c, d)), ((a, c), (b, d))), 1):
        round = new_round(season, number)
        for winner, loser in results:
            beat(round, winner, loser)
    beat(new_round(season, 3), d, a)
    headline, words = read()
    assert headline == "A fall for A"
    assert "D began the round 4th and A 1st, but the underdogs won 1–0." in words
    for number in (4, 5):
        beat(new_round(season, number), d, b)
    headline, words = read()
    assert headline == "Still in front: D"
    assert "D stayed at the head of the table, 3 points clear. That made 3 wins in a row for D." in words


def test_a_killing_is_told_with_its_feud_until_the_result_is_voided(season, organiser, client, read):
    match = unhorse(*teams(season, "AB"), (1, 1))
    headline, words = read()
    assert headline == "The death of B 1"
    assert "A 1 (A) unhorsed B 1 (B). B 1 (B) was killed by A 1 (A). So began a blood feud between" in words
    assert f'href="/fixtures/{match.pk}/">killed</a>' in client.get("/").text
    void_result(fixture=reread(match), by=organiser, reason="Wrong day")
    assert "The page is blank" in client.get(f"/seasons/{season.slug}/chronicle/").text


def test_a_feud_deepens_ends_and_can_begin_again(season, organiser, read):
    a, b = teams(season, "AB", knights=[{}] * 5)
    feud_between(a, b)
    feud = feud_between(b, a)
    assert "had fresh blood to feed on" in read()[1]
    offer = make_offer(feud=feud, team=Team.objects.get(pk=a.pk), terms=Terms(gold=5), by=organiser)
    answer_offer(offer=offer, status="accepted", by=organiser)
    assert "A paid B a blood price of 5 gold, and the feud was over." in read()[1]
    end_feud(feud=feud_between(a, b), reason="Enough", by=organiser)
    assert "So began a blood feud between A and B. The organiser stepped between A and B" in read()[1]


def settlement_of(feud, team, by, game):
    offer = make_offer(feud=feud, team=Team.objects.get(pk=team.pk), terms=Terms(game), by=by)
    answer_offer(offer=offer, status="accepted", by=by)
    return pending_settlement(feud)


def in_order(words, *phrases):
    return re.search(".*".join(map(re.escape, phrases)), words)


def test_a_settlement_is_told_after_the_killing_and_before_the_peace(season, organiser, read):
    a, b = teams(season, "AB", knights=[{}] * 5)
    score(settlement_of(feud_between(a, b), b, organiser, "slam"), 1, 0, by=organiser)
    words = read()[1]
    assert in_order(words, "was killed", "So began a blood feud", "a settlement match", "the feud was over")
    assert words.count("B beat A") == 1


def test_a_death_in_a_settlement_is_told_after_it_and_before_a_later_peace(season, organiser, read):
    a, b = teams(season, "AB", knights=[{}] * 5)
    feud = feud_between(a, b)
    settlement = settlement_of(feud, b, organiser, "joust")
    load_dice(settlement, lambda record: any(each.died for each in record.result.casualties))
    resolve_fixture(fixture_id=settlement.pk)
    end_feud(feud=feud, reason="Enough", by=organiser)
    told = ("was killed", "So began", "a settlement match", "was killed", "fresh blood", "The organiser")
    assert in_order(read()[1], *told)


def test_play_offs_are_told_as_far_as_the_final(season, organiser, read):
    club(season, "ABCD")
    begin(season, "knock_out", count=4)
    first, second = names(play_round(season, organiser).fixtures.get())
    assert read()[0] in (f"Onward go {first} and {second}", f"Onward go {second} and {first}")
    score(last_round(season).fixtures.get(), None, None, by=organiser)
    assert read()[1].endswith("Who goes on is for the organiser to say.")
    final = last_round(season).fixtures.get()
    score(final, 2, 1, by=organiser)
    assert read()[0] == f"The final goes to {final.sides.first().team}"


def test_names_stay_text_and_a_team_gone_private_is_not_linked(season, client):
    name = "{url} [Öath] & <Sons>"
    gone = approved(season, "Gone")
    unhorse(approved(season, name), gone, (1, 1))
    Team.objects.filter(pk=gone.pk).update(season=SeasonFactory(public=False))
    page = client.get(f"/seasons/{season.slug}/chronicle/").text
    assert "{url} [Öath] &amp; &lt;Sons&gt; 1</a>" in page
    assert "<Sons>" not in page
    assert "Gone 1 (Gone)" in page
    assert "/teams/gone/" not in page


def test_every_round_of_a_simulated_season_has_a_chapter_that_links_each_game(db, client):
    season = create_demo(slug="all", teams=4, first=timezone.now(), interval=timedelta(0), seed=1)
    played = list(resolve_all_due())
    page = client.get(f"/seasons/{season.slug}/chronicle/")
    assert [chapter.number for chapter in page.context["chapters"]] == [3, 2, 1]
    assert all(f'href="/fixtures/{each}/"' in page.text for each in played)
    assert not re.search(r"[{}\[\]]|None", strip_tags(page.text))


def test_a_link_to_a_round_opens_the_page_that_has_it(season, client):
    sides = teams(season, "AB")
    for number in range(1, 8):
        beat(new_round(season, number), *sides)
    for query, first in (("", 7), ("?round=1", 2), ("?round=x", 7), ("?round=99", 7), ("?page=9", 2)):
        assert client.get(f"/seasons/{season.slug}/chronicle/{query}").context["chapters"][0].number == first
