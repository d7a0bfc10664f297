from league.project.celery import app


@app.task
def forecast() -> None:
    pass
