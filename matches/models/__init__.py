from matches.models.fixtures import Fixture, FixtureQuerySet, FixtureStatus, Side
from matches.models.reports import Aftermath, Reply, Report, Step
from matches.models.results import MatchRecord, Result, Score, SideOutcome
from matches.models.rounds import Bye, Round

__all__ = [
    "Aftermath",
    "Bye",
    "Fixture",
    "FixtureQuerySet",
    "FixtureStatus",
    "MatchRecord",
    "Reply",
    "Report",
    "Result",
    "Round",
    "Score",
    "Side",
    "SideOutcome",
    "Step",
]
