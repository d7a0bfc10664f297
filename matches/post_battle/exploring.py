"""The steps that find things: a scenario's loot, the search of the ruins, and the place that it turns up.

Each freezes in its `subject` what the team had when it was begun. An exploration without one was begun
before places were played out, and leaves its place to the coach. What the bot answers is no fact to be kept,
so its steps always go by the team as the game met it.
"""

from collections import Counter
from collections.abc import Collection, Sequence
from functools import partial
from typing import Any

from league.campaign.deals import take
from league.campaign.loot import artefacts_found, write_loot
from league.ledger.histories import stash_as_of
from league.models import Cause, KnightStatus
from league.models.knights import ON_ROSTER
from matches.consequences.benefits import aids_from
from matches.consequences.rewards import tell_find, write_find
from matches.models import Step
from matches.post_battle.injuries import harms_of
from matches.post_battle.scene import Scene
from matches.post_battle.steps import Effect, Task
from rules.campaign.exploration import Aid, Find, explore, searchers
from rules.campaign.injuries import HELD
from rules.catalogue.legality import counted_models, most_models
from rules.catalogue.places import aids_of, benefits_among, place_of, ruins
from rules.catalogue.rewards import Loot, Looting, Member, Party, Reward, tell_loot
from rules.engine.commentary import counted, listed
from rules.engine.plain import to_json
from rules.engine.prompts import Play
from rules.knights import Role, Trait, seniority


def _is_new(step: Step) -> bool:
    return not step.answers and not step.outcome and step.basis is None


def is_bots(scene: Scene, side: int) -> bool:
    """Whether the side was an NPC team when it explored."""
    step = scene.step(side, Step.Kind.EXPLORATION)
    return bool((step.subject or {}).get("bot", scene.teams[side].npc and _is_new(step)))


def _still_held(scene: Scene, side: int, names: Sequence[str]) -> list[str]:
    """Those that the stash had on the eve of the game."""
    held = Counter(stash_as_of(scene.teams[side], scene.fixture.eve) if names else ())
    return list((Counter(names) & held).elements())


def _helps(scene: Scene, side: int) -> dict[str, Any]:
    team = scene.teams[side]
    army, knights, bot = team.army_list, scene.went_in(side), is_bots(scene, side)
    if bot:
        benefits = benefits_among(army, stash_as_of(team, scene.fixture.eve))
    else:
        names = [each.name for each in benefits_among(army, team.stash_now)]
        benefits = benefits_among(army, _still_held(scene, side, names))
        knights = [scene.knights(side)[each.number].in_round(None) for each in knights]
    return {
        "aids": to_json(aids_of(army, knights, benefits)),
        "used_up": [item.name for item in benefits if item.used_up],
        "bot": bot,
    }


def exploration_tasks(scene: Scene, side: int) -> list[Task]:
    team, step = scene.teams[side], scene.step(side, Step.Kind.EXPLORATION)
    # The first release wrote a simulated battle's find with its result, and so has no step for it.
    if not scene.game.post_battle or not (scene.report or step.pk):
        return []
    battle_report = scene.as_fought
    part = battle_report.parts[side]
    if side not in battle_report.fighting or not part.fielded:
        return []
    fallen, bot = [fall.knight for fall in part.falls], is_bots(scene, side)
    if _is_new(step) or bot:
        step.subject = _helps(scene, side)
    helps = step.subject or {"aids": [], "used_up": []}
    standing = {0, *part.fielded} - {*fallen}
    aids = [Aid(**aid) for aid in helps["aids"] if aid["holder"] in standing]
    aids += aids_from(scene.benefits[side])
    heroes = searchers(scene.went_in(side), part.fielded, fallen)

    def effect(find: Find | int) -> Effect:
        shards = find if isinstance(find, int) else find.shards
        reason = "Explored" if isinstance(find, int) else tell_find(find, by_hand=step.subject is None)
        words = f"{reason}. Found {counted(shards, 'shard')}"
        if spent := _still_held(scene, side, helps["used_up"]):
            words += f". Used up: {listed(spent)}"

        def write(cause: Cause) -> None:
            write_find(cause=cause, team=team, shards=shards, reason=reason)
            take(cause, team, None, spent)

        return Effect(words, words, write)

    def so_far(find: Find) -> str:
        place = f", and {place.called}. {place.text}" if (place := place_of(find)) else "."
        return f"You have {', '.join(map(str, find.kept))}: {counted(find.shards, 'shard')}{place}"

    def reminder(name: object) -> str:
        if name not in [aid.name for aid in aids]:
            return ""
        army, text = team.army_list, str(name)
        rule = army.tables.rules.get(text) or army.item(text) or army.skill(text)
        return rule.text if rule else ""

    title = "Search the ruins"
    if choosers := [hero.name for hero in heroes if Trait.CHOOSES_DIE in hero.traits]:
        title += f", with two dice apart for {listed(choosers)}"
    start = partial(
        explore, heroes, won=side in battle_report.winners(scene.game), aids=aids, describe=so_far, bot=bot
    )
    return [Task(step, title, start, effect, reminder=reminder)]


def _warband(scene: Scene, side: int) -> dict[str, Any]:
    """As it is now, but with all who fell in the battle, since a correction may bring any of them back."""
    team, roster, away = scene.teams[side].as_in(scene.fixture.season), scene.went_in(side), set()
    led = {each.number for each in roster if each.leader}
    if not is_bots(scene, side):
        knights, fallen = scene.knights(side).values(), harms_of(scene, side)
        roster = [
            each.in_round(None) for each in knights if each.status in ON_ROSTER or each.number in fallen
        ]
        away = {each.number for each in knights if each.status == KnightStatus.CAPTIVE} - set(fallen)
    heroes = [each for each in roster if each.role == Role.HERO and each.number not in away]
    heroes.sort(key=lambda hero: (hero.number in led, seniority(hero)), reverse=True)
    members = [
        Member(each.number, each.name, each.profile.T, each.profile.Ld, each.gains_xp) for each in heroes
    ]
    return {
        "heroes": to_json(members),
        "room": most_models(team.army_list, roster, team.limits) - counted_models(roster),
    }


def _party(scene: Scene, side: int, warband: dict[str, Any]) -> Party:
    harms = {number: his or () for number, his in harms_of(scene, side).items()}
    if scene.simulated and is_bots(scene, side):
        harms = scene.simulated.harms(side)
    lost = {number for number, his in harms.items() if any(harm.fate for harm in his)}
    away = lost | {number for number, his in harms.items() if any(harm.detail == HELD for harm in his)}
    room = warband["room"] + counted_models([each for each in scene.went_in(side) if each.number in lost])
    return Party([Member(**each) for each in warband["heroes"] if each["number"] not in away], max(0, room))


def reward_task(
    scene: Scene, side: int, step: Step, name: str, rewards: Sequence[Reward], intro: str = ""
) -> Task:
    """A total for it is None, and says that the coach has dealt with it on paper."""
    team = scene.teams[side]
    subject = step.subject = step.subject or {}
    if _is_new(step) or "heroes" not in subject or is_bots(scene, side):
        subject |= _warband(scene, side)

    def taken() -> Collection[str]:
        if step.basis is None:
            subject["taken"] = artefacts_found(scene.fixture.season)
        return list(subject.get("taken", ()))

    def start() -> Play[Loot]:
        party = _party(scene, side, subject)
        return (yield from Looting(name, team.army_list, party, ruins().artefacts, taken).play(rewards))

    def effect(loot: Loot | None) -> Effect:
        if loot is None:
            return Effect([name], f"{name}: dealt with on paper")
        knights = scene.knights(side)
        write = partial(write_loot, team=team, knights=knights, loot=loot, source=name)
        return Effect([name, loot], f"{name}: {tell_loot(loot, lambda number: knights[number].name)}", write)

    return Task(step, name, start, effect, intro=intro)


def loot_tasks(scene: Scene, side: int) -> list[Task]:
    """One for each of the scenario's awards that gives the side more than XP (W18)."""
    awards, deeds = scene.deeds(side)
    tasks = []
    for number, award in enumerate(awards, 1):
        if rewards := award.gives * sum(deed.times for deed in deeds if deed.award == award.name):
            tasks.append(
                reward_task(scene, side, scene.step(side, Step.Kind.LOOT, number), award.name, rewards)
            )
    return tasks


def place_tasks(scene: Scene, side: int) -> list[Task]:
    step, place = scene.step(side, Step.Kind.PLACE), None
    for search in exploration_tasks(scene, side):
        find = search.progress.value
        if isinstance(find, Find) and search.step.subject is not None:
            place = place_of(find)
    return [reward_task(scene, side, step, place.name, place.gives, place.text)] if place else []
