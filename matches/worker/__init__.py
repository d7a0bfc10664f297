"""What the Celery worker does: playing due fixtures, timed jobs, and showing that it is alive."""
