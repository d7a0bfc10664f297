"""The public pages' tags and filters: links to teams and knights, times, dice and odds."""

import re
from datetime import datetime

from django import template
from django.template import RequestContext
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone
from django.utils.dateformat import format as format_date
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.timesince import timesince

from league.models import Knight, Season, Team
from matches.forecasts import serving
from matches.models import Fixture
from matches.schedule.playoffs import champions

register = template.Library()
register.filter(champions)

# site/times.js has the same forms.
FORMS = {"moment": "D j M Y, H:i T", "day": "j M Y"}


def _is_shown(context: RequestContext, team_id: int) -> bool:
    """A team of a public season may have gone on to a private one, and taken its pages with it."""
    kept = vars(context.request)
    if "teams_shown" not in kept:
        kept["teams_shown"] = set(Team.objects.visible_to(context.request.user).values_list("pk", flat=True))
    return team_id in kept["teams_shown"]


def _link(context: RequestContext, team_id: int, url: str, name: str) -> str:
    return format_html('<a href="{}">{}</a>' if _is_shown(context, team_id) else "{1}", url, name)


@register.simple_tag(takes_context=True)
def team_address(context: RequestContext, team: Team | None) -> str:
    """For a link that is more than a name. It is "" if the viewer may not follow it."""
    return reverse("team", args=[team.slug]) if team and _is_shown(context, team.pk) else ""


@register.simple_tag(takes_context=True)
def team_link(context: RequestContext, team: Team) -> str:
    return _link(context, team.pk, reverse("team", args=[team.slug]), team.name)


@register.simple_tag(takes_context=True)
def knight_link(context: RequestContext, knight: Knight) -> str:
    return _link(context, knight.team_id, reverse("knight", args=[knight.pk]), knight.label)


@register.simple_tag
def when(moment: datetime | None, season: Season, form: str = "moment") -> str:
    """In the season's time zone, until the page's script puts it in the viewer's."""
    if not moment:
        return ""
    local = moment.astimezone(season.zone)
    stamp, words = local.isoformat(timespec="seconds"), format_date(local, FORMS[form])
    return format_html('<time datetime="{}" data-form="{}">{}</time>', stamp, form, words)


@register.filter
def with_dice(text: str) -> SafeString:
    """Commentary as HTML, with each "[4]" drawn as a die."""
    return mark_safe(re.sub(r"\[(\d+)\]", r'<span class="die">\1</span>', escape(text)))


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
