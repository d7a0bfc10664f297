"""Playing live matches through the API, as a coach's bot would."""

from datetime import timedelta

from django.test import Client
from django.utils import timezone

from league.accounts.tokens.issuing import issue_coach_token
from matches.live.challenges import LIVE_GAMES
from matches.models import LiveMatch
from matches.worker.timed_jobs import run_timed_jobs
from tests.factories import approved

GAMES = tuple(LIVE_GAMES)
LATER = timedelta(days=1)


def verse(number):
    return "\n".join(f"Line {line} of verse {number}" for line in range(8))


def side(season, name, coach=None, size=7, **fields):
    return approved(season, name, [{}] * size, coach=coach, station="gentry", max_heroes=size, **fields)


class Player:
    """With no account, a spectator."""

    def __init__(self, user=None):
        token = user and issue_coach_token(user=user, name="Bot")
        self.client = Client(headers={"Authorization": f"Bearer {token}"} if user else {})

    def challenge(self, status=201, **body):
        return self._checked(self.client.post("/api/v1/matches/new/", body, "application/json"), status)

    def read(self, match, route="", status=200, **query):
        return self._checked(self.client.get(f"/api/v1/matches/{match['id']}/{route}", query), status)

    def do(self, match, action, status=200, **body):
        reply = self.client.post(f"/api/v1/matches/{match['id']}/{action}/", body, "application/json")
        return self._checked(reply, status)

    def prompt(self, match):
        return next(iter(self.read(match)["prompts"]), None)

    def answer(self, match, answer, status=200):
        return self.do(match, "answer", status, prompt=self.prompt(match)["id"], answer=answer)

    def follow(self, match, prompt):
        """Answer as suggested."""
        answer = (prompt["suggested"] or prompt["moves"][0])["answer"]
        if "verse" in prompt["detail"]:
            self.do(match, "begin", prompt=prompt["id"])
            answer = {
                "text": verse(prompt["id"]),
                "deed": answer["deed"] if prompt["suggested"] else "invention",
            }
        return self.do(match, "answer", prompt=prompt["id"], answer=answer)

    @staticmethod
    def _checked(reply, status):
        assert reply.status_code == status, reply.text
        return reply.json()


def play_on(match, *players, most=10_000, until=lambda prompt: False):
    """Each answers as suggested, until nobody is asked. Returns the prompt that `until` stopped at."""
    replies = {}

    def prompt_of(player):
        # The reply to an answer is the match as that player now sees it.
        return next(iter(replies[player]["prompts"]), None) if player in replies else player.prompt(match)

    for _ in range(most):
        asked = next(((player, prompt) for player in players if (prompt := prompt_of(player))), None)
        if asked is None or until(asked[1]):
            return asked and asked[1]
        replies = {asked[0]: asked[0].follow(match, asked[1])}
    return None


def start(host, *guests, **body):
    match = host.challenge(**body)
    for player in (*guests, host):
        if player.read(match)["state"] == "lobby":
            player.do(match, "ready")
    return host.read(match)


def row(match):
    return LiveMatch.objects.get(pk=match["id"])


def wind(match, seconds):
    """As if so many seconds had passed."""
    held, gone = row(match), timedelta(seconds=seconds)
    for name in ("due_at", "clock_from", "begun_at", "judge_ready_at"):
        setattr(held, name, getattr(held, name) and getattr(held, name) - gone)
    held.save()
    for seat in held.seats.exclude(ready_at=None):
        seat.ready_at -= gone
        seat.save()


def run_out(match):
    wind(match, (row(match).due_at - timezone.now()).total_seconds() + 1)
    run_timed_jobs()
