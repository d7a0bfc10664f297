from django import template
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.timesince import timesince

from matches.forecasts import serving
from matches.models import Fixture

register = template.Library()


@register.simple_tag
def fixture_odds(fixture: Fixture) -> str:
    """The chances in a coming fixture, or nothing while there are none."""
    latest = serving.fixture_odds(fixture)
    return render_to_string("site/fixture_odds.html", {"row": latest[0], "age": latest[1]}) if latest else ""


@register.filter
def percent(chance: float) -> str:
    """Rounding never makes a certainty."""
    whole = round(chance * 100)
    if whole in (0, 100) and 0 < chance < 1:
        return ">99%" if whole else "<1%"
    return f"{whole}%"


@register.filter
def ago(age: serving.Age) -> str:
    if age.seconds < 60:
        return "less than a minute ago"
    return f"{timesince(age.computed_at, timezone.now(), depth=1)} ago"
