"""From what a warrior has to how he fights in a simulated battle (W22)."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import permutations

from rules.arms import Arms, Effects, Manner, Quality, Weapon, combined
from rules.campaign.combat import NO_ARMOUR
from rules.campaign.worth import shooting_worth, worth
from rules.catalogue.cards import armour_save, as_cast, listed_type, skill_or_rule
from rules.catalogue.entries import SHOOTING, WEAPONS, Item, Kind, Rule, Spell
from rules.catalogue.lists import WarbandList
from rules.catalogue.loading import WIZARD
from rules.engine.game import Game
from rules.engine.setup import Setup
from rules.knights import Knight, Role, Trait
from rules.profiles import HIGHEST

ONE_ARM = "one_arm"
CONDITIONS = {
    "stupidity": Effects(stupidity=True),
    "frenzy": Effects(frenzy=True),
    "cannot_run": Effects(cannot_run=True),
    "hardened": Effects(immune_to_fear=True),
    "horrible_scars": Effects(causes_fear=True),
}
FISTS = Item(name="Fists", kind=Kind.CLOSE, strength="-1", save_modifier=1, family="natural")
TOOTH_AND_CLAW = Item(name="Tooth and Claw", kind=Kind.CLOSE, family="natural")
# Ruling: a roster that was typed freely may name no weapons, and its warriors are not punished for that.
HAND_WEAPON = Item(name="Hand Weapon", kind=Kind.CLOSE)
MANNERS = {
    "natural": Manner.MAUL,
    "spear": Manner.THRUST,
    "dagger": Manner.THRUST,
    "flail": Manner.CRUSH,
    Kind.MUTATION: Manner.MAUL,
    Kind.MISSILE: Manner.SHOT,
    Kind.BLACKPOWDER: Manner.BLAST,
}
BOTH_HANDS = {Quality.TWO_HANDED, Quality.PAIR}
MOST_PISTOLS, MOST_WEAPONS_TRIED = 2, 4


def armed(
    game: Game, setup: Setup, armies: Iterable[WarbandList], enmities: Mapping[tuple[int, int], Sequence[str]]
) -> Setup:
    """For a battle, with each side's list. `enmities` has whom a warrior hates, by side and roster number."""
    if not game.post_battle:
        return setup
    lineups = []
    for side, (lineup, army) in enumerate(zip(setup.lineups, armies, strict=True)):
        knights = (
            replace(each, arms=arms_of(army, each, enmities.get((side, each.number), ())))
            for each in lineup.knights
        )
        lineups.append(replace(lineup, knights=tuple(knights)))
    return replace(setup, lineups=tuple(lineups))


def arms_of(army: WarbandList, knight: Knight, enmities: Sequence[str] = ()) -> Arms:
    """Ruling: he takes in hand whatever is worth most, and keeps it for the whole battle."""
    return max(_Armoury(army, knight, enmities).choices(), key=lambda arms: worth(knight.profile, arms))


def worth_of(army: WarbandList, knight: Knight) -> float:
    return max(worth(knight.profile, arms) for arms in _Armoury(army, knight).choices())


def is_shield(item: Item) -> bool:
    """Or a buckler: armour that takes a hand."""
    helps = item.save_bonus or Quality.PARRY in item.qualities
    return (
        item.kind == Kind.ARMOUR and bool(helps) and not item.save and Quality.CAVALRY not in item.qualities
    )


class _Armoury:
    """All that one warrior has, sorted by its use."""

    def __init__(self, army: WarbandList, knight: Knight, enmities: Sequence[str] = ()) -> None:
        self.army, self.knight, self.warrior = army, knight, listed_type(army, knight)
        self.one_arm = ONE_ARM in knight.conditions
        carried = list(filter(None, map(army.item, knight.equipment)))
        mounted = any(item.kind == Kind.MOUNT for item in carried)
        self.items = [item for item in carried if mounted or Quality.CAVALRY not in item.qualities]
        self.shields = [item for item in self.items if is_shield(item) and not self.one_arm]
        own = army.rules_named(self.warrior.rules if self.warrior else ())
        learnt = filter(None, (skill_or_rule(army, name, self.warrior) for name in knight.skills))
        worn = (item for item in self.items if item.kind not in WEAPONS and not is_shield(item))
        shared = () if knight.role == Role.HIRED_SWORD else army.warband_rules
        # Two of one thing do no more than one.
        rules: list[Rule] = list({each.name: each for each in (*shared, *own, *learnt, *worn)}.values())
        self.spells = [each for each in rules if isinstance(each, Spell)]
        self.rules = [each for each in rules if not isinstance(each, Spell)]
        self.effects = [each.battle for each in self.rules if each.battle.given]
        self.effects += [CONDITIONS[each] for each in knight.conditions if each in CONDITIONS]
        if enmities:
            self.effects.append(Effects(hates=tuple(enmities)))

    def choices(self) -> Iterator[Arms]:
        knight, warband = self.knight, self.army.warband
        guns = [self.weapon(item) for item in self.items if item.kind in SHOOTING and self._can_shoot(item)]
        pistols = [each for each in guns if Quality.CLOSE_COMBAT_SHOT in each.qualities]
        missiles = [each for each in guns if each not in pistols or each.does.quick_reload]
        limbs = [
            self.weapon(each)
            for each in self.rules
            if isinstance(each, Item) and Quality.EXTRA_ATTACK in each.qualities
        ]
        tags = [knight.race, WIZARD if self.spells or (self.warrior and self.warrior.lore) else ""]
        if knight.role != Role.HIRED_SWORD:
            tags += [warband.key, *warband.tags]
        unarmed = Arms(
            weapons=(),
            pistols=tuple(pistols[: 1 if self.one_arm else MOST_PISTOLS]),
            missile=max(missiles, key=lambda each: shooting_worth(knight.profile, each), default=None),
            spells=tuple(sorted(self._spells(), key=lambda each: -shooting_worth(knight.profile, each))),
            save=NO_ARMOUR,
            save_at_range=self._save(self.shields),
            parry_rolls=0,
            effects=combined(each for each in self.effects if not each.only_with),
            tags=tuple(dict.fromkeys(filter(None, tags))),
        )
        for held, shield in self._hands():
            weapons = [*map(self.weapon, held), *limbs]
            if Quality.EXTRA_ATTACK in held[0].qualities:
                weapons.append(weapons[0])
            # A second parrying weapon gives no second roll, but a buckler does.
            parries = sum(any(Quality.PARRY in each.qualities for each in hand) for hand in (held, shield))
            yield replace(unarmed, weapons=tuple(weapons), save=self._save(shield), parry_rolls=parries)

    def _hands(self) -> Iterator[tuple[Sequence[Item], Sequence[Item]]]:
        """Each way to fill his hands: the weapons, and any shield."""
        close = [item for item in self.items if item.kind == Kind.CLOSE]
        single = [item for item in close if BOTH_HANDS.isdisjoint(item.qualities)]
        usable = (single if self.one_arm else close)[::-1][:MOST_WEAPONS_TRIED]
        for item in usable or [self._natural_weapon()]:
            yield [item], []
            if BOTH_HANDS.isdisjoint(item.qualities):
                yield from (([item], [shield]) for shield in self.shields)
        if not self.one_arm:
            partners = [
                each for each in usable if each in single and Quality.NO_SECOND_WEAPON not in each.qualities
            ]
            yield from ((pair, []) for pair in permutations(partners, 2))

    def _natural_weapon(self) -> Item:
        if Trait.CARRIES_NOTHING in self.knight.traits:
            return TOOTH_AND_CLAW
        if self.warrior and self.army.warband.free_weapon in self.army.prices_for(self.warrior):
            return FISTS
        return HAND_WEAPON

    def _can_shoot(self, item: Item) -> bool:
        one_handed = {Quality.THROWN, Quality.CLOSE_COMBAT_SHOT} & set(item.qualities)
        return item.simulated and (bool(one_handed) or not self.one_arm)

    def _save(self, shields: Sequence[Item]) -> int:
        return armour_save([*self.rules, *shields[:1]], mounted=True) or NO_ARMOUR

    def weapon(self, item: Item) -> Weapon:
        """A pistol is no close combat weapon, even in a mêlée."""
        kinds = {Kind.CLOSE if item.kind not in SHOOTING else item.kind, item.family}
        helping = [
            each for each in self.effects if not each.only_with or not kinds.isdisjoint(each.only_with)
        ]
        effects = combined([*helping, item.battle] if item.kind in WEAPONS else helping)
        own = self.knight.profile.S + effects.pop("strength", 0)
        opening = int(item.strength) if item.strength.isdecimal() else own + int(item.strength or 0)
        later = own if Quality.FIRST_ROUND_ONLY in item.qualities else opening
        usual = Manner.CRUSH if Quality.CONCUSSION in item.qualities else Manner.CUT
        return Weapon(
            name=item.name,
            manner=MANNERS.get(item.family, MANNERS.get(item.kind, usual)).value,
            strength=max(1, min(HIGHEST, later)),
            opening_strength=max(1, min(HIGHEST, opening)),
            save_modifier=item.save_modifier + effects.pop("save_modifier", 0),
            range=item.range + (effects.pop("range", 0) if item.range else 0),
            qualities=item.qualities,
            effects=effects,
        )

    def _spells(self) -> Iterator[Weapon]:
        """Those that do harm. Armour, a shield included, stops a wizard from casting, and a priest not."""
        armoured = self.shields or any(item.save for item in self.items)
        for spell in self.spells:
            does = Effects(**combined([*self.effects, spell.battle]))
            if spell.simulated and (does.casts_in_armour or not armoured):
                yield Weapon(
                    name=spell.name,
                    manner=Manner.SPELL.value,
                    strength=spell.strength,
                    opening_strength=spell.strength,
                    range=spell.range,
                    qualities=spell.qualities,
                    effects={"casting": does.casting} if does.casting else {},
                    difficulty=as_cast(spell, self.knight).difficulty or 0,
                    hits=spell.hits,
                    targets=spell.targets,
                )
