from datetime import datetime

from django import template
from django.utils.dateformat import format as format_date
from django.utils.html import format_html

from league.models import Season

register = template.Library()

# site/times.js has the same forms.
FORMS = {"moment": "D j M Y, H:i T", "day": "j M Y"}


@register.simple_tag
def when(moment: datetime | None, season: Season, form: str = "moment") -> str:
    """In the season's time zone, until the page's script puts it in the viewer's."""
    if not moment:
        return ""
    local = moment.astimezone(season.zone)
    stamp, words = local.isoformat(timespec="seconds"), format_date(local, FORMS[form])
    return format_html('<time datetime="{}" data-form="{}">{}</time>', stamp, form, words)
