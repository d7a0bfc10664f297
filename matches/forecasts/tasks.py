import time

from django.conf import settings

from league.project.celery import app
from matches.forecasts.slices import Slice
from matches.forecasts.working import forecast_slice

# Together they end before beat sends the next, so that chains of them do not pile up.
SLICES_A_BEAT = 5


@app.task
def forecast(slices: int = SLICES_A_BEAT) -> None:
    """One slice. The next goes to the back of the queue, behind any other work."""
    beside_the_web_server = not settings.REDIS_URL
    if forecast_slice(time=Slice(rest=time.sleep if beside_the_web_server else None)) and slices > 1:
        forecast.apply_async((slices - 1,), expires=settings.SWEEP_SECONDS)
