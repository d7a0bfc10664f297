from typing import Any

from django import template

from league.ledger.conflicts import open_conflicts
from league.models import Team
from league.models.users import is_organiser
from matches.corrections.mending import mends_of

register = template.Library()


@register.inclusion_tag("admin/conflicts.html", takes_context=True)
def conflicts(context: dict[str, Any], team: Team) -> dict[str, Any]:
    """A team's conflicts. An organiser has each with its button."""
    request = context["request"]
    if is_organiser(request.user):
        return {"team": team, "mends": mends_of(team), "back": request.path}
    return {"conflicts": open_conflicts(team)}
