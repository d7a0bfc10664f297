from django import template

from matches.models import Fixture

register = template.Library()


@register.simple_tag
def fixture_odds(fixture: Fixture) -> str:
    """The chances in a coming fixture, or nothing while there are none."""
    return ""
