"""The product's settings, as some environment would make them."""

import os
import runpy
from unittest.mock import patch

from league import project


def settings_with(**variables):
    with patch.dict(os.environ, variables):
        return runpy.run_path(os.path.join(project.__path__[0], "settings.py"))


def configure(settings, **variables):
    """Change those of pytest-django's `settings` that the variables change."""
    usual = settings_with()
    for name, value in settings_with(**variables).items():
        # UNFOLD holds a lazy address, which equals nothing.
        if name.isupper() and name != "UNFOLD" and value != usual.get(name):
            setattr(settings, name, value)
