from matches.models.fixtures import Fixture, FixtureQuerySet, FixtureStatus, Side
from matches.models.imports import Import, ImportedRow, Spelling
from matches.models.points import Bonus, GamePoints
from matches.models.reports import Aftermath, Reply, Report, Step
from matches.models.results import MatchRecord, Result, Score, SideOutcome
from matches.models.rounds import Bye, Round

__all__ = [
    "Aftermath",
    "Bonus",
    "Bye",
    "Fixture",
    "FixtureQuerySet",
    "FixtureStatus",
    "GamePoints",
    "Import",
    "ImportedRow",
    "MatchRecord",
    "Reply",
    "Report",
    "Result",
    "Round",
    "Score",
    "Side",
    "SideOutcome",
    "Spelling",
    "Step",
]
