"""The product's settings, with the baselines' views and task."""

import os

from league.project.settings import *  # noqa: F403

ROOT_URLCONF = "tests.bench.speed.baselines"
CELERY_IMPORTS = [*CELERY_IMPORTS, "tests.bench.speed.baselines"]  # noqa: F405
if os.environ.get("BENCH_NO_MIDDLEWARE"):
    MIDDLEWARE = []
    SILENCED_SYSTEM_CHECKS = ["admin.E408", "admin.E409", "admin.E410"]
