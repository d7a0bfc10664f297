"""What a revision would do to the team as it is now. Nothing here writes."""

import hashlib
import json
from collections import Counter
from dataclasses import dataclass, field, replace
from typing import Any

from league.ledger.amendments import KNIGHT_WORDS
from league.models import Injury, Knight, KnightStatus, Team
from league.models.knights import ON_ROSTER, VALUE_FIELDS
from league.rosters.approval import name_is_taken
from league.rosters.legality import problems_among
from league.rosters.notes import above_maxima
from league.rosters.revisions.cards import (
    AMOUNTS,
    LISTS,
    Card,
    Changes,
    Edits,
    card_of,
    cost_of,
    current_card,
    dice_of,
    knight_of,
    less,
    same,
    team_card,
    value_text,
)
from league.rosters.revisions.wording import description, differences, label, shown
from league.words import worded
from rules import knights as plain
from rules.campaign.advances import advances_owed
from rules.catalogue.hiring import as_his_type, priced
from rules.catalogue.legality import Problem
from rules.engine.commentary import group_name
from rules.knights import Role, name_key
from rules.profiles import HIGHEST, plays_as
from rules.roster_json import MOST_ITEMS, MOST_MODELS


@dataclass
class Plan:
    """`team` and `knights` are the cards as they would be, the knights' by roster number.

    `lines` tell it, under each name. `misfits` are left out, `warnings` are for the organiser to weigh, and
    any of the `obstacles` stops the whole. `outstanding` is a game that a file may show, and whose XP and
    injuries are still to come. `problems` are the rules of its list that the team would break.
    """

    team: Card
    knights: dict[int, Card] = field(default_factory=dict)
    leaving: list[int] = field(default_factory=list)
    recruits: list[Card] = field(default_factory=list)
    leader: int | None = None
    lines: list[tuple[str, list[str]]] = field(default_factory=list)
    misfits: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    obstacles: list[str] = field(default_factory=list)
    outstanding: str = ""
    problems: list[Problem] = field(default_factory=list)

    @property
    def in_words(self) -> str:
        return " ".join(f"{who}: {'; '.join(words)}." for who, words in self.lines)

    @property
    def stamp(self) -> str:
        """Differs if the page would read otherwise, so that nobody agrees to what they have not seen."""
        told = [self.lines, self.misfits, self.warnings, self.obstacles, [each.key for each in self.problems]]
        return hashlib.sha256(json.dumps(told).encode()).hexdigest()


def make_plan(team: Team, changes: Changes) -> Plan:
    knights = {knight.number or 0: knight for knight in team.knights.all()}
    before = {number: current_card(k) for number, k in knights.items() if k.status in ON_ROSTER}
    plan = Plan(team_card(team), recruits=[_as_listed(team, card) for card in changes.recruits])
    edits = {int(number): each for number, each in changes.knights.items()}
    for number in sorted({*edits, *changes.leaving}):
        knight = knights[number]
        if knight.status != KnightStatus.ACTIVE:
            state = knight.get_status_display().lower()
            plan.misfits.append(
                f"{knight.label} ({state}) is not with the {worded('team')}, so nothing is done to him."
            )
        elif number in changes.leaving:
            plan.leaving.append(number)
        else:
            plan.knights[number] = _fitted(
                plan, knight.label, before[number], edits[number], changes.from_file
            )
            _warn_of(plan, knight, before[number], plan.knights[number])
    if changes.leader:
        _fit_leader(plan, knights[changes.leader])
    plan.team = _fitted(plan, team.name, plan.team, changes.team, changes.from_file)
    _warn_of_hiring_twice(plan, changes, before)
    _withhold_lost_items(plan, changes, before, team_card(team))
    plan.warnings += changes.cautions
    if changes.from_file:
        _warn_of_file(plan, team, before)
    _tell(plan, team, knights, before)
    _check_limits(plan, team, before)
    if team.warband:
        plan.problems = problems_among(team, models_after(plan, knights, before), len(knights) + 1)
        _warn_of_bargains(plan, team)
    return plan


def _as_listed(team: Team, recruit: Card) -> Card:
    """However he was typed or filed, he has the race and the traits of his type."""
    if not team.warband:
        return recruit | {"traits": []}
    listed = card_of(as_his_type(team.army_list, knight_of(recruit)))
    return recruit | {name: listed[name] for name in (*KNIGHT_WORDS, "role")}


def _warn_of_bargains(plan: Plan, team: Team) -> None:
    army = team.price_list
    for card in plan.recruits:
        price = priced(army, knight_of(card)).cost
        warning = f"{card['name']} is given a cost of {card['cost']} gold, where the list asks {price}."
        if card["cost"] < price and warning not in plan.warnings:
            plan.warnings.append(warning)


def models_after(plan: Plan, knights: dict[int, Knight], before: dict[int, Card]) -> list[plain.Knight]:
    """With the numbers and groups that approval would give the recruits."""
    leader = plan.leader or next((number for number, k in knights.items() if k.leader_now), None)
    models = [
        replace(knight_of(card), number=number, group=knights[number].group, leader=number == leader)
        for number, card in (before | plan.knights).items()
        if number not in plan.leaving
    ]
    first = len(knights) + 1
    for number, card in enumerate(plan.recruits, first):
        fellow = knights.get(card.get("joins", 0))
        group = fellow.group if fellow else first + plan.recruits.index(card)
        models.append(replace(knight_of(card), number=number, group=group))
    return models


def _fit_leader(plan: Plan, knight: Knight) -> None:
    role = plan.knights.get(knight.number or 0, {}).get("role", knight.role_now)
    if knight.status != KnightStatus.ACTIVE or knight.number in plan.leaving or role != Role.HERO:
        plan.misfits.append(
            f"{knight.label} cannot lead, since only a hero who is with the {worded('team')} can."
        )
    elif not knight.leader_now:
        plan.leader = knight.number


def _fitted(plan: Plan, who: str, now: Card, edits: Edits, from_file: bool) -> Card:
    """A file may run ahead of a battle's report. What play has brought about since is not done again."""
    card = dict(now)
    for name in now:
        if name not in edits:
            continue
        was, wanted = edits[name]
        if from_file and same(name, wanted, now[name]):
            plan.misfits.append(
                f"{who}: {label(name)} has become {shown(name, wanted)} since, as in the file."
            )
            continue
        if name in LISTS:
            if from_file:
                wanted = less(wanted, less(less(now[name], was), less(now[name], wanted)))
            card[name] = _fitted_list(plan, who, name, was, wanted, now[name])
            continue
        asked = f"{who}: {label(name)} {shown(name, was)} → {shown(name, wanted)} was asked for"
        since = f"{asked}, but it has become {shown(name, now[name])} since"
        if from_file and (further := _overlap(name, was, wanted, now[name])) is not None:
            card[name] = further
            plan.warnings.append(
                f"{since}. The file is taken to show the same change, which makes {further}."
            )
            continue
        value = _fitted_value(name, was, wanted, now[name])
        if value is NO_FIT:
            plan.misfits.append(f"{since}.")
        else:
            card[name] = value
            if now[name] != was and value != now[name]:
                plan.warnings.append(f"{since}. Both changes count, which makes {value}.")
    return card


def _overlap(name: str, was: Any, wanted: Any, now: Any) -> Any:
    """Where a file and play have moved a figure the same way, the one that goes further. Otherwise None."""
    if name not in (*VALUE_FIELDS, *AMOUNTS):
        return None
    asked, played = (
        (plays_as(each) - plays_as(was)) if name in VALUE_FIELDS else each - was for each in (wanted, now)
    )
    # Two payments are two purchases, since nothing is spent by chance.
    if asked * played <= 0 or (name in AMOUNTS and asked < 0):
        return None
    return wanted if abs(asked) > abs(played) else now


NO_FIT = object()


def _fitted_value(name: str, was: Any, wanted: Any, now: Any) -> Any:
    if name in VALUE_FIELDS:
        number = plays_as(now) + plays_as(wanted) - plays_as(was)
        dice = now if dice_of(wanted) == dice_of(was) else wanted
        return value_text(number, dice) if min(1, plays_as(wanted)) <= number <= HIGHEST else NO_FIT
    if name in AMOUNTS:
        # An overdrawn treasury stops the whole revision, since it pays for the rest.
        return NO_FIT if name == "xp" and now + wanted - was < 0 else now + wanted - was
    return wanted if now in (was, wanted) else NO_FIT


def _fitted_list(
    plan: Plan, who: str, name: str, was: list[str], wanted: list[str], now: list[str]
) -> list[str]:
    items = list(now)
    for item in less(was, wanted):
        if item in items:
            items.remove(item)
        else:
            plan.misfits.append(f"{who} no longer has {item} to give up.")
    for item in less(wanted, was):
        if name in ("skills", "conditions") and name_key(item) in map(name_key, items):
            plan.misfits.append(f"{who} has {shown(name, [item])} already.")
        elif name != "stash" and len(items) >= MOST_ITEMS:
            plan.misfits.append(f"{who} has no room for {item}: a list holds {MOST_ITEMS} at most.")
        else:
            items.append(item)
    return items


def _withhold_lost_items(plan: Plan, changes: Changes, before: dict[int, Card], team: Card) -> None:
    """An item that was to change hands, and has been lost since, does not reach its taker."""
    lost: Counter[str] = Counter()
    holders = [(changes.team, "stash", team, plan.team)] + [
        (edits, "equipment", before.get(int(number), {}), plan.knights.get(int(number), {}))
        for number, edits in sorted(changes.knights.items())
    ]
    for edits, name, now, after in holders:
        if name in edits and not (changes.from_file and after and same(name, edits[name][1], now[name])):
            given_up = less(now[name], after[name]) if after else []
            lost.update(less(less(*edits[name]), given_up))
    takers = [(name, now[name], after) for _, name, now, after in holders if after]
    for name, held, after in takers + [("equipment", [], card) for card in plan.recruits]:
        for item in less(after[name], held):
            if lost[item]:
                lost[item] -= 1
                after[name] = less(after[name], [item])
                plan.misfits.append(
                    f"{after['name']} does not get {item}, since its giver cannot hand it over."
                )


def _warn_of_hiring_twice(plan: Plan, changes: Changes, before: dict[int, Card]) -> None:
    names = {name_key(card["name"]) for card in plan.recruits}
    for number, card in before.items():
        if changes.last_number and number > changes.last_number and name_key(card["name"]) in names:
            plan.warnings.append(
                f"{card['name']} has been hired since this was sent, and would be hired again."
            )


def _outstanding(team: Team) -> str:
    """Any game may be played early, and in open play one needs no fixture."""
    if sequence := team.post_battles.filter(
        finished=False, void=False, fixture__reports__isnull=False
    ).first():
        return f"The post-battle sequence of {sequence.fixture} is not finished."
    unreported = team.sides.filter(
        fixture__status="unplayed",
        fixture__reported=False,
        fixture__round__open_play=False,
        fixture__round__game__in=team.season.table_games,
    )
    if side := unreported.order_by("fixture__due_at").first():
        return f"This file may show {side.fixture} ({side.fixture.round}), which has not been reported."
    if team.season.rounds.filter(open_play=True).exists() and not team.season.finished:
        return "This file may show a game of open play that has not been reported."
    return ""


def _shows_battle(now: Card, after: Card) -> bool:
    hurt = any(plays_as(after[name]) < plays_as(now[name]) for name in VALUE_FIELDS)
    return bool(hurt or after["xp"] > now["xp"] or less(after["conditions"], now["conditions"]))


def _warn_of_file(plan: Plan, team: Team, before: dict[int, Card]) -> None:
    after = plan.knights.items()
    if team.season.table_games and any(_shows_battle(before[number], card) for number, card in after):
        plan.outstanding = _outstanding(team)
    held = [*team.stash_now, *(item for number, _ in after for item in before[number]["equipment"])]
    new = less([*plan.team["stash"], *(item for _, card in after for item in card["equipment"])], held)
    if new and plan.team["gold"] == team.gold:
        plan.warnings.append(f"The treasury pays nothing for {', '.join(new)}.")


def _warn_of(plan: Plan, knight: Knight, now: Card, after: Card) -> None:
    risen = [label(name) for name in VALUE_FIELDS if plays_as(after[name]) > plays_as(now[name])]
    for injury in Injury.objects.standing().in_order().filter(knight=knight) if risen else ():
        for name in risen:
            if injury.changes.get(name, 0) < 0:
                plan.warnings.append(
                    f"{knight.label}: {name} rises, though his {injury.get_result_display()} lowered it."
                )
    if after["xp"] > now["xp"] and not knight.gains_xp:
        plan.warnings.append(f"{knight.label} is given XP, though he gains no experience.")
    if (risen or less(after["skills"], now["skills"])) and advances_owed(knight.in_round(None)):
        plan.warnings.append(
            f"{knight.label} still has an advance to roll here. Check that this is not the same one."
        )


def _tell(plan: Plan, team: Team, knights: dict[int, Knight], before: dict[int, Card]) -> None:
    told = [(team.name, differences(team_card(team), plan.team))]
    told += [
        (knights[number].label, differences(before[number], card)) for number, card in plan.knights.items()
    ]
    told += [(knights[number].label, ["leaves, with his equipment"]) for number in plan.leaving]
    if plan.leader:
        told.append((knights[plan.leader].label, ["becomes the leader"]))
    groups = Counter((card["name"], tuple(description(card))) for card in plan.recruits)
    told += [(group_name(name, count), list(words)) for (name, words), count in groups.items()]
    plan.lines = [(who, words) for who, words in told if words]
    army = team.army_list
    for card in (*plan.knights.values(), *plan.recruits):
        plan.warnings += above_maxima(army, knight_of(card))
    if (paid := team.gold - plan.team["gold"]) < (cost := cost_of(plan.recruits)) and cost:
        plan.warnings.append(f"The recruits cost {cost} gold, and the treasury pays {max(paid, 0)}.")
    if plan.lines and team.post_battles.filter(finished=False, void=False).exists():
        plan.warnings.append("A post-battle sequence is still open. What it gives will come on top of this.")
    plan.warnings = list(dict.fromkeys(plan.warnings))


def _check_limits(plan: Plan, team: Team, before: dict[int, Card]) -> None:
    """A limit that the team breaks already stops only what would make that worse."""
    staying = [card for number, card in (before | plan.knights).items() if number not in plan.leaving]
    then, now = (
        Counter(card["role"] for card in cards) for cards in (staying + plan.recruits, before.values())
    )
    models, models_now = (roles.total() - roles[Role.HIRED_SWORD] for roles in (then, now))
    limits = team.limits
    counts = [(worded("knights in all"), then.total(), now.total(), MOST_MODELS)]
    # A team with a list is shown what it breaks, and is not stopped (W6).
    if not team.warband:
        counts.insert(0, ("models", models, models_now, limits.max_models))
        counts.insert(1, ("heroes", then[Role.HERO], now[Role.HERO], limits.max_heroes))
    for what, count, count_now, most in counts:
        if count > max(most, count_now):
            plan.obstacles.append(f"This makes {count} {what}, and the limit is {most}.")
    if models < min(1 if team.warband else limits.min_models, models_now):
        plan.obstacles.append(
            f"A {worded('team')} needs at least {limits.min_models} models; this leaves {models}."
        )
    for name, what in (("gold", "gold"), ("shards", "wyrdstone")):
        if plan.team[name] < min(0, held := getattr(team, name)):
            plan.obstacles.append(f"This takes {held - plan.team[name]} {what}, and {team} has {held}.")
    if plan.team["name"] != team.name and name_is_taken(plan.team["name"], team.season, team):
        plan.obstacles.append(worded("Another team in the season has that name."))
