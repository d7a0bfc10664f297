import time

from django.conf import settings

from league.project.celery import app
from matches.forecasts.computing import forecast_step
from matches.forecasts.trials import trials_step

STEP_SECONDS, PAUSE_SECONDS = 0.8, 0.01
# Together they end before beat sends the next, so that chains of them do not pile up.
STEPS_A_BEAT = 3


class StepTimer:
    """With `pauses`, it sleeps for as long as it has worked, a little at a time.

    A thread that computes without pause holds the interpreter's lock, and a web thread beside it then
    waits for the lock again after every row that it reads.
    """

    def __init__(self, *, pauses: bool) -> None:
        self.pauses = pauses
        self.ends, self.woke = 0.0, time.monotonic()

    def is_up(self) -> bool:
        # It starts at the first look, since reading a large season would else leave no time for its games.
        self.ends = self.ends or time.monotonic() + STEP_SECONDS
        if self.pauses and (worked := time.monotonic() - self.woke) >= PAUSE_SECONDS:
            time.sleep(min(worked, STEP_SECONDS))
            self.woke = time.monotonic()
        return time.monotonic() >= self.ends


@app.task
def forecast(steps: int = STEPS_A_BEAT) -> None:
    """One step. The next goes to the back of the queue, behind any other work."""
    beside_the_web_server = not settings.REDIS_URL
    time_is_up = StepTimer(pauses=beside_the_web_server).is_up
    if (trials_step(time_is_up) or forecast_step(time_is_up)) and steps > 1:
        forecast.apply_async((steps - 1,), expires=settings.SWEEP_SECONDS)
