"""A league with something in every list, and something for each of a coach's writes to act on."""

import json
from datetime import timedelta
from itertools import count

from django.utils import timezone

from league.accounts.tokens.issuing import issue_coach_token
from league.models import Announcement, Captivity, Feud, Injury, Knight, Season, Team
from matches.companion.beginning import begin_fixture
from matches.consequences.feuds import end_feud
from matches.demo import create_demo
from matches.market.trades import Goods, offer_trade
from matches.models import Battle, Fixture, LiveMatch, PostBattle, Report, Tourney, Trade
from matches.schedule.rescheduling import call_off_fixture
from matches.standings.points import give_bonus
from matches.worker.resolving import resolve_all_due
from tests import factories as make
from tests import live
from tests.battles import BAND, CAPTURED, Sequence, agreed, report, side
from tests.tourneys import hold

GAMES = (("slam", {}), ("hexball", {}), ("joust", {}))
PROFILE = {"M": 4, "WS": 3, "BS": 3, "S": 3, "T": 3, "W": 1, "I": 3, "A": 1, "Ld": 7}


def _writes(coach, rival):
    """For each write, a key for its address and a body that it accepts. No two act on the same game."""
    season, names = make.SeasonFactory(slug="next", table_games=["battle"]), map("Band {}".format, count())

    def battle():
        pair = [make.approved(season, next(names), BAND, coach=each) for each in (coach, rival)]
        return make.fixture(*pair, game="battle")

    def waiting(by):
        return report(battle(), side("win"), side(), by=by).pk

    def sides(fixture):
        ours, theirs = (each.team.slug for each in fixture.sides.all())
        return [{"team": ours, "outcome": "win"}, {"team": theirs}]

    def roster(team):
        return {"roster": {"name": team, "knights": [{"name": name, **PROFILE} for name in "ABC"]}}

    def begun():
        return begin_fixture(fixture=battle(), by=coach).pk

    named, unnamed = battle(), battle()
    revised = make.approved(season, "Revised", coach=coach)
    friendly = {"game": "joust", "teams": [revised.slug, make.approved(season, "Strangers", npc=True).slug]}
    player = live.Player(coach)
    live.play_on(live.start(player, **friendly), player)
    live.start(player, **friendly)
    entering = make.SeasonFactory(slug="entering")
    return {
        "POST rosters/": (None, {"season": entering.slug, **roster("Newcomers")}),
        "PUT rosters/{id}/": (make.draft(entering, "Hopefuls", coach=coach).pk, roster("Hopefuls")),
        "POST teams/{slug}/revision/": (revised.slug, roster("Revised")),
        "GET teams/{slug}/revision/": (revised.slug, None),
        "DELETE teams/{slug}/revision/": (revised.slug, None),
        "POST fixtures/{id}/report/": (named.pk, {"sides": sides(named)}),
        "POST battles/new/": (None, {"fixture": battle().pk}),
        "POST battles/{id}/taps/": (begun(), {"taps": [{"id": "first", "kind": "scenario_roll"}]}),
        "POST battles/{id}/abandon/": (begun(), None),
        "POST matches/new/": (None, {**friendly, "game": "rings"}),
        "POST reports/": (None, {"game": "battle", "sides": sides(unnamed)}),
        "POST reports/{id}/confirm/": (waiting(rival), {}),
        "POST reports/{id}/dispute/": (waiting(rival), {"reason": "It was a draw"}),
        "POST reports/{id}/withdraw/": (waiting(coach), None),
    }


def populate():
    """Run inside an installation. It prints a coach's token, each list's slugs or ids, and the writes."""
    day = timedelta(days=1)
    coach, rival, organiser = make.UserFactory(), make.UserFactory(), make.UserFactory(is_superuser=True)
    club = make.SeasonFactory(slug="club", table_games=["battle"], house_rules="No <b>slings</b>.")
    Announcement.objects.create(season=club, title="Snow", text="Bring a coat.")
    ours = make.approved(club, "Sigmar's Öath & <Sons>", BAND, coach=coach)
    theirs = make.approved(club, "Ночная стража", BAND, coach=rival)
    third, fourth = make.teams(club, ["=1+1", "Strays"])
    end_feud(feud=make.feud_between(third, fourth), reason="A wedding", by=organiser)
    agreed(battle := make.fixture(ours, theirs, game="battle"), side("win"), side("", (2, 0, 1)))
    Sequence(battle, theirs).answer(CAPTURED)
    Sequence(battle, ours).until("Trading")
    offer_trade(team=ours, to=theirs, gives=Goods(gold=5), asks=Goods(), by=coach)
    writes = _writes(coach, rival)
    make.score(make.fixture(third, fourth), None, 0, by=organiser)
    call_off_fixture(fixture=make.fixture(third, fourth, due=day), by=organiser, reason="Snow")
    give_bonus(season=club, team=fourth, points=-2, reason="Late", by=organiser)
    make.unhorse(*make.teams(make.SeasonFactory(slug="hush", public=False), "XY"), (1, 1))
    create_demo(slug="demo", teams=4, first=timezone.now() - 1.5 * day, interval=day, programme=GAMES, seed=1)
    hold(make.teams(make.SeasonFactory(slug="fair"), "PQ"))
    list(resolve_all_due())

    kinds = {"seasons": Season, "teams": Team, "knights": Knight}
    kinds |= {"injuries": Injury, "feuds": Feud, "fixtures": Fixture, "reports": Report, "matches": LiveMatch}
    kinds |= {"battles": Battle, "tourneys": Tourney}
    kinds |= {"sequences": PostBattle, "trades": Trade, "captives": Captivity}
    keys = {
        name: list(
            model.objects.order_by("pk").values_list("slug" if hasattr(model, "slug") else "pk", flat=True)
        )
        for name, model in kinds.items()
    }
    keys["rosters"] = list(Team.objects.filter(coach=coach).order_by("pk").values_list("pk", flat=True))
    print(json.dumps({"token": issue_coach_token(user=coach, name="Fuzzer"), "keys": keys, "writes": writes}))
