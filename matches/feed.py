from league.project.celery import app


@app.task
def announce_tables() -> None:
    pass
