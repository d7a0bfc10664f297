"""What the page and the command say about a table and its rows."""

from league.models import Season
from league.models.seasons import RankedBy
from league.words import worded
from matches.standings.counting import Scale
from matches.standings.points import own_scales, usual_scale
from matches.standings.ranking import TIEBREAKERS, Unplaced
from rules.engine.commentary import counted
from rules.engine.plain import JsonObject
from rules.registry import GAMES

OUTCOMES = {
    "win": "a win",
    "shared_win": "a shared win",
    "draw": "a draw",
    "loss": "a loss",
    "forfeit": "conceding",
    "bye": "a bye",
}
BY_SCORE = {"head_to_head_difference", "difference", "score_for"}


def figure_heading(season: Season) -> str:
    """Over the column that ranks. It is empty where that column is the points."""
    headings: dict[str, str] = {
        RankedBy.AVERAGE: "Avg",
        RankedBy.BEST: f"Best {season.best_games}",
        RankedBy.RATING: "Rating",
        RankedBy.WYRDSTONE: "Shards",
    }
    return headings.get(season.ranked_by, "")


def explain_standings(season: Season) -> list[str]:
    """A sentence each: what ranks, what breaks ties, and what earns points."""
    ranked: dict[str, str] = {
        RankedBy.POINTS: "total points",
        RankedBy.AVERAGE: "average points a game, with bonuses and without byes",
        RankedBy.BEST: f"the points from each {worded('team')}'s best {counted(season.best_games, 'game')}, "
        "plus bonuses",
        RankedBy.RATING: worded("team rating"),
        RankedBy.WYRDSTONE: "the shards of wyrdstone found this season, sold or not",
    }
    lines = [f"Ranked by {ranked[season.ranked_by]}."]
    if season.ranked_by == RankedBy.AVERAGE and season.min_games:
        lines.append(f"A place needs {counted(season.min_games, 'game')}.")
    if season.tiebreakers:
        lines.append(
            f"Ties are broken by {', then '.join(TIEBREAKERS[key].label for key in season.tiebreakers)}."
        )
    games = season.rounds.league().order_by().values("game").distinct()
    if BY_SCORE.intersection(season.tiebreakers) and games.count() > 1:
        lines.append("Each score is measured against the average score at its own game.")
    usual = usual_scale(season)
    lines.append(f"Points: {_scale_words(usual)}.")
    lines += [f"{GAMES[game].name}: {_scale_words(scale)}." for game, scale in own_scales(season).items()]
    if season.points_territory:
        lines.append(f"Each territory is worth {counted(season.points_territory, 'point')} while it is held.")
    if season.games_a_round:
        lines.append(
            f"Open play counts up to {counted(season.games_a_round, 'game')} "
            f"a round for each {worded('team')}."
        )
    return lines


def _scale_words(scale: Scale) -> str:
    """It passes over a concession that earns as a loss does, and a bye that earns nothing."""
    unsaid = {"forfeit": scale.loss, "bye": 0}
    values = {outcome: getattr(scale, outcome) for outcome in OUTCOMES}
    words = [f"{value} for {OUTCOMES[name]}" for name, value in values.items() if value != unsaid.get(name)]
    if scale.turning_up:
        words.append(f"and {scale.turning_up} more for turning up")
    return ", ".join(words)


def describe_row(season: Season, row: JsonObject) -> JsonObject:
    """The row with its `place`, its figure as `shown`, and the `notes` that go under its name."""
    figure = f"{row['figure']:.2f}" if season.ranked_by == RankedBy.AVERAGE else str(row["figure"])
    return {**row, "place": str(row["rank"] or "–"), "shown": figure, "notes": _notes(season, row)}


def _notes(season: Season, row: JsonObject) -> list[str]:
    notes = [row["faction"]] if "faction" in row else []
    if held := row.get("territories"):
        worth = (
            f", worth {counted(held * season.points_territory, 'point')}" if season.points_territory else ""
        )
        notes.append(f"holds {held} {'territory' if held == 1 else 'territories'}{worth}")
    if row["decided_by"]:
        notes.append(f"placed by {TIEBREAKERS[row['decided_by']].label}")
    if row["decided_by"] in ("difference", "score_for") and (scores := row.get("scores_by_game")):
        notes.append(
            ", ".join(f"{GAMES[game].name} {own}–{against}" for game, (own, against) in scores.items())
        )
    if row["unplaced_because"] == Unplaced.TOO_FEW_GAMES:
        notes.append(f"{counted(season.min_games - row['played'], 'game')} short of a place")
    if row["unplaced_because"] == Unplaced.NPC:
        notes.append(worded("NPC team, not placed"))
    if row["left"]:
        struck = row["unplaced_because"] == Unplaced.STRUCK
        notes.append("has left, and its games are struck out" if struck else "has left")
    tallies = {
        "shared_wins": counted(row["shared_wins"], "shared win"),
        "forfeited": f"{row['forfeited']} forfeited",
        "byes": counted(row["byes"], "bye"),
        "uncounted": f"{counted(row['uncounted'], 'game')} not counted",
    }
    if tallied := [words for key, words in tallies.items() if row[key]]:
        notes.append(", ".join(tallied))
    for bonus in row["bonuses"]:
        amount = f"+{bonus['points']}" if bonus["points"] > 0 else f"−{-bonus['points']}"
        when = f" in round {bonus['round']}" if bonus["round"] else ""
        notes.append(f"{amount}{when}: {bonus['reason']}")
    return notes
