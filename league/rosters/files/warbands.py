"""Which warband list a file is read against."""

from dataclasses import replace
from difflib import get_close_matches
from typing import NamedTuple

from league.rosters.files.drafts import Draft, QuestionError
from league.rosters.files.readings import Reading, reading_of
from league.rosters.files.spelling import did_you_mean, names_like
from league.sheets.cells import quoted, tidy, words_of
from rules.catalogue.entries import Grade, Warband, index, singular
from rules.catalogue.lists import Catalogue, WarbandList
from rules.engine.commentary import listed
from rules.errors import RosterError
from rules.knights import LONGEST_NAME

SAY_WHICH = "Say which under “warband”."
# How like a list's name a team's must be, to be taken for a misspelling of it.
VERY_ALIKE = 0.8


class Fit(NamedTuple):
    """How well a list fits a file. The better sorts later."""

    is_kind: bool
    types: int
    in_kind: bool
    in_name: bool


def label_of(warband: Warband) -> str:
    """A club's list may have the name of a built-in one."""
    return f"{warband.name} (club list)" if warband.grade == Grade.CLUB else warband.name


def read_draft(
    draft: Draft, catalogue: Catalogue, own: str = "", *, fixed: bool = False, checking: bool = False
) -> Reading:
    """`own` is the key of the team's list, if it has one. A file may state another, unless it is `fixed`."""
    draft = with_team_name(draft, catalogue)
    army = list_for(draft, catalogue, own, fixed=fixed)
    if army is None and checking:
        army = _worked_out(draft, catalogue)
    return reading_of(draft, army, checking=checking)


def _text(draft: Draft, field: str) -> str:
    return tidy(str(draft.team.get(field) or "")[: 2 * LONGEST_NAME])


def with_team_name(draft: Draft, catalogue: Catalogue) -> Draft:
    """In a sheet that has no other name, "Warband" may stand before the team's name as well as its list."""
    stated = _text(draft, "warband")
    if not stated or draft.ours or draft.team.get("name") or catalogue.find(stated):
        return draft
    names = {singular(name) for warband in catalogue.warbands() for name in (warband.name, *warband.also)}
    if draft.needs_list and get_close_matches(singular(stated), names, cutoff=VERY_ALIKE):
        return draft
    team = dict(draft.team)
    team["name"] = team.pop("warband")
    return replace(draft, team=team)


def list_for(draft: Draft, catalogue: Catalogue, own: str = "", *, fixed: bool = False) -> WarbandList | None:
    """The one that the file states, or else the team's. It is worked out only if the file needs one."""
    army = catalogue.find(own)
    if stated := _text(draft, "warband"):
        named = army if army and singular(stated) in army.warband.keys else catalogue.find(stated)
        if named is None:
            hint = did_you_mean(names_like(stated, catalogue.warbands()))
            hint = hint or "The catalogue has every list, such as Reiklanders, Skaven and Undead."
            error = RosterError if fixed else QuestionError
            raise error(f"There is no warband list {quoted(stated)}. {hint}")
        if fixed and army and named.warband.key != own:
            raise RosterError(
                f"The file is of {named.warband.name}, and the approved roster of {army.warband.name}. "
                "A file cannot change the list of an approved roster."
            )
        return named
    if army is None and draft.needs_list:
        return _worked_out(draft, catalogue)
    return army


def _fits(draft: Draft, catalogue: Catalogue) -> tuple[Fit, list[Warband]]:
    """The best fit, and the lists that have it. Of those, any that the season allows come alone."""
    kind, name = _text(draft, "kind"), _text(draft, "name") or draft.spare_name
    of_kind = catalogue.find(kind)
    fits: dict[Fit, list[Warband]] = {}
    for warband in catalogue.warbands():
        types = index(warband.warriors.values())
        fit = Fit(
            is_kind=of_kind is not None and of_kind.warband.key == warband.key,
            types=sum(singular(line.type) in types for line in draft.lines),
            in_kind=_mentions(kind, warband),
            in_name=_mentions(name, warband),
        )
        fits.setdefault(fit, []).append(warband)
    best = max(fits)
    return best, list(filter(catalogue.house_rules.allows, fits[best])) or fits[best]


def _mentions(text: str, warband: Warband) -> bool:
    def phrase(name: str) -> str:
        return f" {' '.join(map(singular, words_of(name)))} "

    return bool(text) and any(phrase(name) in phrase(text) for name in (warband.name, *warband.also))


def _worked_out(draft: Draft, catalogue: Catalogue) -> WarbandList:
    fit, warbands = _fits(draft, catalogue)
    if not any(fit):
        bare = next(
            (line for line in draft.lines if line.type and line.lacks_profile and not line.remark), None
        )
        if bare is None:
            raise QuestionError(f"No warband list fits this roster. {SAY_WHICH}")
        types = (warrior for warband in warbands for warrior in warband.warriors.values())
        hint = did_you_mean(names_like(bare.type, types)) or "Give his nine values, or the warband's list."
        raise QuestionError(
            f"{bare.place}: {quoted(bare.type)} has no profile, and is a type of no warband list. {hint}"
        )
    if len(warbands) > 1:
        names = listed([label_of(warband) for warband in warbands])
        raise QuestionError(f"Several warband lists fit this roster: {names}. {SAY_WHICH}")
    return WarbandList(warbands[0], catalogue.house_rules)


def likeliest(draft: Draft, catalogue: Catalogue) -> Warband | None:
    """For a file that needs no list, to be offered to its coach. Half of its types must fit, or its kind."""
    fit, warbands = _fits(draft, catalogue)
    if not (fit.is_kind or fit.in_kind or (fit.types and 2 * fit.types >= len(draft.lines))):
        return None
    return max(warbands, key=lambda warband: _values_alike(draft, warband))


def _values_alike(draft: Draft, warband: Warband) -> int:
    """Lists with the same types may differ in a value, as Middenheim's Strength does."""
    types = index(warband.warriors.values())
    return sum(
        str(line.knight.get(name)) == value
        for line in draft.lines
        if (warrior := types.get(singular(line.type)))
        for name, value in warrior.values.items()
    )
