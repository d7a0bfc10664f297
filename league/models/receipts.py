from django.db import models


class Receipt(models.Model):
    """A form that has been acted on, and the page that its sender was taken to."""

    digest = models.CharField(max_length=64, unique=True)
    location = models.TextField()
    at = models.DateTimeField(auto_now_add=True, db_index=True)

    def __str__(self) -> str:
        return self.digest
