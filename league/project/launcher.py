"""The `tiltyard` command."""

import atexit
import gc
import io
import os
import sys

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line

from league.project import VERSION
from league.project.overview import overview


def collect_garbage_seldom() -> None:
    """Django makes many objects and few cycles. By default, looking for them takes a fifth of the time."""
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)


def main() -> None:
    collect_garbage_seldom()
    # Not setdefault: a value left by another Django project would run these commands on its database.
    os.environ["DJANGO_SETTINGS_MODULE"] = "league.project.settings"
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace", line_buffering=True)
    if sys.argv[1:] in (["--version"], ["version"]):
        print(VERSION)
        return
    try:
        __import__(os.environ["DJANGO_SETTINGS_MODULE"])
        if sys.argv[1:] in ([], ["help"], ["--help"], ["-h"]):
            print(overview(os.path.basename(sys.argv[0])))
        else:
            execute_from_command_line(sys.argv)
    except ImproperlyConfigured as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit(130)
    except BrokenPipeError:
        # The reader, such as `head`, has all it wants. Python would fail again in flushing at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
