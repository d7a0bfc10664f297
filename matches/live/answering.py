"""What people do in a match in play: answer, hand things to the bot, and take an entry back."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

from django.db.models import Q
from django.utils import timezone

from league.errors import ClashError, LeagueError, NotYoursError
from league.models import Team, User
from matches.live.endings import forget_agreement
from matches.live.engines import engine_of, events_of
from matches.live.rooms import Room
from matches.live.runner import DICE, ROLL, WHOLE_MATCH, Runner, knight_key, phase_key
from matches.live.turns import acting, move_on, play_on, timed_prompt
from matches.models import LiveMatch, MatchState, Seat, Stretch
from matches.models.live import PLAYED_OUT
from rules.engine.commentary import Cast, show_dice
from rules.engine.guide import Clock
from rules.engine.plain import JsonObject, to_json
from rules.engine.prompts import Choice, Roll
from rules.engine.setup import Setup
from rules.errors import IllegalAnswerError, RecordError


def _open_prompt(room: Room, prompt: str, by: User) -> JsonObject:
    asked: JsonObject | None = next((each for each in room.match.waiting if each["id"] == prompt), None)
    if asked is None:
        raise ClashError("That prompt is not open: it has been answered, or the match has moved on.")
    if not room.may_answer(by, asked):
        whose = "the judge" if asked["judged"] else "the scorekeeper" if room.match.at_table else ""
        raise NotYoursError(f"That is for {whose} to answer." if whose else "It is not your turn.")
    return asked


def _engine_prompt(runner: Runner, asked: JsonObject) -> Roll | Choice:
    for prompt in runner.game.waiting:
        if (runner.prompt_id(prompt), prompt.question) == (asked["id"], asked["question"]):
            return prompt
    raise RecordError(f"The rules no longer ask “{asked['question']}” there.")


def answer(*, match: LiveMatch, prompt: str, value: Any, by: User, at: datetime | None = None) -> None:
    """`value` is a legal answer, or "roll" for a prompt of chance.

    `at` is when it came in, so that a wait for the database is not on a poet's clock.
    """
    now = at or timezone.now()
    with acting(match, by, MatchState.PLAYING) as room:
        asked = _open_prompt(room, prompt, by)
        with engine_of(room.match) as engine:
            runner = Runner(room, engine)
            entry = _give(runner, asked, value, now)
            move_on(runner, by, entry)


def _give(runner: Runner, asked: JsonObject, value: Any, now: datetime) -> str:
    """Returns the entry in words, at the table, where it may be taken back."""
    prompt, at_table = _engine_prompt(runner, asked), runner.match.at_table
    if asked["chance"] and value == ROLL:
        runner.answer(prompt)
        return ""
    if asked["chance"] and not at_table:
        raise IllegalAnswerError(f"Online the server rolls the dice. Answer “{ROLL}”.")
    if clock := runner.clock_of(prompt):
        value = _timed(runner.match, clock, value, now)
    value = prompt.accept(value)
    entry = _in_words(runner, prompt, asked, value) if at_table else ""
    runner.give(prompt, value, "person")
    return entry


def _timed(match: LiveMatch, clock: Clock, value: Any, now: datetime) -> Any:
    start = match.clock_from
    if start is None:
        raise IllegalAnswerError("Start the clock first.")
    began, ended = (max(0.0, (at - start).total_seconds()) for at in (min(match.begun_at or now, now), now))
    return clock.stamp(value, round(began, 1), round(ended, 1))


def _in_words(runner: Runner, prompt: Roll | Choice, asked: JsonObject, value: Any) -> str:
    if asked["secret"]:
        said = "a secret answer"
    elif isinstance(prompt, Roll):
        said = show_dice(value)
    else:
        said = runner.guide.of_answer(runner.game.state, prompt, runner.engine.cast, value).label
    return f"{said}, to “{asked['text']}”"


def narrow(*, match: LiveMatch, prompt: str, by: User, to: JsonObject) -> JsonObject:
    """The moves that follow the first part of one. It changes nothing."""
    room = Room.of(match)
    asked = _open_prompt(room, prompt, by)
    with engine_of(match) as engine:
        choice = _engine_prompt(Runner(room, engine), asked)
        if isinstance(choice, Roll) or not any(move["narrow"] for move in asked["moves"]):
            raise IllegalAnswerError("Every move of this prompt is a whole answer.")
        return {**to_json(match.guide.ask(engine.game.state, choice, engine.cast, to)), "private": {}}


def begin(*, match: LiveMatch, prompt: str, by: User, at: datetime | None = None) -> None:
    """A timed answer's first word. At the table it starts the clock."""
    now = at or timezone.now()
    with acting(match, by, MatchState.PLAYING) as room:
        if not _open_prompt(room, prompt, by)["clock"]:
            raise LeagueError("This prompt has no clock.")
        held = room.match
        held.clock_from, held.begun_at = held.clock_from or now, held.begun_at or now
        room.save()


def time_out(runner: Runner) -> None:
    """Answer for those whose time is up. The caller moves the match on."""
    match, room = runner.match, runner.room
    for asked in match.waiting:
        prompt = _engine_prompt(runner, asked)
        if clock := runner.clock_of(prompt):
            runner.give(prompt, _timed(match, clock, clock.silence, timezone.now()), "person")
            continue
        seat = room.by_side[asked["side"]]
        if match.one_sitting:
            room.remark(f"The bot answers for {'the judge' if asked['judged'] else seat}, whose time is up.")
            runner.answer(prompt)
        else:
            # One answer each time that the limit passes would make a long game last for years.
            room.log(f"{seat} ran out of time. The bot plays on for them until they return.", None)
            seat.handed = [*seat.handed, WHOLE_MATCH]
            seat.save(update_fields=["handed"])


def handable(match: LiveMatch, seat: Seat, cast: Cast | None = None) -> dict[str, str]:
    """What may be left to the bot, each with its name."""
    if seat.side is None:
        return {}
    dice = {DICE: "The dice"} if match.at_table or not match.one_sitting else {}
    if seat.bot:
        return dice
    phases = {phase_key(key): name for key, name in match.guide.phases.items()}
    if match.rules.cannot_simulate(match.options):
        return dice | phases
    cast = cast or Cast(Setup.from_json(match.setup))
    entrants = cast.setup.entrants(seat.side)
    knights = {knight_key(each.id): cast[each.id] for each in entrants if len(entrants) > 1}
    return {WHOLE_MATCH: "The rest of the match", **dice, **phases, **knights}


def seats_in_hand(room: Room, by: User) -> Sequence[Seat]:
    return list(room.by_side.values()) if room.keeps_score(by) else room.seats_of(by)


def hand_over(*, match: LiveMatch, handed: Sequence[str], by: User, team: Team | None = None) -> None:
    """`handed` replaces what the side has left to the bot so far. `team` is needed by one who has several."""
    with acting(match, by, MatchState.PLAYING) as room, engine_of(room.match) as engine:
        held, runner = room.match, Runner(room, engine)
        seat = _seat_in_hand(room, by, team)
        known = handable(held, seat, engine.cast)
        if unknown := [each for each in handed if each not in known]:
            raise LeagueError(f"“{unknown[0]}” cannot be handed over. These can: {', '.join(known)}.")
        if held.at_table and not room.keeps_score(by):
            if DICE in handed:
                raise NotYoursError("The dice are for the scorekeeper to hand over.")
            if DICE in seat.handed:
                handed = [*handed, DICE]
        if _is_too_late(held):
            time_out(runner)
        if (WHOLE_MATCH in handed) != (WHOLE_MATCH in seat.handed):
            room.remark(f"The bot {'takes over for' if WHOLE_MATCH in handed else 'hands back to'} {seat}.")
        seat.handed = [each for each in known if each in handed]
        seat.save(update_fields=["handed"])
        move_on(runner, by)


def _is_too_late(match: LiveMatch) -> bool:
    """A poet whom the clock has put out already cannot be saved by the bot."""
    timed = timed_prompt(match)
    if timed is None or match.clock_from is None or match.at_table:
        return False
    clock, now = timed["clock"], timezone.now()
    began, elapsed = ((at - match.clock_from).total_seconds() for at in (match.begun_at or now, now))
    return bool(elapsed > clock["seconds"] or began > (clock["begin_within"] or clock["seconds"]))


def _seat_in_hand(room: Room, by: User, team: Team | None) -> Seat:
    if team is None:
        seats = room.seats_of(by)
        if len(seats) != 1:
            raise LeagueError("Name the team.")
        return seats[0]
    for seat in seats_in_hand(room, by):
        if seat.team_id == team.pk:
            return seat
    raise NotYoursError(f"You do not play for {team} in this match.")


def last_entry(match: LiveMatch) -> Stretch | None:
    """The latest entry, unless the server has rolled or a secret has come out since."""
    marked = match.stretches.filter(Q(final=True) | ~Q(entry="")).only(
        "match", "stamp", "entry", "final", "number"
    )
    last = marked.order_by("-number").first()
    return None if last is None or last.final else last


def take_back(*, match: LiveMatch, entry: str, by: User) -> None:
    """`entry` is the stamp of the `last_entry`, so that a double tap takes back only one."""
    with acting(match, by, MatchState.PLAYING, *PLAYED_OUT) as room:
        held = room.match
        if not room.keeps_score(by):
            raise NotYoursError("Only the scorekeeper at a table can take an entry back.")
        last = last_entry(held)
        if last is None or last.stamp != entry:
            raise ClashError(
                "That is not an entry that can be taken back. Only the latest can, "
                "and none once the server has rolled or sealed choices have been opened."
            )
        kept = held.stretches.get(number=last.number - 1)
        told = any(event["kind"] in held.guide.revealing for event in events_of(held, kept.moments))
        held.stretches.filter(number__gte=last.number).delete()
        held.length, held.stamp, held.moments = kept.number, kept.stamp, kept.moments
        held.epoch += 1
        forget_agreement(room)
        held.remarks.filter(moment__gt=held.moments).update(moment=held.moments)
        secret = " It had given a secret away." if told else ""
        room.log(f"{by} took back an entry: {last.entry}{secret}", by)
        play_on(room, by)
