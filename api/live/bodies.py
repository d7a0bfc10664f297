"""What is sent to a live match."""

from typing import Any

from rest_framework import serializers

from api.writing.bodies import Body
from matches.live.challenges import LIVE_GAMES, MOST_SIDES

LONGEST_REASON = 500


def _slugs(**kwargs: Any) -> serializers.ListField:
    return serializers.ListField(
        child=serializers.SlugField(), max_length=MOST_SIDES, required=False, **kwargs
    )


class ChallengeBody(Body):
    """Give a `fixture`, or else a `game` and its `teams`."""

    fixture = serializers.IntegerField(min_value=1, max_value=2**31 - 1, required=False)
    game = serializers.ChoiceField(list(LIVE_GAMES), required=False)
    teams = _slugs(min_length=2, help_text="Slugs, in the order of the sides.")
    friendly = serializers.BooleanField(
        required=False, help_text="True unless given. If not, it is open play."
    )
    options = serializers.DictField(required=False, help_text="Of a friendly.")
    bots = _slugs(help_text="In a friendly, the teams that the bot plays. It plays NPC teams anyway.")
    at_table = serializers.BooleanField(default=False, help_text="With real dice, and you as scorekeeper.")

    def validate(self, data: dict[str, Any]) -> dict[str, Any]:
        if "fixture" in data:
            if extra := sorted(data.keys() - {"fixture", "at_table"}):
                raise serializers.ValidationError({extra[0]: ["A fixture settles this already."]})
        elif not {"game", "teams"} <= data.keys():
            raise serializers.ValidationError("Give a fixture, or else a game and its teams.")
        elif not data.get("friendly", True) and (extra := sorted(data.keys() & {"options", "bots"})):
            raise serializers.ValidationError({extra[0]: ["That is only for a friendly."]})
        return data


class ReadyBody(Body):
    ready = serializers.BooleanField(default=True)
    judge = serializers.CharField(
        required=False,
        allow_blank=True,
        max_length=400,
        help_text="The judge whom you accept, or empty for none. Leave it out to accept any.",
    )


class JudgeBody(Body):
    judging = serializers.BooleanField(default=True, help_text="False steps down, or sends the judge away.")


class BeginBody(Body):
    prompt = serializers.CharField(max_length=40, help_text="The prompt's `id`.")


class AnswerBody(BeginBody):
    answer = serializers.JSONField(allow_null=True)


class HandOverBody(Body):
    handed = serializers.ListField(
        child=serializers.CharField(max_length=80),
        max_length=100,
        help_text="Every `key` of `you.hand_overs` that is the bot's from now on.",
    )
    team = serializers.SlugField(required=False, help_text="Needed if you play, or keep score for, several.")


class TakeBackBody(Body):
    entry = serializers.CharField(max_length=40, help_text="The `id` of `you.last_entry`.")


class CallOffBody(Body):
    reason = serializers.CharField(max_length=LONGEST_REASON, allow_blank=True, default="")


class SignatureBody(CallOffBody):
    epoch = serializers.IntegerField(min_value=0, help_text="The match's, as you saw its result.")
    agrees = serializers.BooleanField(default=True)
