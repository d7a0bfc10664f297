from matches.models.battles import Battle, BattleStatus, Tap
from matches.models.fixtures import Fixture, FixtureQuerySet, FixtureStatus, Side
from matches.models.forecasts import Forecast, TrialBattles
from matches.models.imports import Import, ImportedRow, Spelling
from matches.models.live import LiveMatch, MatchState, Remark, Seat, Stretch
from matches.models.points import Bonus, GamePoints
from matches.models.reports import PostBattle, Reply, Report, Step
from matches.models.results import MatchRecord, Result, Score, SideOutcome
from matches.models.rounds import Bye, Round
from matches.models.rulings import Ending, SentOn, Withdrawal
from matches.models.stages import Format, Seed, Stage
from matches.models.starting import Plan, WorkerHeartbeat
from matches.models.stories import Story, StoryPicture
from matches.models.tallies import Tally
from matches.models.tourneys import Tourney
from matches.models.trades import Trade
