from matches.models.fixtures import Fixture, FixtureStatus, Side
from matches.models.imports import Import, ImportedRow, Spelling
from matches.models.reports import Aftermath, Reply, Report, Step
from matches.models.results import MatchRecord, Result, Score, SideOutcome
from matches.models.rounds import Bye, Round

__all__ = [
    "Aftermath",
    "Bye",
    "Fixture",
    "FixtureStatus",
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
