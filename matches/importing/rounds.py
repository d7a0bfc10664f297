"""Rounds and times for the rows that are on no schedule yet."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import date, datetime, time
from itertools import count, groupby

from django.db.models import Max
from django.utils import timezone

from league.models import Season
from league.sheets.dates import When
from matches.importing.matching import NEAR_DAYS, Game, Known
from matches.models import Fixture, Round
from rules.engine.options import Options

CLUB_NIGHT = time(19)


def _spells(games: Sequence[Game]) -> Iterator[list[Game]]:
    """A round lasts until a team plays again, or a week has passed. One day's games stay together."""
    spell: list[Game] = []
    busy: set[int] = set()
    dated = sorted(games, key=lambda game: game.day or date.max)
    for _, together in groupby(dated, key=lambda game: game.day or game.line.row):
        night = list(together)
        teams = {team for game in night for team in game.order}
        first, day = spell[0].day if spell else None, night[0].day
        if busy & teams or (first and (day is None or (day - first).days > NEAR_DAYS)):
            yield spell
            spell, busy = [], set()
        spell += night
        busy |= teams
    if spell:
        yield spell


class Calendar:
    """The season's league rounds, which it adds to as rows need them."""

    def __init__(self, season: Season, games: Sequence[Game], matched: Mapping[int, Known]) -> None:
        self.season = season
        self.rounds: dict[int, list[Round]] = {}
        for round in season.rounds.league():
            self.rounds.setdefault(round.number, []).append(round)
        slots = Fixture.objects.filter(round__season=season).order_by().values_list("round")
        self.slots: dict[int, int] = dict(slots.annotate(Max("slot")))
        self.keys = set(season.rounds.values_list("number", "key"))
        self.numbers = {game.line.row: game.line.round for game in games if game.line.round}
        periods = [
            round for rounds in self.rounds.values() for round in rounds if round.open_play and not round.key
        ]
        for game in games:
            if not game.line.round and game.day and (held := [r for r in periods if self._within(game, r)]):
                self.numbers[game.line.row] = held[-1].number
        self._derive(games, matched)
        self.starts: dict[int, datetime] = {}
        self.ends: dict[int, datetime] = {}
        for game in games:
            if game.line.when:
                number, moment = self.numbers[game.line.row], self.time_of(game.line.when)
                self.starts[number] = min(moment, self.starts.get(number, moment))
                self.ends[number] = max(moment, self.ends.get(number, moment))
        self.now = timezone.now()

    def _within(self, game: Game, period: Round) -> bool:
        """Whether a row can belong to a period of open play. Without a date, its round says so."""
        first, last = (
            each and each.astimezone(self.season.zone).date() for each in (period.starts_at, period.deadline)
        )
        return game.day is None or (first or game.day) <= game.day <= (last or game.day)

    def _derive(self, games: Sequence[Game], matched: Mapping[int, Known]) -> None:
        on_day = {
            round.starts_at.astimezone(self.season.zone).date(): number
            for number, (round, *_) in self.rounds.items()
            if not round.playoff
        }
        on_day |= {game.day: game.line.round for game in games if game.day and game.line.round}
        last = max([0, *self.rounds, *self.numbers.values()])
        for spell in _spells([game for game in games if game.line.row not in self.numbers]):
            rows = [game.line.row for game in spell]
            taken = [matched[row].fixture.round.number for row in rows if row in matched]
            taken += [on_day[game.day] for game in spell if game.day in on_day]
            if not taken:
                last += 1
            self.numbers |= dict.fromkeys(rows, taken[0] if taken else last)

    def time_of(self, when: When) -> datetime:
        at = when.at or CLUB_NIGHT
        return datetime.combine(when.day, at, at.tzinfo or self.season.zone)

    def league_rounds(self, game: Game) -> list[Round]:
        return [round for round in self.rounds.get(self.numbers[game.line.row], ()) if not round.playoff]

    def round_for(self, game: Game, key: str, options: Options) -> Round:
        """Rounds of one number are told apart by their keys. Open play holds no unplayed fixture."""
        line = game.line
        for round in self.league_rounds(game):
            if line.open_play is None:
                fits = not round.open_play or (line.parts and self._within(game, round))
            else:
                fits = round.open_play == (line.open_play and bool(line.parts))
            if round.game == key and fits:
                return round
        number = self.numbers[game.line.row]
        others = self.rounds.setdefault(number, [])
        keys = (f"imported-{n}" if n else "" for n in count())
        free = next(each for each in keys if (number, each) not in self.keys)
        self.keys.add((number, free))
        open_play = bool(line.open_play and line.parts)
        round = Round.objects.create(
            season=self.season,
            number=number,
            game=key,
            options=options,
            starts_at=self.starts.get(number) or (others[0].starts_at if others else self.now),
            key=free,
            # The sheet's own period is over, so that coaches report nothing into it.
            open_play=open_play,
            closed=open_play,
            deadline=self.ends.get(number, self.now) if open_play else None,
        )
        others.append(round)
        return round

    def new_fixture(self, game: Game, round: Round) -> Fixture:
        """Unsaved."""
        self.slots[round.pk] = slot = self.slots.get(round.pk, 0) + 1
        due_at = self.time_of(game.line.when) if game.line.when else round.starts_at
        return Fixture(round=round, slot=slot, due_at=due_at, imported=True)
