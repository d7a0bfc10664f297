"""What is sent to a post-battle sequence. Each body may say no more than the admin's form can."""

from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers
from rest_framework.exceptions import ValidationError

from api.campaign.base import Json, Name, names, whole
from api.writing.bodies import Body
from league.campaign.deals import FreeEntry, Hiring
from league.ledger.snapshots import as_submitted
from league.models import Knight, KnightStatus, Team
from matches.post_battle.chosen import LET_GO, PAY, upkeep_tasks
from matches.post_battle.injuries import injury_tasks
from matches.post_battle.questions import Question
from matches.post_battle.reading import MOST_FOUND, MOST_XP, gaining_groups, read_choice, reported_xp
from matches.post_battle.scene import Scene
from matches.post_battle.totals import Totals, possible_harms, rewards_open, untouched
from rules.campaign.income import WYRDSTONE
from rules.engine.prompts import Choice
from rules.errors import RosterError
from rules.knights import Role
from rules.profiles import CHARACTERISTICS, HIGHEST, plays_as
from rules.roster_json import LARGEST_AMOUNT, LARGEST_FIGURE, MOST_ITEMS, MOST_MODELS

# An option or an injury may hold a knight's name.
LONGEST_CHOICE = 400
LONGEST_KEY = 80


class StepAnswerBody(Body):
    """With none of `dice`, `total` and `choice`, the server rolls every die up to the next choice."""

    key = serializers.CharField(max_length=LONGEST_KEY, help_text="The question's.")
    answered = whole(
        0, LARGEST_FIGURE, required=True, help_text="The question's, so that none is done twice."
    )
    dice = serializers.ListField(
        child=serializers.IntegerField(min_value=1, max_value=100),
        max_length=MOST_ITEMS,
        required=False,
        help_text="What each of your own dice shows.",
    )
    total = whole(2, 12, help_text="Of your own 2D6, where the question's dice are `summed`.")
    choice = serializers.CharField(
        max_length=LONGEST_CHOICE, required=False, help_text="An option's `value`, or with no options a name."
    )


def given_in(body: Json, question: Question) -> Any:
    """As the prompt takes it, or None for the server to roll."""
    given = [name for name in ("dice", "total", "choice") if name in body]
    if isinstance(question.prompt, Choice):
        if given != ["choice"]:
            raise ValidationError({"choice": ["This needs your choice, and no dice."]})
        return read_choice(question, body["choice"])
    if given not in ([], ["dice"], ["total"] if question.summed else []):
        ways = "`dice`, or `total`," if question.summed else "`dice`,"
        raise ValidationError(f"This is a roll. Give {ways} or nothing for the server to roll.")
    return body[given[0]] if given else None


class StepTakeBackBody(Body):
    key = serializers.CharField(max_length=LONGEST_KEY, help_text="Of a step that is done, or of a question.")
    reason = serializers.CharField(max_length=200, required=False, help_text="An organiser must give one.")


class ValueChangesBody(Body):
    def get_fields(self) -> Json:
        return {name: whole(-1, 1) for name in CHARACTERISTICS}


class FreeEntryBody(Body):
    """Whatever the tables do not cover. A negative amount is taken away."""

    reason = serializers.CharField(max_length=150)
    gold = whole(-LARGEST_AMOUNT, LARGEST_AMOUNT)
    shards = whole(-LARGEST_AMOUNT, LARGEST_AMOUNT)
    items = names(help_text="They go to the knight, or without one to the stash.")
    knight = whole(1, LARGEST_FIGURE, help_text="The roster number of the one whom the rest befalls.")
    xp = whole(-MOST_XP, MOST_XP)
    changes = ValueChangesBody(required=False)
    skill = Name(required=False, help_text="A skill or a spell that he learns.")
    misses = whole(-9, 9, help_text="Games to miss.")
    fate = serializers.ChoiceField((KnightStatus.LEFT.value, KnightStatus.DEAD.value), required=False)


def entry_of(body: Json, team: Team) -> FreeEntry:
    knight = team.knights.filter(number=body["knight"]).first() if "knight" in body else None
    if "knight" in body and knight is None:
        raise ValidationError(f"{team} has no knight {body['knight']}.")
    changes = {name: by for name, by in body.get("changes", {}).items() if by}
    given: Json = body | {"knight": knight, "changes": changes}
    return FreeEntry(**given)


@extend_schema_field({"oneOf": [{"type": "integer"}, {"type": "string"}]})
class ProfileValue(serializers.Field[Any, Any, Any, Any]):
    default_error_messages = {"invalid": f"Give a number from 0 to {HIGHEST}, or a roll such as 2D6."}

    def to_internal_value(self, data: Any) -> str:
        text = str(data).strip()
        try:
            plays_as(text)
        except RosterError:
            self.fail("invalid")
        if type(data) not in (int, str) or len(text) > 8:
            self.fail("invalid")
        return text


class RecruitBody(Body):
    """A recruit who is on no list, as a row of a roster file has him."""

    name = Name()
    type = Name(required=False, allow_blank=True)
    role = serializers.ChoiceField([each.value for each in Role], required=False)
    count = whole(1, MOST_MODELS)
    cost = whole(0, LARGEST_FIGURE, required=True, help_text="For each model, with his equipment.")
    xp = whole(0, LARGEST_FIGURE, help_text="A henchman's comes out of the roll for veterans.")
    equipment = names()
    skills = names()
    race = Name(required=False, allow_blank=True)
    large = serializers.BooleanField(required=False)
    rating = whole(0, LARGEST_FIGURE)
    upkeep = whole(0, LARGEST_FIGURE)
    named_character = serializers.BooleanField(required=False)

    def get_fields(self) -> Json:
        return super().get_fields() | {name: ProfileValue(source=name.lower()) for name in CHARACTERISTICS}

    def validate(self, data: Json) -> Json:
        for name in ("rating", "upkeep", "named_character"):
            if data.get(name) and data.get("role") != Role.HIRED_SWORD:
                raise ValidationError({name: ["This is for hired swords only."]})
        return data


def hiring_of(body: Json) -> Hiring:
    row = Knight(**body)
    return Hiring(as_submitted(row), row.count)


class KnightTotalsBody(Body):
    knight = whole(1, LARGEST_FIGURE, required=True, help_text="A roster number.")
    injuries = names(LONGEST_CHOICE, min_length=1, help_text="From the `injuries` of his question.")
    xp = whole(0, MOST_XP, help_text="All that he gained. It is for every model of his group.")
    advances = names(help_text="Values or skills, in order. For a group, `hero` promotes one model.")
    upkeep = serializers.ChoiceField((PAY, LET_GO), required=False)


class TotalsBody(Body):
    """Whatever is left out stays open. A total cannot replace dice that have been thrown."""

    knights = serializers.ListField(child=KnightTotalsBody(), max_length=MOST_MODELS, required=False)
    on_paper = names(LONGEST_KEY, help_text="The keys of loot or a place that these totals count already.")
    found = whole(0, MOST_FOUND, help_text="Shards, from exploration.")
    sold = whole(0, len(WYRDSTONE), help_text="Shards, at the table's price.")
    entry = FreeEntryBody(required=False)
    finish = serializers.BooleanField(required=False)


def totals_of(body: Json, scene: Scene, side: int) -> Totals:
    rows = body.get("knights", [])
    groups = {number: group for group in gaining_groups(scene, side) for number in group}
    _check_knights(rows, groups, scene, side)
    rewards = [task.step.key for task in rewards_open(scene, side)]
    if not set(body.get("on_paper", ())) <= set(rewards):
        raise ValidationError(
            {"on_paper": [f"What is open and unrolled is: {', '.join(rewards) or 'nothing'}."]}
        )

    def by_number(name: str) -> dict[int, Any]:
        return {row["knight"]: row[name] for row in rows if name in row}

    xp: dict[int, int] = {}
    for named, gain in by_number("xp").items():
        if xp.get(named, gain) != gain:
            raise ValidationError({"knights": ["The models of a group gain the same XP."]})
        xp |= dict.fromkeys(groups[named], gain)
    return Totals(
        injuries=by_number("injuries"),
        xp=xp,
        advances=by_number("advances"),
        upkeep=by_number("upkeep"),
        **{name: body[name] for name in ("on_paper", "found", "sold", "finish") if name in body},
        entry=entry_of(body["entry"], scene.teams[side]) if "entry" in body else None,
    )


def _check_knights(rows: list[Json], groups: dict[int, list[int]], scene: Scene, side: int) -> None:
    if len({row["knight"] for row in rows}) < len(rows):
        raise ValidationError({"knights": ["A knight is named twice."]})
    casualties = {task.step.number: task for task in untouched(injury_tasks(scene, side))}
    open_to = {
        "injuries": set(casualties),
        "xp": set(groups) & set(reported_xp(scene, side)),
        "advances": set(groups),
        "upkeep": {task.step.number for task in upkeep_tasks(scene, side)},
    }
    for at, row in enumerate(rows):
        number = row["knight"]
        if shut := [name for name, numbers in open_to.items() if name in row and number not in numbers]:
            raise ValidationError(
                {f"knights.{at}.{shut[0]}": [f"No such total is open for number {number}."]}
            )
        if "injuries" in row and not set(row["injuries"]) <= set(harms := possible_harms(casualties[number])):
            raise ValidationError({f"knights.{at}.injuries": [f"Give any of: {'; '.join(harms)}."]})
