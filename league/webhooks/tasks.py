from league.feed import number_events
from league.project.celery import app
from league.webhooks.sending import prune, send_in_background


@app.task
def deliver() -> None:
    number_events()
    prune()
    send_in_background()
