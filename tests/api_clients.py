"""A coach's program."""

from django.test import Client

from league.accounts.tokens.issuing import issue_coach_token


class Bot:
    def __init__(self, user):
        self.secret = issue_coach_token(user=user, name=f"Bot {user.tokens.count()}")
        self.client = Client(enforce_csrf_checks=True, headers={"Authorization": f"Bearer {self.secret}"})

    def get(self, route):
        return self.client.get(f"/api/v1/{route}")

    def post(self, route, body=None, *, key=None, method="post", seen=None):
        headers = {"Idempotency-Key": key} if key else {}
        headers |= {"If-Match": seen} if seen else {}
        send = getattr(self.client, method)
        return send(f"/api/v1/{route}", "" if body is None else body, "application/json", headers=headers)


def roster(name, *knights):
    values = {"M": 4, "WS": 3, "BS": 3, "S": 3, "T": 3, "W": 1, "I": 3, "A": 1, "Ld": 7}
    return {
        "name": name,
        "knights": [{"name": each, **values} for each in knights or ("Anna", "Bern", "Curt")],
    }
