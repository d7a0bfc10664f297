from dataclasses import replace

import pytest

from rules.campaign.advances import MAKE_EASIER, ROLL_AGAIN, ROLL_SPELL, hero_advance
from rules.catalogue.cards import card_of
from rules.catalogue.hiring import recruit
from rules.catalogue.learning import lessons_for
from rules.catalogue.lists import Catalogue
from tests.rules.helpers import run


def hired(warband, type, **changes):
    army = Catalogue().find(warband)
    return army, replace(recruit(army, army.warrior(type), type), **changes)


@pytest.mark.clause("W12")
def test_a_hero_is_offered_his_own_tables_and_only_what_he_qualifies_for():
    captain = lessons_for(*hired("reiklanders", "Mercenary Captain")).skills
    assert {"Battle Tongue", "Dodge"} <= set(captain)
    assert not {"Black Hunger", "Sorcery"} & set(captain)
    assert "Battle Tongue" not in lessons_for(*hired("undead", "Vampire")).skills
    assert "Sorcery" in lessons_for(*hired("undead", "Necromancer")).skills
    assert "Haggle" not in lessons_for(*hired("undead", "Dreg")).skills
    assert "Haggle" in lessons_for(*hired("undead", "Dreg", skills=("Alchemist's Notebook",))).skills


@pytest.mark.clause("W12")
def test_a_henchman_picks_among_the_tables_of_his_heroes_and_keeps_to_them():
    army, rat = hired("skaven", "Verminkin")
    assert len(lessons_for(army, rat).tables) == 6
    kept = lessons_for(army, rat, ["special", "speed"])
    assert (kept.tables, "Black Hunger" in kept.skills, "Step Aside" in kept.skills) == ({}, True, False)
    assert list(lessons_for(*hired("ostlanders", "Ogre")).tables) == ["combat", "strength"]


@pytest.mark.clause("W13")
def test_a_known_spell_is_rolled_again_or_made_easier():
    army, wizard = hired("undead", "Necromancer")
    lessons = lessons_for(army, wizard)
    first, second = lessons.spells[:2]
    wizard = replace(wizard, skills=(first,))
    assert run(hero_advance(wizard, 11, lessons), (1, 1), ROLL_SPELL, 1, ROLL_AGAIN, 2).skill == second
    easier = run(hero_advance(wizard, 11, lessons), (1, 1), ROLL_SPELL, 1, MAKE_EASIER).applied_to(wizard)
    (before,), (after,) = (card_of(army, each).spells for each in (wizard, easier))
    assert after.difficulty == before.difficulty - 1


@pytest.mark.clause("W14")
def test_a_magisters_heir_may_take_up_his_rituals():
    assert not lessons_for(*hired("possessed", "Mutant")).spells
    assert len(lessons_for(*hired("possessed", "Mutant", leader=True)).spells) == 6
