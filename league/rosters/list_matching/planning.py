"""What matching a team to a list would change. Nothing here writes."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, replace

from league.ledger.amendments import KNIGHT_WORDS
from league.ledger.histories import History, current_values, leader_of, read_histories, read_successions
from league.models import Knight, Team
from league.models.knights import ON_ROSTER
from league.rosters.legality import problems_among
from league.rosters.list_matching.guessing import Group, groups_of, known_type, typed_as
from league.rosters.notes import above_maxima
from league.rosters.revisions.cards import card_of, current_card, team_card
from league.rosters.revisions.planning import Plan
from league.rosters.revisions.wording import differences
from rules import knights as plain
from rules.campaign.rating import team_rating
from rules.catalogue.entries import Warrior, singular
from rules.catalogue.hiring import as_his_type
from rules.catalogue.lists import WarbandList
from rules.engine.commentary import counted, group_name, listed
from rules.knights import Role, Trait

# By the `number` of each `Group`. One that has None, or is left out, is kept as typed.
Types = Mapping[int, Warrior | None]


@dataclass(frozen=True)
class Matching:
    """The plan's cards change only words and roles. By roster number, `fixed_xp` does the rest.

    XP and advances are taken back by that, and not by amounts, since a correction may change the amounts.
    """

    plan: Plan
    fixed_xp: dict[int, int]


def plan_matching(team: Team, army: WarbandList, types: Types) -> Matching:
    groups, knights = groups_of(team, army), list(team.knights.all())
    histories = read_histories([team]).knights
    kind = team.kind or army.warband.name
    plan = Plan(team_card(team) | {"warband": army.warband.key, "kind": kind})
    after: dict[Knight, plain.Knight] = {}
    fixed_xp = {}
    for knight in knights:
        after[knight] = knight.in_round(None)
        if warrior := _type_for(knight, army, groups, types):
            after[knight] = _as_matched(knight, histories[knight.pk], army, warrior, team.season_id)
            card = card_of(after[knight])
            words = {name: card[name] for name in (*KNIGHT_WORDS, "role")}
            plan.knights[after[knight].number] = current_card(knight) | words
            if not warrior.gains_xp:
                fixed_xp[after[knight].number] = warrior.xp
    leader = _leader_among(team, after)
    present = {k: replace(after[k], leader=k == leader) for k in knights if k.status in ON_ROSTER}
    matched = copy(team)
    matched.warband, matched.kind = army.warband.key, kind
    matched.rating = team_rating(present.values())
    plan.lines = [(team.name, list(_tell_team(team, matched, army))), *_tell_knights(present, histories)]
    plan.warnings = list(dict.fromkeys(_warnings(team, army, list(present.values()))))
    plan.problems = problems_among(matched, list(present.values()))
    return Matching(plan, fixed_xp)


def _type_for(knight: Knight, army: WarbandList, groups: Sequence[Group], types: Types) -> Warrior | None:
    """One who is gone follows those who were typed as he was, since a correction may bring him back."""
    own = [group for group in groups if knight in group.knights]
    alike = [group for group in groups if singular(group.typed) == singular(typed_as(knight))]
    if not own and not alike:
        return known_type(army, knight)
    # Every page looks him up by his type, so one that the list knows cannot be kept apart from it.
    return types.get((own or alike)[0].number) or army.warrior(knight.type, knight.role_now)


def _as_matched(
    knight: Knight, history: History, army: WarbandList, warrior: Warrior, season_id: int
) -> plain.Knight:
    role = Role(knight.role_now)
    if not warrior.gains_xp:
        knight = copy(knight)
        unadvanced = current_values(knight, replace(history, advances=[]), season_id)
        vars(knight).update(unadvanced, xp_now=warrior.xp)
    if not warrior.gains_xp or Role.HIRED_SWORD in (role, warrior.role):
        role = warrior.role
    return as_his_type(army, replace(knight.in_round(None), type=warrior.name, role=role))


def _leader_among(team: Team, after: Mapping[Knight, plain.Knight]) -> Knight | None:
    """Where nobody was named the leader, the lead passes from one who turns out never to lead."""
    knights = [copy(knight) for knight in after]
    for knight in knights:
        knight.traits = list(after[knight].traits)
    return leader_of(knights, read_successions([team]))


def _tell_team(team: Team, matched: Team, army: WarbandList) -> Iterator[str]:
    yield f"is held to the {army.warband.name} list"
    if army.warband_rules:
        yield f"has the list's own rules: {listed([rule.name for rule in army.warband_rules])}"
    before, after = (
        {
            "kind": each.kind,
            "rating": each.rating,
            "fewest models": each.limits.min_models,
            "most models": each.limits.max_models,
            "most heroes": each.limits.max_heroes,
        }
        for each in (team, matched)
    )
    yield from differences(before, after)


def _tell_knights(
    present: Mapping[Knight, plain.Knight], histories: Mapping[int, History]
) -> list[tuple[str, list[str]]]:
    """The models of a group that change alike are told once."""
    told: Counter[tuple[int, str, tuple[str, ...]]] = Counter()
    for knight, after in present.items():
        words = differences(current_card(knight), card_of(after))
        if not after.gains_xp and (advances := histories[knight.pk].advances):
            words.append(f"loses {counted(len(advances), 'advance')}, since he gains no experience")
        if after.leader and not knight.leader_now:
            words.append("becomes the leader")
        if words:
            told[knight.group or after.number, knight.name, tuple(words)] += 1
    return [(group_name(name, count), list(words)) for (_, name, words), count in told.items()]


def _warnings(team: Team, army: WarbandList, knights: Sequence[plain.Knight]) -> Iterator[str]:
    if not army.house_rules.allows(army.warband):
        yield f"The season does not allow {army.warband.name}."
    for knight in knights:
        yield from above_maxima(army, knight)
        if knight.role == Role.HERO and Trait.NEVER_HERO in knight.traits:
            yield f"{knight.name} stays a hero, though no {knight.type} can become one from now on."
    if team.post_battles.filter(finished=False, void=False).exists():
        yield (
            "A post-battle sequence is still open. It explores and pays upkeep as the warband went into that "
            "game, but gives no XP or advance to one who gains no experience."
        )
