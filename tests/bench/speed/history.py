"""What a coach's writes cost after ten times as many battles, on PostgreSQL."""

from time import perf_counter

from django.db import transaction

from tests.battles import CHEST_WOUND, Sequence, agreed, side
from tests.bench.speed.figures import Figure
from tests.bench.speed.seasons import analyse
from tests.campaign import Campaign
from tests.factories import fixture

FALLS = 0.15


def costs(campaign):
    """In milliseconds: a battle reported and confirmed, and then one roll for an injury. Neither is kept."""
    teams = campaign.coached
    ours, theirs = (part.fielded for part in campaign.parts(teams, 0))
    parts = side("win", (ours[0], 1, theirs[0]), fielded=ours), side(fielded=theirs)
    hero = teams[0].knights.get(number=ours[0]).role_now == "hero"
    with transaction.atomic():
        battle = fixture(*teams, game="battle")
        start = perf_counter()
        agreed(battle, *parts)
        entered = perf_counter()
        Sequence(battle, teams[0]).answer(CHEST_WOUND if hero else [6])
        rolled = perf_counter()
        transaction.set_rollback(True)
    return 1000 * (entered - start), 1000 * (rolled - entered)


def fight(campaign, battles):
    for _ in range(battles):
        campaign.battle(campaign.coached, FALLS)
        campaign.free_captives()
    analyse()


def measure(stack, quick):
    stack.new_database()
    few, many, turns = (0, 1, 1) if quick else (10, 100, 15)
    campaign = Campaign(1)
    fight(campaign, few)
    earlier = stack.copy_database()
    fight(campaign, many - few)
    figures = stack.in_turns(earlier, turns, lambda: costs(campaign))
    for what, short, long in zip(("entering a battle", "one post-battle roll"), *figures, strict=True):
        yield Figure(f"{what}, after {many} battles", long, "ms", f"after {few}", short, most=1.5)
