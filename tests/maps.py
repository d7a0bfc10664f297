"""Short ways to lay out a map and fight over it."""

from league.campaign.maps import save_territory, use_picture
from matches.reports.answering import reply_to
from matches.results.conquests import give_territory
from tests.battles import ALL, band, report, side
from tests.factories import SeasonFactory, UserFactory, fixture
from tests.photos import decoded


def lay_out(season, **territories):
    """In a row, each beside the one before, with the benefits given."""
    use_picture(season=season, decoded=decoded(), by=None)
    season.refresh_from_db()
    laid = []
    for name, benefits in territories.items():
        values = {"name": name, **benefits}
        laid.append(save_territory(season=season, pk=None, values=values, neighbours=laid[-1:], by=None))
    return laid


def bands(season, names):
    return [band(season, name, coach=UserFactory(password=None)) for name in names]


def mapped(names, settings=None, **territories):
    """A season, its teams and its territories."""
    season = SeasonFactory(**settings or {})
    laid = lay_out(season, **territories)
    return season, bands(season, names), laid


def give(territory, team):
    give_territory(territory=territory, team=team, reason="A gift", by=None)


def claimed(battle, stake=None, outcomes=("win", "loss")):
    """Reported by the first side, and not yet confirmed."""
    parts = [side(outcome, fielded=() if "forfeit" in outcomes else ALL) for outcome in outcomes]
    return report(battle, *parts, by=battle.sides.first().team.coach, stake=stake and stake.pk)


def confirm(filed):
    for reply in filed.replies.all():
        reply_to(report=filed, agrees=True, by=reply.team.coach)
    return filed.fixture


def beats(winner, loser, stake=None):
    return confirm(claimed(fixture(winner, loser, game="battle"), stake))


def holders(season):
    """By name, of the territories that anybody holds."""
    return dict(season.territories.exclude(holder=None).values_list("name", "holder__name"))
