from django.db import models


class Backups(models.Model):
    """One row, by which workers agree on who makes the next backup. The backups themselves are files."""

    # The last night that has had its backup.
    night = models.DateField()
    # An organiser wants one now.
    asked = models.BooleanField(default=False)
    busy_until = models.DateTimeField(null=True)
    # Why the last try failed, and when the next is.
    error = models.TextField(blank=True)
    retry_at = models.DateTimeField(null=True)

    class Meta:
        verbose_name = verbose_name_plural = "backups"

    def __str__(self) -> str:
        return "Backups"
