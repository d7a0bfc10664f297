"""`verify` finds each kind of damage, names it, and changes nothing unless it is asked to mend."""

from contextlib import contextmanager
from dataclasses import replace
from io import StringIO
from unittest.mock import patch

import pytest
from django.apps import apps
from django.core.management import CommandError, call_command
from django.db import transaction
from django.db.models import F

from league.models import Cause, Entry, Experience, Injury, Knight, LedgerEntry, LogLine, Season, Team
from matches.models import Fixture, LiveMatch, MatchRecord, Result, Score, Stretch, Tally
from matches.verifying.checking import verify
from rules.registry import GAMES
from tests.club import build_club
from tests.factories import teams, unhorse


def everything():
    return [list(model._base_manager.order_by("pk").values()) for model in apps.get_models()]


def words():
    return "\n".join(each.words for each in verify().differences)


@contextmanager
def undone():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def simulated(game):
    return Result.objects.filter(fixture__round__game=game, simulated=True, standing=True).earliest("pk")


def edit(row, name, change):
    change(getattr(row, name))
    row.save()


def edit_record(game, change):
    edit(simulated(game).record, "data", change)


def one(rows):
    return rows.model.objects.filter(pk=rows.earliest("pk").pk)


def friendly(state):
    return LiveMatch.objects.get(fixture=None, state=state)


DAMAGE = {
    "Reds: gold is 9999, but": lambda: Team.objects.filter(name="Reds").update(gold=9999),
    "Reds: rating is 1, but": lambda: Team.objects.filter(name="Reds").update(rating=1),
    "Reds: Reds 1: xp is 99, but": lambda: Knight.objects.filter(name="Reds 1").update(xp_now=99),
    'Blues 2: status is "active", but the history gives "dead"': lambda: Knight.objects.filter(
        name="Blues 2"
    ).update(status="active"),
    ": gold is": lambda: one(LedgerEntry.objects.filter(gold__gt=0)).delete(),
    ": xp is": lambda: one(Experience.objects.standing()).update(xp=F("xp") + 1),
    "The injuries of Greys": lambda: Injury.objects.filter(knight__team__name="Greys").delete(),
    "score 999, but the record has": lambda: one(simulated("joust").scores.all()).update(score=999),
    "outcome draw, but the report has win": lambda: Score.objects.filter(
        result__report__isnull=False, outcome="win"
    ).update(outcome="draw"),
    "one score for each side": lambda: one(simulated("slam").scores.all()).delete(),
    "marked “unplayed”, but its result is “played”": lambda: one(Fixture.objects.all()).update(
        status="unplayed"
    ),
    "but it has no result": lambda: Result.objects.filter(pk=simulated("slam").pk).update(standing=False),
    "In voided result 1: What came of the result still counts": lambda: Cause.objects.filter(
        result__standing=False
    ).update(void=False),
    "record is missing": lambda: MatchRecord.objects.filter(result__live=True).delete(),
    "This record is damaged": lambda: edit_record("hexball", lambda data: data.pop("events")),
    "Event 3 differs": lambda: edit_record("quidditch", lambda data: data["events"].pop(2)),
    "The result differs": lambda: edit_record("battle", lambda data: data["result"].update(length=99)),
    "of revision 99": lambda: edit_record("slam", lambda data: data.update(revision=99)),
    "but the seed gives": lambda: Season.objects.update(secret="another"),
    "tallies": lambda: one(Tally.objects.all()).update(count=F("count") + 1),
    "Reds has results, and no place": lambda: Entry.objects.filter(team__name="Reds").update(
        season=Season.objects.get(slug="private")
    ),
    "The table of The Old Season": lambda: Season.objects.filter(slug="old").update(ranked_by="nonsense"),
    "parts, and": lambda: one(Stretch.objects.filter(match=friendly("playing"))).delete(),
    "(Reds v Blues): Event": lambda: edit(
        friendly("finished").stretches.last(), "events", lambda events: events[-1].update(kind="roll_off")
    ),
    "finished, and has no result": lambda: LiveMatch.objects.filter(fixture=None).update(result=None),
}


@pytest.mark.slow
@pytest.mark.both_databases
def test_each_kind_of_damage_is_found_and_named(db, subtests):
    build_club()
    before = everything()
    assert words() == ""
    assert everything() == before
    for named, damage in DAMAGE.items():
        with subtests.test(named), undone():
            damage()
            assert named in words()


@pytest.fixture
def joust(season):
    return unhorse(*teams(season, ("Reds", "Blues")), (2, 6))


@pytest.mark.parametrize(
    ("change", "named"),
    [
        (lambda data: None, ""),
        (lambda data: data["result"].update(scores=[77, 0]), "its result [77, 0]"),
        (lambda data: data["events"].pop(), "different injuries"),
        (lambda data: data["events"][0].update(kind="unheard_of"), "cannot be told"),
    ],
)
def test_a_record_of_older_rules_is_held_against_its_own_events(joust, change, named):
    edit_record("joust", change)
    with patch.dict(GAMES, joust=replace(GAMES["joust"], revision=99, play=None)):
        found = words()
    assert named in found
    assert bool(found) == bool(named)


def run(*flags):
    out = StringIO()
    try:
        call_command("verify", *flags, stdout=out)
    except CommandError as error:
        return out.getvalue(), str(error)
    return out.getvalue(), ""


def test_the_command_mends_present_values_and_tallies_only_when_asked(joust):
    def values():
        return [
            list(rows) for rows in (Knight.objects.values(), Tally.objects.values_list("attempt", "count"))
        ]

    sound, version = values(), Season.objects.get().version
    Knight.objects.update(xp_now=50, misses=3)
    Tally.objects.all().delete()
    damaged = everything()
    assert "--mend" in run()[1]
    assert everything() == damaged
    out, error = run("--mend")
    assert (values(), error) == (sound, "")
    assert "Mended: Reds: Reds 1: xp is 50" in out
    assert LogLine.objects.filter(what__startswith="Mended").count() == 3
    assert Season.objects.get().version != version


def test_what_cannot_be_worked_out_again_is_not_mended(joust):
    Score.objects.filter(outcome="win").update(score=999)
    out, error = run("--mend")
    assert "score 999" in out
    assert "Found 1 difference. Restore a backup" in error
