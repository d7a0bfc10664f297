"""What every page of the admin has: a link to the manual, and number fields that suit a phone."""

import re

import pytest
from django import forms
from django.contrib import admin
from django.urls import URLResolver

from league.admin.forms import dress
from league.admin.help import HELP, help_address
from tests.factories import SeasonFactory
from tests.manual import Parsed, Reader

NOT_PAGES = {None, "autocomplete", "jsi18n", "search", "view_on_site"}


def route_names(patterns):
    for each in patterns:
        yield from route_names(each.url_patterns) if isinstance(each, URLResolver) else [each.name]


def test_every_page_of_the_admin_has_a_line_of_help_and_every_line_a_page():
    routes = set(route_names(admin.site.get_urls())) - NOT_PAGES
    assert sorted(route for route in routes if not help_address(route)) == []
    assert [key for key in HELP if not any(f"{route}_".startswith(f"{key}_") for route in routes)] == []


def test_every_line_of_help_leads_to_a_part_of_the_manual(client, db):
    reader = Reader(client)
    assert {key: HELP[key] for key in HELP if not reader.reaches(help_address(key))} == {}


def test_each_kind_of_page_shows_its_own_help(client, organiser, signed_in):
    assert help_address("login") in Parsed(client.get("/admin/login/").text).links
    season, client = SeasonFactory(), signed_in(organiser)
    for path, key in {
        "": "index",
        "league/team/": "league_team",
        "league/invitation/add/": "league_invitation",
        f"league/season/{season.pk}/change/": "league_season",
        f"league/season/{season.pk}/house_rules/": "league_season_house_rules",
    }.items():
        shown = re.findall(r'class="help-link" href="(.*?)"', client.get(f"/admin/{path}").text)
        assert shown == [help_address(key)], path
    assert help_address("league_season") != help_address("league_season_house_rules")


def test_the_apis_docs_lead_to_the_form_that_makes_a_token(owner, signed_in):
    client = signed_in(owner)
    (link,) = (each for each in Parsed(client.get("/api/v1/docs/").text).links if "token" in each)
    assert 'name="name"' in client.get(link).text


@pytest.mark.parametrize(
    ("field", "pad"),
    [
        (forms.IntegerField(min_value=0), ["numeric"]),
        (forms.IntegerField(min_value=5, step_size=5), ["numeric"]),
        (forms.DecimalField(min_value=0, decimal_places=1), ["decimal"]),
        (forms.FloatField(min_value=0), ["decimal"]),
        (forms.IntegerField(min_value=-1), []),
        (forms.IntegerField(), []),
    ],
)
def test_a_number_field_has_a_pad_unless_it_may_need_a_minus_sign(field, pad):
    form = forms.Form()
    form.fields["number"] = field
    assert re.findall(r'<input type="number".* inputmode="(\w+)"', str(dress(form)["number"])) == pad
