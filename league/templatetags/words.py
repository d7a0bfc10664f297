"""Built into every template: `{{ "Teams"|worded }}`, and `{% played as games %}`."""

from django import template

from league.words import played, worded

register = template.Library()
register.filter(worded, is_safe=True)
register.simple_tag(played)
