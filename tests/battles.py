"""Short ways to report a battle and work through what follows."""

from dataclasses import dataclass

from league.campaign.deals import FreeEntry
from league.ledger.conflicts import open_conflicts
from matches.corrections.correcting import Correction, correct
from matches.lineups.battle_report import BattleReport, Fall, Part
from matches.market.shopping import place_order
from matches.market.stalls import Placing, stall_between_games
from matches.post_battle import sequence
from matches.post_battle.stages import next_stage
from matches.reports.answering import reply_to
from matches.reports.filing import file_report
from matches.reports.versions import Filing
from tests.factories import approved, reread

# A leader, a second hero, and a group of two.
BAND = (
    {"leader": True, "ld": 8, "equipment": ["Sword"]},
    {"equipment": ["Bow"]},
    {"name": "Spears", "role": "henchman", "count": 2},
)
ALL = (1, 2, 3, 4)
DEAD, RECOVERS, CAPTURED, CHEST_WOUND, ROBBED = [1, 1], [4, 4], [6, 1], [2, 6], [3, 6]
# Rated 80 above the band, all of it the leader's.
VETERANS = (BAND[0] | {"xp": 80}, *BAND[1:])


def band(season, name, **fields):
    return approved(season, name, **{"knights": BAND, **fields})


def side(claim="", *falls, fielded=ALL, **more):
    """Each fall is (knight, the culprit's side, the culprit)."""
    return Part(claim, fielded=tuple(fielded), falls=tuple(Fall(*fall) for fall in falls), **more)


def filing(*parts, **more):
    return Filing(BattleReport(parts), **more)


def report(fixture, *parts, by, **more):
    return file_report(fixture=reread(fixture), filing=filing(*parts, **more), by=by)


def agreed(fixture, *parts):
    """Reported by the first side's coach, and confirmed by the others."""
    filed = report(fixture, *parts, by=fixture.sides.first().team.coach)
    for coach in {reply.team.coach for reply in filed.replies.all()}:
        reply_to(report=filed, agrees=True, by=coach)
    return filed


def corrected(fixture, *parts, by, injuries=None, **choices):
    """Preview an amendment, or with no parts a voiding, and then make it. Returns the preview."""
    told = filing(*parts, injuries=injuries or {}) if parts else None
    given = {"fixture": reread(fixture), "correction": Correction("A slip", told, **choices), "by": by}
    preview = correct(**given)
    assert correct(**given, seen=preview.digest).done
    return preview


class Sequence:
    """One team's post-battle sequence, as its coach sees it."""

    def __init__(self, fixture, team, by=None):
        self.fixture, self.team, self.by = fixture, team, by or team.coach

    @property
    def row(self):
        return self.fixture.post_battles.get(team=self.team, void=False)

    @property
    def next(self):
        return next_stage(*sequence.read_scene(self.row))

    @property
    def stage(self):
        """Its heading."""
        stage = self.next[0]
        return stage.label if stage else ""

    def answer(self, *answers, key=None):
        """Each goes to the first open step, or to the one named. With None, the server rolls."""
        for given in answers:
            step = next(task.step for task in self.next[1] if key in (None, task.step.key))
            sequence.answer(
                post_battle=self.row, key=step.key, answered=len(step.answers), given=given, by=self.by
            )
        return self

    def until(self, stage):
        """Let the server roll, and take the first choice or a new skill, until that stage."""
        while self.stage not in (stage, ""):
            prompt = self.next[1][0].progress.waiting
            options = getattr(prompt, "options", [None])
            self.answer(options[0] if options else f"Skill {self.fixture.pk} {self.row.steps.count()}")
        return self

    def deal(self, deal):
        sequence.make_deal(post_battle=self.row, deal=deal, by=self.by)
        return self

    def order(self, *orders):
        for order in orders:
            place_order(team=self.team, order=order, by=self.by)
        return self

    def undo(self, key):
        sequence.undo_step(post_battle=self.row, key=key, by=self.by)
        return self

    def step(self, key):
        return self.row.find_step(key)


def bought(items, gold, knight=None):
    """A deal for things that no list has."""
    return FreeEntry(f"Bought {' and '.join(items)}", gold=-gold, items=items, knight=knight)


@dataclass
class AnyTime:
    """An order of the trading post as a deal, for a team that could not go there now."""

    order: object

    def write(self, cause, team):
        return Placing(self.order, stall_between_games(team)).write(cause, team)


def now(team):
    team.refresh_from_db()
    return team


def column(team, name):
    return list(team.knights.hired().values_list(name, flat=True))


def conflicts(team):
    """The open ones, as they are shown."""
    return [str(conflict) for conflict in open_conflicts(now(team))]
