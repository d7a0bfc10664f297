from django import template

from league.admin.help import help_address

register = template.Library()
register.filter(help_address)
