"""The course of a slam."""

from dataclasses import dataclass, field
from functools import partial

from rules.campaign.d20 import scores
from rules.campaign.sobriety import SAVE_ON, save_bonus
from rules.engine.plain import JsonObject
from rules.engine.prompts import Play, Report, ask, choose, die
from rules.engine.result import Feat, Result, won_by
from rules.engine.rolloff import roll_off
from rules.slam import events, verse
from rules.slam.bot import any_verse
from rules.slam.deeds import true_deeds
from rules.slam.state import Poet, Tavern, fails_on

# The judge answers these two, though each is addressed to the side of the poet being judged.
JUDGE_QUESTIONS = ("verse ruling", "horn ruling")
VERSE_RULINGS = ("stands", "stumbled", "hesitated", "short", "no_deed", "no_insult", "repeated")
HORN_RULINGS = ("drank", "passed_out", "yielded")
# The line in which a simulated verse comes to grief; the failed d20 picks one.
BREAKS_IN = {"stumbled": (8, 6, 4), "short": (4, 6)}


@dataclass
class _Secrets:
    """What would betray a lie, and so stays out of the state."""

    told: set[tuple[str, verse.Deed]] = field(default_factory=set)
    lies: list[events.LieRevealed] = field(default_factory=list)


def play(tavern: Tavern) -> Play[Result]:
    secrets = _Secrets()
    arrivals = {poet.id: tavern.sobriety_of(poet) for poet in tavern.poets.values()}
    tavern.emit(events.SlamBegun(tavern.setup.options["mode"], tavern.real_mead, tavern.judged, arrivals))
    side = yield from roll_off(tavern, "the first verse", tavern.sides_in())
    while len(sides := tavern.sides_in()) > 1:
        # Ruling: turns go round in the order of the sides.
        side = next((each for each in sides if each >= side), sides[0])
        yield from _turn(tavern, side, secrets)
        side += 1
    (winner,) = sides
    tavern.emit(events.LastStanding(winner, tuple(p.id for p in tavern.standing(winner)), tavern.verses))
    tavern.events.extend(secrets.lies)
    return Result(
        scores=tuple(tavern.scores),
        outcomes=won_by(winner, len(tavern.teams)),
        length=tavern.verses,
        feats=(*tavern.feats, *(Feat(poet.id, "slam") for poet in tavern.teams[winner])),
        sobriety={} if tavern.real_mead else {poet.id: poet.sobriety for poet in tavern.poets.values()},
    )


def _turn(tavern: Tavern, side: int, secrets: _Secrets) -> Play[None]:
    holder = tavern.floor[side]
    speaker = tavern.poets[(yield from ask(choose(holder, "speaker", [p.id for p in tavern.standing(side)])))]
    if speaker is not holder:
        tavern.floor[side] = speaker
        tavern.emit(events.TaggedIn(speaker.id, holder.id, forced=False))
    # Ruling: the drinker is picked first, because the insult is for him.
    rivals = [tavern.floor[other].id for other in tavern.sides_in() if other != side]
    target = tavern.poets[(yield from ask(choose(speaker, "drinker", rivals)))]
    if fault := (yield from _speak(tavern, speaker, target, secrets)):
        _put_out(tavern, speaker, fault)
    elif fault := (yield from _drink(tavern, target, speaker)):
        if fault == "passed_out":
            tavern.feats.append(Feat(speaker.id, "outdrinking", target.id))
        _put_out(tavern, target, fault)


def _speak(tavern: Tavern, speaker: Poet, target: Poet, secrets: _Secrets) -> Play[str]:
    """One verse. Returns why its speaker is out (S9), or ""."""
    tavern.verses += 1
    speaker.verses += 1
    cue = _cue(tavern, speaker, target, secrets)
    tavern.emit(
        events.VerseBegun(tavern.verses, speaker.id, target.id, tavern.sobriety_of(speaker), cue.limit)
    )
    answer = yield Report(
        "verse",
        speaker.side,
        speaker.id,
        check=partial(verse.refusal, cue),
        sample=partial(any_verse, tavern, speaker, cue),
        about=cue,
    )
    secrets.told.add((speaker.id, answer["deed"]))
    deliver = _simulate if verse.is_simulated(answer) else _hear
    if fault := (yield from deliver(tavern, speaker, cue, answer)):
        return fault
    return (yield from _bluff(tavern, speaker, answer["deed"] == verse.INVENTION, secrets))


def _cue(tavern: Tavern, speaker: Poet, target: Poet, secrets: _Secrets) -> verse.Cue:
    deeds = true_deeds(speaker.knight)
    sobriety = tavern.sobriety_of(speaker)
    return verse.Cue(
        target=target.id,
        deeds=deeds,
        untold=tuple(index for index in range(len(deeds)) if (speaker.id, index) not in secrets.told),
        limit=verse.time_limit(sobriety),
        begin_within=verse.LAST_GASP_BEGIN if sobriety == 0 else None,
        aloud=tavern.aloud,
        people_only=tavern.real_mead,
    )


def _simulate(tavern: Tavern, speaker: Poet, cue: verse.Cue, answer: JsonObject) -> Play[str]:
    """S10."""
    lines, slip = verse.lines_of(answer["text"]), ""
    danger = fails_on(speaker.sobriety)
    face = yield from die(speaker, "delivery", 20)
    if face <= danger:
        slip = "stumbled" if face % 2 else "short"
        lines = lines[: BREAKS_IN[slip][face // 2 % len(BREAKS_IN[slip])]]
    tavern.emit(events.Verse(speaker.id, cue.target, lines, slip))
    tavern.emit(events.Delivery(speaker.id, face, danger, slip))
    return slip or verse.content_fault(cue, answer)


def _hear(tavern: Tavern, speaker: Poet, cue: verse.Cue, answer: JsonObject) -> Play[str]:
    """S11."""
    lines = verse.lines_of(answer["text"] or "")
    # Ruling: the same verse again tells the same deed again, whichever deed is named for it.
    encore = bool(lines) and any(
        isinstance(event, events.Verse) and (event.knight, event.lines) == (speaker.id, lines)
        for event in tavern.events
    )
    count = None if answer["text"] is None else len(lines)
    tavern.emit(events.Verse(speaker.id, cue.target, lines, ""))
    tavern.emit(events.Timed(speaker.id, answer["seconds"], answer["began"], cue.limit, count))
    fault = (
        verse.clock_fault(cue, answer) or verse.content_fault(cue, answer) or ("repeated" if encore else "")
    )
    if fault or not tavern.judged:
        return fault
    ruling: str = yield Report("verse ruling", speaker.side, speaker.id, VERSE_RULINGS)
    tavern.emit(events.Ruling(speaker.id, ruling))
    return "" if ruling == "stands" else ruling


def _bluff(tavern: Tavern, speaker: Poet, lying: bool, secrets: _Secrets) -> Play[str]:
    """S4. Ruling: the honest roll too, or the mere asking for the die would give a liar away."""
    face = yield from die(speaker, "straight face", 20)
    if not lying:
        return ""
    charisma = scores(speaker.knight).CHA
    if face > charisma:
        tavern.emit(events.Caught(speaker.id, face, charisma))
        return "caught"
    secrets.lies.append(events.LieRevealed(speaker.id, tavern.verses, face, charisma))
    return ""


def _drink(tavern: Tavern, drinker: Poet, host: Poet) -> Play[str]:
    """S6 and S8. Returns why the drinker is out, or ""."""
    if tavern.real_mead:
        ruling: str = yield Report("horn ruling", drinker.side, drinker.id, HORN_RULINGS)
        if ruling != "yielded":
            tavern.emit(events.Horn(drinker.id, host.id))
        return "" if ruling == "drank" else ruling
    bonus = save_bonus(drinker.knight)
    face = yield from die(drinker, "save against poison", 20)
    saved = face + bonus >= SAVE_ON
    if not saved:
        drinker.sobriety -= 1
    tavern.emit(events.Horn(drinker.id, host.id, face, bonus, SAVE_ON, saved, drinker.sobriety))
    return "passed_out" if drinker.sobriety < 0 else ""


def _put_out(tavern: Tavern, poet: Poet, reason: str) -> None:
    poet.out = reason
    for side in tavern.sides_in():
        if side != poet.side:
            tavern.scores[side] += 1
    tavern.emit(events.Out(poet.id, reason, tavern.verses, tuple(tavern.scores)))
    if partners := tavern.standing(poet.side):
        tavern.floor[poet.side] = partners[0]
        tavern.emit(events.TaggedIn(partners[0].id, poet.id, forced=True))
