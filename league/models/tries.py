from django.db import models


class Tries(models.Model):
    """How often a name has lately been tried from one source. `name` is a digest of what was typed."""

    name = models.CharField(max_length=64)
    source = models.CharField(max_length=80)
    count = models.IntegerField(default=0)
    until = models.DateTimeField(db_index=True)

    class Meta:
        verbose_name_plural = "tries"
        constraints = (models.UniqueConstraint(fields=("name", "source"), name="one_count_a_source"),)

    def __str__(self) -> str:
        return f"{self.count} from {self.source}"
