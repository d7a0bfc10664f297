"""All that counts in a season's table, read once, from which any round can be ranked."""

from collections import Counter
from collections.abc import Mapping

from league.campaign.territories import holders_after, read_transfers
from league.models import Entry, Season
from league.models.seasons import RankedBy
from matches.standings import reading
from matches.standings.counting import count_games
from matches.standings.inheritance import Inheritance
from matches.standings.points import scales_of
from matches.standings.ranking import Method, Row, Unplaced, rank_teams
from rules.engine.dice import derive_seed


class StandingsBuilder:
    """Up to the end of round `until`. `entries` and `bonuses` are by slug, for the teams that have a row.

    `closing` is the round at which ratings, wyrdstone and territories are read.
    """

    def __init__(self, season: Season, until: int = reading.EVERY_ROUND) -> None:
        self.method = Method(season.ranked_by, season.tiebreakers, season.min_games, season.best_games)
        meetings, scales = reading.read_meetings(season, until), scales_of(season)
        # Read after the scores, so that a team which joins and plays between the two queries has a row.
        entries = {entry.team.slug: entry for entry in season.entries.select_related("team__coach")}
        struck = {slug for slug, entry in entries.items() if entry.struck}
        kept = Inheritance(season, {entry.team_id: slug for slug, entry in entries.items()})
        self._barred = {slug: _barred(season, entry) for slug, entry in entries.items()}
        self._lots = {slug: int(derive_seed(season.secret, "lot", slug), 16) for slug in entries}
        inherited = kept.meetings(meetings)
        self._games = count_games(inherited, scales, struck=struck, games_a_round=season.games_a_round)
        self._byes = reading.read_byes(season, until, meetings, scales)
        self.bonuses = reading.read_bonuses(season, until)
        kept.pool(self._byes)
        kept.pool(self.bonuses)
        rowless = {slug for slug, entry in entries.items() if entry.left and not self.bonuses.get(slug)}
        if rowless:
            # One that left before it had any result was never in the season.
            rowless -= {part.team for meeting in inherited for part in meeting.parts}
        rowless.update(kept.heirs)
        self.entries = {slug: entry for slug, entry in entries.items() if slug not in rowless}
        self.closing = reading.before_playoffs(season, until)
        self._shards: reading.Dated = {}
        if season.ranked_by == RankedBy.WYRDSTONE:
            self._shards = reading.read_wyrdstone(season, self.closing, self._games, kept.heirs)
        self._transfers = read_transfers(season) if season.has_map else []
        self._rows = {entry.team_id: kept.heirs.get(slug, slug) for slug, entry in entries.items()}
        self._points_territory = season.points_territory
        for slug in struck:
            self._byes[slug], self.bonuses[slug], self._shards[slug] = [], [], []

    def rank(self, ratings: Mapping[int, int], round: int = reading.EVERY_ROUND) -> list[Row]:
        """The table at the end of that round, given the ratings of the day by team id."""

        def so_far(amounts: reading.Dated, slug: str) -> list[int]:
            return [amount for number, amount in amounts.get(slug, ()) if number <= round]

        holders = holders_after(self._transfers, min(round, self.closing))
        held = Counter(self._rows.get(team) for team in holders.values())
        rows = [
            Row(
                team=slug,
                name=entry.team.name,
                rating=ratings[entry.team_id],
                lot=self._lots[slug],
                wyrdstone=sum(so_far(self._shards, slug)),
                bonus=sum(each["points"] for each in self.bonuses.get(slug, ()) if each["round"] <= round)
                + held[slug] * self._points_territory,
                byes=so_far(self._byes, slug),
                unplaced=self._barred[slug],
                territories=held[slug],
            )
            for slug, entry in self.entries.items()
        ]
        return rank_teams(rows, [game.parts for game in self._games if game.round <= round], self.method)


def _barred(season: Season, entry: Entry) -> Unplaced | None:
    if entry.struck:
        return Unplaced.STRUCK
    return Unplaced.NPC if entry.team.npc and not season.npcs_placed else None
