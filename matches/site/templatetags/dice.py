import re

from django import template
from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe

register = template.Library()


@register.filter
def with_dice(text: str) -> SafeString:
    """Commentary as HTML, with each "[4]" drawn as a die."""
    return mark_safe(re.sub(r"\[(\d+)\]", r'<span class="die">\1</span>', escape(text)))
