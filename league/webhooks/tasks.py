from league.project.celery import app


@app.task
def deliver() -> None:
    pass
