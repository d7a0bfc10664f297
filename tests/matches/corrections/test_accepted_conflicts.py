"""A conflict that the organiser lets stand stays hidden, and hides no other."""

from importlib import import_module

import pytest
from django.apps import apps

from league.campaign.deals import FreeEntry, Hiring, enter_deal
from league.errors import LeagueError
from league.ledger.conflicts import WORDS, Kind, open_conflicts
from league.ledger.rebuilding import rebuilding
from league.models import Team
from league.rosters.approval import accept_conflicts
from matches.corrections.entries import undo_entry
from rules.catalogue.market.equipment import Move, Sell
from tests.battles import AnyTime, Sequence, agreed, bought, conflicts, corrected, now, side
from tests.factories import fixture, knight_of
from tests.rules.helpers import knight

MIGRATION = import_module("league.migrations.0006_typed_conflicts")
BY_TEN = ["The treasury is overdrawn by 10 gold."]


@pytest.fixture
def enter(reds, organiser):
    return lambda deal: enter_deal(team=reds, deal=deal, by=organiser)


@pytest.fixture
def undo(organiser):
    return lambda cause: undo_entry(cause=cause, by=organiser, reason="A slip")


@pytest.fixture
def accept(reds, organiser):
    def accept(seen=None):
        stamps = [each.stamp for each in seen or open_conflicts(now(reds))]
        accept_conflicts(team=reds, conflicts=stamps, reason="No matter", by=organiser)

    return accept


@pytest.fixture
def gifts(reds, enter, undo):
    """Three gifts of 10 gold were spent. One is undone, and these are the others."""
    first, *others = (enter(FreeEntry("Gift", gold=10)) for _ in range(3))
    enter(bought(["Crown"], now(reds).gold))
    undo(first)
    assert conflicts(reds) == BY_TEN
    return others


def test_an_accepted_overdraft_does_not_hide_a_later_one_of_the_same_size(reds, gifts, enter, undo, accept):
    accept()
    assert conflicts(reds) == []
    enter(FreeEntry("Wages", gold=10))
    assert now(reds).conflicts_accepted == {}
    undo(gifts[0])
    assert conflicts(reds) == BY_TEN


def test_an_accepted_overdraft_is_hidden_as_it_shrinks_and_shown_if_it_grows(
    reds, gifts, enter, undo, accept
):
    accept()
    wages = enter(FreeEntry("Wages", gold=4))
    assert conflicts(reds) == []
    undo(wages)
    assert conflicts(reds) == BY_TEN


def test_a_debt_that_has_grown_since_it_was_shown_is_not_accepted(reds, gifts, undo, accept):
    seen = open_conflicts(now(reds))
    undo(gifts[0])
    with pytest.raises(LeagueError, match="has changed"):
        accept(seen)
    assert conflicts(reds) == ["The treasury is overdrawn by 20 gold."]


def test_a_rename_does_not_revive_a_conflict_and_its_like_is_still_shown(reds, enter, undo, accept):
    def sell_an_axe_that_was_never_bought():
        purchase = enter(bought(["Axe"], 5, knight_of(reds)))
        enter(AnyTime(Sell("Axe", 1)))
        undo(purchase)

    sell_an_axe_that_was_never_bought()
    accept()
    with rebuilding(reds.pk):
        reds.knights.filter(number=1).update(name="Sir Anew")
    assert conflicts(reds) == []
    sell_an_axe_that_was_never_bought()
    assert conflicts(reds) == ["Sir Anew gave up Axe, without having held it."]


@pytest.mark.slow
def test_the_upgrade_keeps_what_was_accepted_and_what_was_open(
    battle, reds, blues, organiser, enter, undo, accept
):
    agreed(battle, side(), side("win"))
    Sequence(battle, reds).answer([6, 6], [4], 3)
    hired, purchase = enter(Hiring(knight("Stray"))), enter(bought(["Axe"], 5))
    enter(AnyTime(Move("Axe", to=1)))
    agreed(second := fixture(reds, blues, game="battle"), side(fielded=[2, 3, 5]), side("win"))
    Sequence(second, reds).answer([3, 4], "WS")
    enter(bought(["Crown"], now(reds).gold))
    undo(hired), undo(purchase)
    corrected(
        battle, side("", (3, 1, 1), fielded=[3]), side("win"), injuries={(0, 3): ("dead", 1)}, by=organiser
    )
    sentences = conflicts(reds)
    assert len(reds.conflicts) == 5
    accept(open_conflicts(reds)[:-1])
    typed = now(reds).conflicts, reds.conflicts_accepted

    Team.objects.update(conflicts_accepted=[])
    past = "The treasury is overdrawn by 9999 gold."
    Team.objects.filter(pk=reds.pk).update(
        conflicts=sentences[-1:], conflicts_accepted=[past, *sentences[:-1]]
    )
    MIGRATION.type_conflicts(apps, None)
    assert (now(reds).conflicts, reds.conflicts_accepted) == typed
    assert now(blues).conflicts_accepted == {}


def test_every_kind_has_words():
    assert set(WORDS) == set(Kind)
