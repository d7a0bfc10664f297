from importlib.metadata import PackageNotFoundError, distribution
from typing import Any

from django.apps import AppConfig, apps
from django.core import checks

from league.words import word_models


def rules_name_is_ours(**kwargs: Any) -> list[checks.CheckMessage]:
    try:
        distribution("rules")
    except PackageNotFoundError:
        return []
    return [
        checks.Error(
            "django-rules is installed here, and its package is called `rules`, as Tiltyard's is.",
            hint="Give Tiltyard an environment of its own, with pipx, uv tool or venv.",
            id="league.E001",
        )
    ]


class LeagueConfig(AppConfig):
    name = "league"

    def ready(self) -> None:
        checks.register(rules_name_is_ours, checks.Tags.compatibility)
        word_models(apps.get_models())
