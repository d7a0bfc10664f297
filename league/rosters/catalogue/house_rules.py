"""Setting the house rules that Tiltyard applies to a season, and saying them in words."""

from collections.abc import Iterator

from django.db import transaction

from league import audit
from league.ledger.locks import lock_teams
from league.models import Season, User
from league.rosters.files.warbands import label_of
from league.rosters.legality import keep_purchases
from rules.campaign.limits import Limits
from rules.catalogue.entries import Grade, Item, Kind, Warrior, index, singular
from rules.catalogue.house_rules import COMMON_WORDS, HouseRules
from rules.catalogue.lists import Catalogue
from rules.catalogue.loading import common_tables
from rules.catalogue.parsing import parse
from rules.catalogue.scenarios import LOWEST_CHOOSES, built_in_scenarios
from rules.engine.commentary import listed
from rules.engine.plain import to_json

GRADE_WORDS = dict(
    zip(Grade, ("the official ones", "those of grade 1b", "those of grade 1c", "the club's own"), strict=True)
)


@transaction.atomic
def set_house_rules(*, season: Season, rules: HouseRules, starting_gold: int, by: User | None) -> None:
    """Whatever an approved team has bought keeps its price, and stays legal."""
    applied = {name: value for name, value in to_json(rules).items() if value}
    parse(HouseRules, applied, "The house rules")
    vars(season).pop("scenarios", None)
    season.applied_rules, season.starting_gold = applied, starting_gold
    vars(season).pop("catalogue", None)
    for team in lock_teams(season.teams.approved().exclude(warband="").values_list("pk", flat=True)):
        keep_purchases(team, season)
    words = " ".join(house_rules_in_words(season)) or "There are none."
    audit.note(f"Set the house rules of {season}. {words}", by=by, season_id=season.pk)
    season.save(update_fields=["applied_rules", "starting_gold"])


def things_for_sale(catalogue: Catalogue) -> list[Item | Warrior]:
    """All that a house rule may name. Of two with one name, the later is the common one."""
    common = common_tables()
    own = [item for warband in catalogue.warbands() for item in warband.items.values()]
    return [*own, *common.warriors.values(), *common.items.values()]


def house_rules_in_words(season: Season) -> list[str]:
    rules = season.catalogue.house_rules
    lines = []
    if rules.grades or rules.warbands:
        lines.append(_allowed(season.catalogue))
    if more := season.starting_gold - Limits.starting_gold:
        lines.append(
            f"A warband starts with {abs(more)} gold {'more' if more > 0 else 'less'} than its list gives."
        )
    lines += [f"{COMMON_WORDS[each]}." for each in rules.common]
    if rules.banned:
        lines.append(f"Banned: {listed(sorted(rules.banned))}.")
    if rules.prices:
        lines += _prices(season.catalogue)
    for name, rarity in sorted(rules.rarities.items()):
        lines.append(f"{name} is {f'rare {rarity}' if rarity else 'common'}.")
    if rules.scenario_table:
        lines += _scenario_tables(season)
    return lines


def _scenario_tables(season: Season) -> Iterator[str]:
    for players, who in ((2, "Two warbands"), (3, "Three warbands")):
        if (table := season.scenarios.table(players)) != built_in_scenarios().table(players):
            rows = (f"{total}, {name or LOWEST_CHOOSES.lower()}" for total, name in table.items())
            yield f"{who} roll their scenario on 2D6: {'; '.join(rows)}."


def _allowed(catalogue: Catalogue) -> str:
    rules = catalogue.house_rules
    names = [GRADE_WORDS[grade] for grade in rules.grades]
    names += [label_of(each) for each in catalogue.allowed() if each.grade not in rules.grades]
    return f"Warbands allowed: {listed(names) or 'none'}."


def _prices(catalogue: Catalogue) -> Iterator[str]:
    things = index(things_for_sale(catalogue))
    for name, price in sorted(catalogue.house_rules.prices.items()):
        thing = things.get(singular(name))
        if isinstance(thing, Warrior):
            yield f"{name} costs {price} gold to hire."
        elif thing and thing.kind == Kind.MATERIAL:
            yield f"{name} costs {price} times the price of the plain weapon."
        elif thing and thing.dice:
            yield f"{name} costs {price} gold, and {thing.dice} more at the trading post."
        else:
            yield f"{name} costs {price} gold."
