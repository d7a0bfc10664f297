from league.notify.feed import number_events
from league.notify.webhooks.sending import prune, send_in_background
from league.project.celery import app


@app.task
def deliver() -> None:
    number_events()
    prune()
    send_in_background()
