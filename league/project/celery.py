"""The Celery app."""

import os
from functools import partial
from typing import Any

from celery import Celery, Task, signals
from django.db import close_old_connections

from league.project.beat import StandIn
from league.project.outages import bearing_outages
from league.project.time_limits import unless_resting


class PatientTask(Task):  # type: ignore[type-arg]
    # Whether it is left out for a while after it has been stuck.
    rests = True

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        work = partial(self.run, *args, **kwargs)
        if self.request.called_directly:
            return work()
        with bearing_outages():
            return unless_resting(self.name, work) if self.rests else work()


os.environ.setdefault("DJANGO_SETTINGS_MODULE", "league.project.settings")
# The checks are of our own code, and would load every view at each start.
os.environ.setdefault("CELERY_SKIP_CHECKS", "1")
app: "Celery[Any]" = Celery("tiltyard", task_cls=PatientTask)
app.steps["consumer"].add(StandIn)
app.config_from_object("django.conf:settings", namespace="CELERY")


@signals.task_prerun.connect
def check_connection(sender: Any, **kwargs: Any) -> None:
    """As before a request: a connection that is kept is replaced if it is old, or no longer answers."""
    if not sender.request.is_eager:
        close_old_connections()
