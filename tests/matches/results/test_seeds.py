"""Dice that can be checked: a hash beforehand, the seed afterwards, and nothing else at any time."""

import hashlib
import json
from datetime import timedelta

import pytest
from django.core.management import CommandError, call_command

from matches.models import MatchRecord
from matches.reports.answering import withdraw_report
from matches.results.voiding import void_result
from matches.schedule.rescheduling import move_fixture
from tests.battles import report, side
from tests.factories import approved, fixture, reread, resolve_fixture, teams


@pytest.fixture
def joust(season):
    return fixture(*teams(season, "AB"))


@pytest.fixture
def saved(joust, tmp_path):
    """A played joust, and its record in a file."""
    resolve_fixture(fixture_id=joust.pk)
    path = tmp_path / "record.json"
    path.write_text(json.dumps(MatchRecord.objects.get().data))
    return reread(joust), path


def test_the_seed_is_shown_once_played_and_has_the_hash_that_was_promised(joust):
    before = reread(joust)
    assert before.revealed_seed is None
    resolve_fixture(fixture_id=joust.pk)
    assert hashlib.sha256(reread(joust).revealed_seed.encode()).hexdigest() == before.seed_hash


def test_a_voided_fixture_has_a_new_hash_and_hides_its_seed_again(saved, organiser):
    played, _ = saved
    void_result(fixture=played, by=organiser, reason="Wrong rosters")
    again = reread(played)
    assert again.revealed_seed is None
    assert again.seed_hash != played.seed_hash


def test_moving_a_fixture_keeps_its_hash(season, organiser):
    later = fixture(*teams(season, "AB"), due=timedelta(days=1))
    promised = later.seed_hash
    move_fixture(fixture=later, starts_at=later.due_at + timedelta(days=3), deadline=None, by=organiser)
    assert reread(later).seed_hash == promised


def test_a_report_that_can_be_withdrawn_gives_no_seed_away(season, owner, rival):
    sides = approved(season, "A", coach=owner), approved(season, "B", coach=rival)
    battle = fixture(*sides, game="battle")
    told = report(battle, side("win", fielded=[1]), side("", fielded=[1]), by=owner)
    assert reread(battle).revealed_seed is None
    withdraw_report(report=told, by=owner)
    assert reread(battle).seed_hash == battle.seed_hash


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_check_dice_passes_a_true_record(saved, capsys, encoding):
    played, path = saved
    path.write_text(path.read_text(), encoding)
    call_command("check_dice", path, seed=played.revealed_seed, hash=played.seed_hash.upper())
    rolls = sum(answer["by"] == "dice" for answer in MatchRecord.objects.get().data["answers"])
    assert f"every one of {rolls} rolls" in capsys.readouterr().out


def test_check_dice_names_a_roll_that_was_changed(saved):
    played, path = saved
    record = json.loads(path.read_text())
    number, last = [each for each in enumerate(record["answers"], 1) if each[1]["by"] == "dice"][-1]
    last["value"][0] = last["value"][0] % 6 + 1
    path.write_text(json.dumps(record))
    with pytest.raises(CommandError, match=f"Answer {number}, to"):
        call_command("check_dice", path, seed=played.revealed_seed)


def test_check_dice_passes_over_no_roll_in_silence(saved, capsys):
    played, path = saved
    record = json.loads(path.read_text())
    first, *_, last = [each for each in record["answers"] if each["by"] == "dice"]
    last["by"] = "person"
    path.write_text(json.dumps(record))
    call_command("check_dice", path, seed=played.revealed_seed)
    assert "Not checked: 1 roll " in capsys.readouterr().out
    first["by"] = "Dice"
    path.write_text(json.dumps(record))
    with pytest.raises(CommandError, match="damaged: answer 1 is by 'Dice'"):
        call_command("check_dice", path, seed=played.revealed_seed)


def test_check_dice_refuses_another_seed_than_the_promised_one(saved):
    played, path = saved
    with pytest.raises(CommandError, match="not the seed that was promised"):
        call_command("check_dice", path, seed="another", hash=played.seed_hash)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "is not JSON"),
        ("[]", "damaged"),
        ('{"format": 1}', "has no 'game'"),
        ('{"format": "1"}', "format '1'"),
        (None, "be read"),
    ],
)
def test_check_dice_says_what_is_wrong_with_a_file(tmp_path, text, cause):
    path = tmp_path / "record.json"
    if text is not None:
        path.write_text(text)
    with pytest.raises(CommandError, match=cause):
        call_command("check_dice", path, seed="any")
