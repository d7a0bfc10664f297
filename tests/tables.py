"""Short ways to give a season the results that a table is tested on."""

from django.db.models import Max
from django.utils import timezone

from league.ledger.locks import publish_changes
from league.models import Entry
from league.models.seasons import outdate_standings
from matches.consequences.rewards import Showing
from matches.locks import lock_sides
from matches.models import Fixture, Round, Side
from matches.results.storing import NewResult, write_results
from matches.standings.cache import standings_of


def configure(season, **settings):
    vars(season).update(settings)
    season.save(update_fields=list(settings))


def mark_entry(team, **flags):
    Entry.objects.filter(team=team, season=team.season).update(**flags)
    outdate_standings([team.season_id])


def new_round(season, number, game="rings", **fields):
    options = Round(game=game).rules.read_options({})
    return season.rounds.create(number=number, game=game, options=options, starts_at=timezone.now(), **fields)


def meeting(round, *sides):
    """A fixture in the round's next slot."""
    slot = round.fixtures.aggregate(last=Max("slot", default=0))["last"] + 1
    fixture = Fixture.objects.create(round=round, slot=slot, due_at=round.starts_at)
    Side.objects.bulk_create(Side(fixture=fixture, position=at, team=team) for at, team in enumerate(sides))
    return fixture


def decide(fixture, *outcomes):
    """A result with these outcomes, in which a winner scores 1."""
    teams = lock_sides(fixture.pk)
    played = len(outcomes) - outcomes.count("forfeit") > 1
    showings = [
        Showing(team, outcome, int(outcome == "win") if played and outcome != "forfeit" else None)
        for team, outcome in zip(teams, outcomes, strict=True)
    ]
    (result,) = write_results([NewResult(fixture, showings, fixture.round.options)])
    publish_changes(teams)
    return result


def beat(round, winner, loser):
    return decide(meeting(round, winner, loser), "win", "loss")


def column(season, *keys, round=None):
    """Each row's name and those keys, in the table's order."""
    season.refresh_from_db()
    rows = standings_of(season, round).data["standings"]
    return [(row["team"]["name"], *(row[key] for key in keys)) for row in rows]
