"""A league with something in every list, and a game for its coach to report and another to confirm."""

import json
from datetime import timedelta

from django.utils import timezone

from league.models import Announcement, Feud, Injury, Knight, Season, Team
from league.tokens.issuing import issue_coach_token
from matches.demo import create_demo
from matches.feuding import end_feud
from matches.models import Fixture
from matches.points import give_bonus
from matches.rescheduling import call_off_fixture
from matches.resolving import resolve_all_due
from tests import factories as make
from tests.battles import BAND, agreed, report, side

GAMES = (("slam", {}), ("hexball", {}), ("joust", {}))


def populate():
    """Run inside an installation. It prints a coach's token, and each list's slugs or ids, oldest first."""
    day = timedelta(days=1)
    coach, rival, organiser = make.UserFactory(), make.UserFactory(), make.UserFactory(is_superuser=True)
    club = make.SeasonFactory(slug="club", table_games=["battle"], house_rules="No <b>slings</b>.")
    Announcement.objects.create(season=club, title="Snow", text="Bring a coat.")
    ours = make.approved(club, "Sigmar's Öath & <Sons>", BAND, coach=coach)
    theirs = make.approved(club, "Ночная стража", BAND, coach=rival)
    third, fourth = make.teams(club, ["=1+1", "Strays"])
    make.draft(make.SeasonFactory(slug="next"), "Hopefuls", coach=coach)
    end_feud(feud=make.feud_between(third, fourth), reason="A wedding", by=organiser)
    agreed(make.fixture(ours, theirs, game="battle"), side("win"), side())
    make.fixture(ours, third, game="battle")
    report(make.fixture(theirs, ours, game="battle"), side("win"), side(), by=rival)
    make.score(make.fixture(third, fourth), None, 0, by=organiser)
    call_off_fixture(fixture=make.fixture(third, fourth, due=day), by=organiser, reason="Snow")
    give_bonus(season=club, team=fourth, points=-2, reason="Late", by=organiser)
    make.unhorse(*make.teams(make.SeasonFactory(slug="hush", public=False), "XY"), (1, 1))
    create_demo(slug="demo", teams=4, first=timezone.now() - 1.5 * day, interval=day, programme=GAMES, seed=1)
    list(resolve_all_due())

    kinds = {"seasons": Season, "teams": Team, "knights": Knight}
    kinds |= {"injuries": Injury, "feuds": Feud, "fixtures": Fixture}
    keys = {
        name: list(
            model.objects.order_by("pk").values_list("slug" if hasattr(model, "slug") else "pk", flat=True)
        )
        for name, model in kinds.items()
    }
    print(json.dumps({"token": issue_coach_token(user=coach, name="Bot"), "keys": keys}))
