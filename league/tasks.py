from league.backups.nightly import back_up_in_background
from league.mail.sending import send_in_background
from league.project.celery import app


@app.task
def send_mail() -> None:
    send_in_background()


@app.task
def back_up() -> None:
    back_up_in_background()
