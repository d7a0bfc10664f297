import pytest

from matches.consequences.territory_stakes import pick_stake
from tests.factories import fixture
from tests.maps import claimed, mapped
from tests.matches.reports.test_races import successes

pytestmark = [pytest.mark.clause("W24"), pytest.mark.django_db(transaction=True)]


def test_of_two_battles_that_stake_one_territory_at_once_only_one_has_it():
    _, (a, b, c, d), (mint,) = mapped("ABCD", Mint={})
    ours, theirs = fixture(a, b, game="battle"), fixture(c, d, game="battle")
    acts = lambda: claimed(ours, mint), lambda: pick_stake(fixture=theirs, stake=mint.pk, by=c.coach)
    assert (successes(*acts), mint.fixtures.count()) == (1, 1)
