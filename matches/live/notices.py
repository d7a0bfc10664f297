"""Telling coaches that a match waits for them."""

from collections.abc import Collection, Iterable
from datetime import timedelta

from django.db.models import Exists, OuterRef, Q

from league.models import Notice, User
from league.notify.notices import notify
from matches.live.rooms import Room
from matches.models import LiveMatch, MatchState, Seat
from matches.schedule.notices import opponents
from matches.schedule.rounds import in_words

# A coach who is at the board answers sooner than this, and so is sent no mail.
MAIL_AFTER = timedelta(minutes=2)
BEGUN = "begun"
WORDS = {
    MatchState.DISPUTED.value: ("The disputed result of {team} against {others} has been entered", ""),
    MatchState.LOBBY.value: ("{team} is challenged by {others}", "The challenge lapses on {due}."),
    MatchState.PLAYING.value: (
        "It is the turn of {team} against {others}",
        "From {due} the bot plays for you.",
    ),
    MatchState.TO_CONFIRM.value: (
        "Confirm the result of {team} against {others}",
        "Unless it is disputed, it stands from {due}.",
    ),
}


def wait_for(room: Room, wanted: Collection[Seat], by: User | None) -> None:
    """Mark the seats that the match now waits for, and tell each coach who did not bring that about."""
    acted = room.seats_of(by)
    for seat in room.seats:
        is_wanted = seat in wanted
        news = is_wanted and not seat.wanted and seat not in acted
        called = news or (seat.called and is_wanted and seat not in acted)
        if (is_wanted, called) != (seat.wanted, seat.called):
            seat.wanted, seat.called = is_wanted, called
            seat.save(update_fields=["wanted", "called"])
        if news:
            _call(room, seat)


def _call(room: Room, seat: Seat) -> None:
    match = room.match
    text, detail = WORDS[match.state]
    due = detail.format(due=in_words(match.due_at, match.season)) if match.due_at else ""
    notify(
        team=seat.team,
        kind=Notice.Kind.TURN,
        about=match.pk,
        key=str(match.version),
        text=text.format(team=seat.team, others=opponents(seat.team, [each.team for each in room.seats])),
        detail=f"{match.title}, {'at the table' if match.at_table else 'online'}. {due}".strip(),
        mail_after=MAIL_AFTER,
    )


def tell_of_start(room: Room, unasked: Iterable[Seat]) -> None:
    """One phone can start a table game, so a coach who is not there must hear of it."""
    match = room.match
    for seat in unasked:
        notify(
            team=seat.team,
            kind=Notice.Kind.TURN,
            about=match.pk,
            key=BEGUN,
            text=f"{match.opened_by} is keeping the score of a match of {seat.team}",
            detail=f"{match.title}, at the table. If you are not playing it, object on its page.",
            mail_after=MAIL_AFTER,
        )


def still_called() -> Q:
    called = Seat.objects.filter(match=OuterRef("about"), team=OuterRef("team"), called=True)
    playing = LiveMatch.objects.filter(pk=OuterRef("about"), state=MatchState.PLAYING)
    return Q(Exists(called)) | Q(Exists(playing), key=BEGUN)
