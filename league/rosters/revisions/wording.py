"""Cards and their differences, in words."""

from typing import Any

from league.ledger.amendments import KNIGHT_WORDS
from league.models.knights import VALUE_FIELDS
from league.rosters.revisions.cards import LABELS, LISTS, Card, less, same
from rules.campaign.injuries import CONDITIONS, NAMES
from rules.engine.commentary import counted

GAINS = {"skills": ("learns", "forgets"), "conditions": ("now has", "no longer has")}


def label(name: str) -> str:
    return LABELS.get(name, name)


def shown(name: str, value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if name in LISTS:
        value = ", ".join(CONDITIONS[each] for each in value) if name == "conditions" else ", ".join(value)
    if name == "traits":
        value = ", ".join(value)
    if name in ("role", "traits"):
        value = value.replace("_", " ")
    return "none" if value in (None, "") else str(value)


def differences(before: Card, after: Card) -> list[str]:
    words = []
    for name in before:
        if same(name, before[name], after[name]):
            continue
        if name in LISTS:
            come_and_gone = less(after[name], before[name]), less(before[name], after[name])
            for verb, items in zip(GAINS.get(name, ("gains", "gives up")), come_and_gone, strict=True):
                if items:
                    words.append(f"{'stash ' if name == 'stash' else ''}{verb} {shown(name, items)}")
        else:
            words.append(f"{label(name)} {shown(name, before[name])} → {shown(name, after[name])}")
    return words


def description(recruit: Card) -> list[str]:
    """All that an organiser would want to know of a new knight."""
    facts = [f"{label(name)} {shown(name, recruit[name])}" for name in KNIGHT_WORDS[1:] if recruit.get(name)]
    injuries = [NAMES.get(key) or CONDITIONS[key] for key in recruit.get("old_injuries", ())]
    misses = recruit.get("old_misses")
    lines = [
        ", ".join([f"joins as a {shown('role', recruit['role'])}", *facts, f"{recruit['xp']} XP"]),
        ", ".join(f"{label(name)} {recruit[name]}" for name in VALUE_FIELDS),
        ", ".join([*recruit["skills"], *recruit["equipment"]]),
        ", ".join(injuries + ([f"misses {counted(misses, 'game')}"] if misses else [])),
    ]
    return list(filter(None, lines))
