from django.db import models


class CoachToken(models.Model):
    at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return str(self.at)


class SeasonToken(models.Model):
    at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return str(self.at)


class Idempotency(models.Model):
    at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return str(self.at)
