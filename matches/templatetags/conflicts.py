from typing import Any

from django import template

from league.models import Team
from league.models.users import is_organiser
from matches.corrections.mending import mends_of

register = template.Library()


@register.inclusion_tag("admin/conflicts.html", takes_context=True)
def conflicts(context: dict[str, Any], team: Team) -> dict[str, Any]:
    """A team's conflicts. An organiser has each with its button."""
    request = context["request"]
    mends = mends_of(team) if is_organiser(request.user) else []
    return {"team": team, "mends": mends, "back": request.path}
