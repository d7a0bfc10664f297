"""Making a verse of four couplets that are true, and that the room has not heard."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from rules.campaign.d20 import full_sobriety
from rules.engine.dice import Dice
from rules.knights import Tale, whom
from rules.slam.deeds import SMALL_DEEDS
from rules.slam.events import Out, Verse
from rules.slam.poetry.boasts import BOASTS
from rules.slam.poetry.couplets import Couplet, Couplets
from rules.slam.poetry.drink import slurred, sobered
from rules.slam.poetry.facts import standing_facts, tonights_facts
from rules.slam.poetry.heckles import HECKLES
from rules.slam.poetry.insults import INSULTS
from rules.slam.poetry.jibes import JIBES
from rules.slam.poetry.misfortunes import MISFORTUNES
from rules.slam.poetry.openings import OPENINGS
from rules.slam.poetry.small_boasts import SMALL_BOASTS
from rules.slam.poetry.toasts import TOASTS
from rules.slam.state import Poet, Tavern
from rules.slam.verse import is_unprintable

SHAPES = (
    ("opening", "boast", "jibe", "toast"),
    ("opening", "boast", "jibe", "toast"),
    ("opening", "jibe", "boast", "toast"),
    ("opening", "boast", "jibe", "insult"),
    ("boast", "jibe", "insult", "toast"),
    ("boast", "jibe", "jibe", "toast"),
    ("jibe", "boast", "insult", "toast"),
)
STAGES = ("sober", "merry", "sodden")
LONGEST_NAME, LONGEST_QUOTE = 32, 100
SCANS_UP_TO = 12
EPITHET = re.compile(r"(,| \(| (?:of|the|von|van|de|du) )")
TITLE = re.compile(r"^(?:Sir|Dame|Lady|Lord|Brother|Sister|Father|Mother|Captain) (?=[A-Z])")


@dataclass(frozen=True)
class Subject:
    """Couplets on one matter, the words for their slots, and a handicap against being picked."""

    couplets: Couplets
    words: Mapping[str, str] = field(default_factory=dict)
    handicap: float = 0


def quoted(text: str, longest: int = LONGEST_QUOTE) -> str:
    """A user's text, on one line and of a length that can be recited."""
    text = " ".join("".join(" " if is_unprintable(each) else each for each in text).split())
    if len(text) <= longest:
        return text
    return text[:longest].rsplit(" ", 1)[0].rstrip(",;:") + "…"


def short_name(name: str) -> str:
    """A name that will fit a line: Sir Odo for Sir Odo of the Weeping Marsh."""
    name = quoted(name)
    if len(name) > SCANS_UP_TO:
        start, *epithet = EPITHET.split(name, maxsplit=1)
        # "Knights of the Lake" keeps its lake: one word before "of" may be no name at all.
        if start and (" " in start or epithet[:1] != [" of "]):
            name = start
    return quoted(TITLE.sub("", name) if len(name) > SCANS_UP_TO else name, LONGEST_NAME)


def name_in_verse(tale: Tale) -> str:
    """A team keeps its whole name."""
    return quoted(tale.other, LONGEST_NAME) if tale.kind == "defeat" else short_name(tale.other)


class Composer:
    """One verse in the making. All that it knows of earlier verses it reads from the events."""

    def __init__(self, tavern: Tavern, speaker: Poet, target: Poet, dice: Dice) -> None:
        self.tavern, self.speaker, self.target, self.dice = tavern, speaker, target, dice
        verses = [event for event in tavern.events if isinstance(event, Verse)]
        self.now = len(verses)
        self.heard = {sobered(line): at for at, verse in enumerate(verses) for line in verse.lines}
        self.words = {
            "me": short_name(speaker.knight.name),
            "foe": short_name(target.knight.name),
            "team": quoted(tavern.setup.lineups[target.side].name, LONGEST_NAME),
            "type": quoted(target.knight.type, LONGEST_NAME),
        }
        sober = speaker.sobriety >= min(4, full_sobriety(speaker.knight))
        self.stage = 0 if sober else 1 if speaker.sobriety > 1 else 2

    def best_deed(self, deeds: Sequence[Tale], untold: Sequence[int]) -> int:
        """A deed from the record before a small one, unless its kind is worn out."""
        return min(untold, key=lambda index: self._weariness(self._boast(deeds[index])))

    def verse(self, deed: Tale | None) -> str:
        """Eight lines. A lie, for which `deed` is None, is worded just as a truth would be."""
        occasions = self._occasions()
        must_open = any(self._fresh(occasion) for occasion in occasions)
        shape = self.dice.pick([shape for shape in SHAPES if "opening" in shape or not must_open])
        jibes = self._jibes()
        insults = [Subject(INSULTS)]
        tiers = {
            "boast": [[self._boast(tale) for tale in ([deed] if deed else SMALL_DEEDS)]],
            "jibe": [jibes, insults],
            "insult": [insults, jibes],
            "opening": [occasions, *self._staged(OPENINGS), insults, jibes],
            "toast": [*self._staged(TOASTS), insults, jibes],
        }
        picked = [self._pick(tiers[part]) for part in shape]
        lines = [line for couplet, _ in picked for line in couplet.lines]
        if self.stage:
            lines = slurred(lines, self.speaker.sobriety, self.dice)
        filled = (line.format(**self.words, **picked[at // 2][1].words) for at, line in enumerate(lines))
        return "\n".join(filled)

    def _pick(self, tiers: Sequence[Sequence[Subject]]) -> tuple[Couplet, Subject]:
        """A new couplet from the first tier that has one, or else one of those heard longest ago."""
        for tier in tiers:
            if subjects := [subject for subject in tier if self._fresh(subject)]:
                subject = min(subjects, key=self._weariness)
                couplet = self.dice.pick(self._fresh(subject))
                break
        else:
            stale = [(couplet, each) for tier in tiers for each in tier for couplet in each.couplets]
            couplet, subject = min(stale, key=lambda pair: self.heard[pair[0].mark] + self.dice.random())
        self.heard[couplet.mark] = self.now
        return couplet, subject

    def _fresh(self, subject: Subject) -> list[Couplet]:
        return [couplet for couplet in subject.couplets if couplet.mark not in self.heard]

    def _weariness(self, subject: Subject) -> tuple[bool, float]:
        """How little the room wants more of a subject, with some chance in it."""
        heard = [self.heard[couplet.mark] for couplet in subject.couplets if couplet.mark in self.heard]
        just_now = 3 if self.now in heard else 0
        weight = subject.handicap + len(heard) + just_now + self.dice.random()
        return len(heard) == len(subject.couplets), weight

    def _subject(self, pool: Iterable[Couplet], handicap: float = 0, **words: str) -> Subject:
        """Only the couplets whose slots can all be filled."""
        known = {slot for slot, word in (self.words | words).items() if word}
        return Subject(tuple(couplet for couplet in pool if couplet.slots <= known), words, handicap)

    def _tale(self, material: Mapping[str, Couplets], tale: Tale, listener: Poet) -> Subject:
        """A tale's couplets. Those under "<kind>_personal" are for when its other party is `listener`."""
        team = self.tavern.setup.lineups[listener.side].name
        # Names repeat, so a tale that says exactly whom it is about is held to that.
        personal = tale.other in (listener.knight.name, team) and tale.whom in (
            "",
            whom(team, listener.knight.number),
        )
        if personal and f"{tale.kind}_personal" in material:
            return self._subject(material[f"{tale.kind}_personal"], -0.5)
        text = quoted(tale.text).rstrip(".") or quoted(tale.kind.replace("_", " ")) or "…"
        other = "" if personal else name_in_verse(tale)
        return self._subject(material.get(tale.kind, material["told"]), other=other, text=text)

    def _boast(self, deed: Tale) -> Subject:
        if deed in SMALL_DEEDS:
            return self._subject(SMALL_BOASTS[deed.kind], 2)
        return self._tale(BOASTS, deed, self.target)

    def _jibes(self) -> list[Subject]:
        """Real misfortunes come first, then what has happened tonight, then what the roster says."""
        knight = self.target.knight
        return [
            *(self._tale(MISFORTUNES, tale, self.speaker) for tale in dict.fromkeys(knight.misfortunes)),
            *(self._subject(HECKLES.get(fact, ()), 1.1) for fact in tonights_facts(self.tavern, self.target)),
            *(self._subject(JIBES.get(fact, ()), 1.3) for fact in standing_facts(knight)),
        ]

    def _occasions(self) -> list[Subject]:
        """Openings for the first verse of all, and for the one after a rival has gone out."""
        if not self.now:
            return [self._subject(OPENINGS["first"])]
        for event in reversed(self.tavern.events):
            if isinstance(event, Verse):
                break
            if isinstance(event, Out):
                fallen = self.tavern.poets[event.knight]
                occasion = "partner_out" if fallen.side == self.speaker.side else "rival_out"
                return [self._subject(OPENINGS[occasion], other=short_name(fallen.knight.name))]
        return []

    def _staged(self, material: Mapping[str, Couplets]) -> list[list[Subject]]:
        """A drunk may claim to be soberer than he is, but never the other way about."""
        return [[self._subject(material[stage])] for stage in STAGES[self.stage :: -1]]
