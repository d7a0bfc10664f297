from django import template
from django.utils.html import format_html

from league.models import Team

register = template.Library()


@register.simple_tag
def arms(team: Team | None, height: int = 24) -> str:
    """A team's shield, to stand beside its name. It makes no query."""
    if not team:
        return ""
    return format_html(
        '<img class="arms" src="{}" alt="" width="{}" height="{}">',
        team.arms_url,
        round(height * 5 / 6),
        height,
    )
