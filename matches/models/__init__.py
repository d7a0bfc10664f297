from matches.models.fixtures import Fixture, FixtureStatus, Side
from matches.models.reports import Aftermath, Reply, Report, Step
from matches.models.results import MatchRecord, Result, Score, SideOutcome
from matches.models.rounds import Bye, Round
from matches.models.rulings import SentOn, Withdrawal
from matches.models.stages import Format, Seed, Stage

__all__ = [
    "Aftermath",
    "Bye",
    "Fixture",
    "FixtureStatus",
    "Format",
    "MatchRecord",
    "Reply",
    "Report",
    "Result",
    "Round",
    "Score",
    "Seed",
    "SentOn",
    "Side",
    "SideOutcome",
    "Stage",
    "Step",
    "Withdrawal",
]
