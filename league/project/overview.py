"""What `tiltyard help` prints."""

import django
from django.core.management import get_commands, load_command_class

OWN_APPS = ("league", "matches")
BORROWED = ("changepassword", "check", "migrate")


def overview(program: str) -> str:
    django.setup()
    commands = {name: app for name, app in get_commands().items() if app in OWN_APPS or name in BORROWED}
    lines = [f"  {name:<16}{load_command_class(app, name).help}" for name, app in sorted(commands.items())]
    more = f"`{program} help COMMAND` tells more of one. `{program} help --commands` also lists Django's."
    return "\n".join([f"Usage: {program} COMMAND", "", *lines, "", more])
