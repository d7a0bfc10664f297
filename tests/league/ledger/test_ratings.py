"""Past ratings, held against the whole rosters as they then were."""

from itertools import count

from league.ledger.histories import knights_as_of, rating_of
from league.ledger.history_rows import Until
from league.ledger.ratings import ratings_as_of
from league.models import (
    Amendment,
    Appearance,
    Captivity,
    Cause,
    Change,
    Experience,
    Injury,
    Kit,
    Knight,
    Release,
)
from tests.factories import approved


def test_every_row_that_bears_on_a_rating_counts_from_its_own_round(season):
    team, captor = approved(season, "A", [{}] * 5), approved(season, "B")
    rider, sword, captive, leaver, victim = team.knights.all()
    Knight.objects.filter(pk=sword.pk).update(rating=30)
    positions = count(10, 2)

    def cause(round, **more):
        return Cause.objects.create(season=season, round=round, slot=1, position=next(positions), **more)

    Kit.objects.create(cause=cause(1), team=team, knight=rider, item="Warhorse", gained=True)
    Experience.objects.create(cause=cause(3), knight=victim, xp=2)
    Experience.objects.create(cause=cause(3, void=True), knight=rider, xp=50)
    # A postponed game, played after that of round 3.
    Injury.objects.create(cause=cause(2), knight=rider, result="robbed", roll=36, lost_equipment=["Warhorse"])
    Amendment.objects.create(cause=cause(4), team=team, knight=sword, role="hired_sword")
    Injury.objects.create(cause=cause(5), knight=captive, result="captured", roll=61)
    held = Captivity.objects.create(cause=cause(5), knight=captive, captor=captor)
    Release.objects.create(cause=cause(6), captivity=held, kind="sold")
    Change.objects.create(cause=cause(7), knight=leaver, fate="left")
    Injury.objects.create(cause=cause(8), knight=victim, result="dead", roll=11, fate="dead")
    Knight.objects.create(team=team, name="Recruit", number=6, hired_by=cause(9))
    unhired = Knight.objects.create(team=team, name="Mistake", number=7, hired_by=cause(9, void=True))
    Appearance.objects.create(cause=cause(10), knight=unhired)

    rounds = [Until(season.pk, round) for round in range(11)]
    assert [then[team.pk] for then in ratings_as_of([team], rounds)] == [
        25,
        30,
        25,
        27,
        52,
        52,
        47,
        42,
        35,
        40,
        45,
    ]
    for point in (*rounds, Until(season.pk, before=14)):
        assert ratings_as_of([team], [point]) == [{team.pk: rating_of(knights_as_of([team], point)[team.pk])}]
