"""Coats of arms: what a name gives, what a code draws, and who may choose."""

import json
from hashlib import sha256
from itertools import product
from pathlib import Path
from xml.etree import ElementTree

import pytest
from django.utils.html import escape

from league.admin.base import admin_url
from league.heraldry.charges import CHARGES
from league.heraldry.coats import compose, read_code
from league.heraldry.drawing import draw
from league.heraldry.naming import CANTING, TINTS, coat_for
from league.heraldry.parts import DIVISIONS, ORDINARIES, TINCTURES
from league.models import LogLine, Team
from tests.factories import approved, draft

# By code, the start of its picture's SHA-256. Add a line for a new part, and never change one.
PINNED = json.loads((Path(__file__).parent / "arms.json").read_text())
HERON = {"field": "azure", "ordinary": "chief", "ordinary_tincture": "or"}
HERON |= {"charge": "heron", "charge_tincture": "argent"}


def digest(text):
    return sha256(text.encode()).hexdigest()[:12]


def stored(team):
    return Team.objects.get(pk=team.pk).arms


def test_a_stored_code_draws_the_same_picture_for_ever():
    assert {code: digest(draw(read_code(code))) for code in PINNED} == PINNED


def test_every_part_is_pinned_under_a_word_of_its_own():
    parts = [*TINCTURES, *DIVISIONS, *ORDINARIES, *CHARGES, "three"]
    assert sorted(parts) == sorted({word for code in PINNED for word in code.split("-")})


@pytest.mark.parametrize(
    ("name", "blazon"),
    [
        ("The Brass Herons", "Per fess azure and purpure, a heron and two flaunches Or"),
        ("  the  BRASS herons", "Per fess azure and purpure, a heron and two flaunches Or"),
        ("Black Foxes", "Argent, a wolf's head sable and a base wavy purpure"),
        ("Чёрные Вороны", "Gyronny vert and tenné, a skull argent and two flaunches Or"),
        ("=1+1", "Or, a tower within a bordure purpure"),
    ],
)
def test_a_name_gives_arms_that_play_on_its_words(name, blazon):
    assert coat_for(name).blazon == blazon


def test_names_keep_their_arms_for_ever_and_seldom_share_them():
    plain = [coat_for(f"Team {number}").code for number in range(1000)]
    words = " ".join([*CANTING.values(), *TINTS.values()]).replace("*", "ish").split()
    canting = [coat_for(f"The {word}").code for word in words]
    assert (len(set(plain)), digest(" ".join(plain + canting))) == (998, "df4a92cd1c2d")


def test_every_layout_reads_back_from_its_code_and_is_sound_svg():
    for division, second, ordinary, three, charge in product(
        ("", *DIVISIONS), ("vert", "or"), ("", *ORDINARIES), (False, True), ("", "rat")
    ):
        coat = compose("gules", division, second, ordinary, "argent", three, charge, "or")
        assert read_code(coat.code) == coat
        assert ElementTree.fromstring(draw(coat))[0].text == coat.blazon
    longest = [max(words, key=len) for words in (TINCTURES, DIVISIONS, ORDINARIES, CHARGES)]
    assert len("-".join([*longest, *[longest[0]] * 3])) <= Team._meta.get_field("arms").max_length


def test_a_picture_is_served_without_the_database_and_kept_by_browsers(client):
    response = client.get("/arms/azure-chief-or-heron-argent.svg")
    assert response["Content-Type"].startswith("image/svg+xml")
    assert "immutable" in response["Cache-Control"]
    assert "<title>Azure, a heron argent and a chief Or</title>" in response.text


@pytest.mark.parametrize(
    "code", ["pink", "or-rat-argent", "or-perpale-or", "or-three", "or-", "or-rat-sable-x"]
)
def test_a_code_that_is_not_a_coats_own_has_no_picture(db, client, code):
    assert client.get(f"/arms/{code}.svg").status_code == 404


def test_chosen_arms_outlast_a_new_name_until_the_coach_gives_them_up(season, owner, signed_in):
    team, coach = approved(season, "A", coach=owner), signed_in(owner)
    assert admin_url(team, "arms") in coach.get(admin_url(team)).text
    assert coach.post(admin_url(team, "arms"), HERON).status_code == 302
    assert LogLine.objects.first().what == "A chose its arms: Azure, a heron argent and a chief Or"
    Team.objects.update(name="Black Foxes")
    assert "/arms/azure-chief-or-heron-argent.svg" in coach.get(admin_url(team)).text
    coach.post(admin_url(team, "arms"), {**HERON, "from_name": ""})
    assert stored(team) == ""
    assert "/arms/argent-wavy-purpure-wolf-sable.svg" in coach.get(admin_url(team)).text


def test_only_its_coach_or_an_organiser_chooses_a_teams_arms(
    season, owner, rival, organiser, signed_in, client
):
    team = approved(season, "A", coach=owner)
    approved(season, "B", coach=rival)
    for page in ("arms", "arms_preview"):
        assert signed_in(rival).post(admin_url(team, page), HERON).status_code == 404
        assert client.post(admin_url(team, page), HERON).url.startswith("/admin/login/")
    assert stored(team) == ""
    signed_in(organiser).post(admin_url(team, "arms"), HERON)
    assert stored(team) == "azure-chief-or-heron-argent"


@pytest.mark.parametrize(
    ("change", "refusal"),
    [
        ({"charge_tincture": "gules"}, "forbids colour on colour. Make the charge gold or silver."),
        ({"field": "argent"}, "forbids metal on metal. Make the ordinary a colour."),
        ({"division": "paly", "second": "azure"}, "needs two different tinctures"),
        ({"charge": "<svg>"}, "Choose a charge."),
        ({"field": ""}, "Choose a tincture for the field."),
        ({"three": "\0"}, "Choose each part from those that are shown."),
    ],
)
def test_arms_that_heraldry_forbids_are_refused_with_the_reason(season, owner, signed_in, change, refusal):
    team = draft(season, "A", coach=owner)
    assert refusal in signed_in(owner).post(admin_url(team, "arms"), HERON | change).text
    assert stored(team) == ""


def test_the_preview_tells_the_blazon_or_the_problem_and_saves_nothing(season, owner, signed_in):
    team, coach = draft(season, "A", coach=owner), signed_in(owner)
    parted = HERON | {"division": "perpale", "second": "or"}
    assert coach.get(admin_url(team, "arms_preview"), parted).json() == {
        "url": "/arms/azure-perpale-or-chief-heron.svg",
        "blazon": "Per pale azure and Or, a heron and a chief counterchanged",
    }
    assert coach.get(admin_url(team, "arms_preview")).json() == {
        "problem": "Choose a tincture for the field."
    }
    assert stored(team) == ""


def test_a_team_cannot_take_the_arms_of_another_in_its_season(season, owner, signed_in):
    other = approved(season, "Sigmar's Öath & <Sons>", arms="azure-chief-or-heron-argent")
    team = approved(season, "A", coach=owner)
    page = signed_in(owner).post(admin_url(team, "arms"), HERON).text
    assert escape(f"{other} bears those arms already.") in page
    assert stored(team) == ""
