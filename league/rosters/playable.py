"""A roster that can be played from, for the admin, the public pages and the print alike."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Generic, TypeVar

from django.db.models import prefetch_related_objects
from django.utils import timezone

from league.models import Injury, Knight, KnightStatus, Team
from league.models.knights import ON_ROSTER
from league.models.users import Viewer
from league.rosters.exports import Group, as_drafted, groups_of, lasting_injuries, roster_of
from rules import knights as plain
from rules.campaign.rating import team_rating
from rules.campaign.rout import Rout, rout_of
from rules.catalogue.cards import Card, card_of
from rules.catalogue.entries import Rule
from rules.catalogue.lists import WarbandList

Row = TypeVar("Row", Knight, Group)


@dataclass(frozen=True)
class Playable(Generic[Row]):
    """One who is gone has no card. `shared` has the reminders that were taken off the cards."""

    army: WarbandList
    rows: list[tuple[Row, Card | None]]
    rout: Rout | None
    shared: Sequence[Rule] = ()

    @property
    def by_hand(self) -> bool:
        on_cards = any(card.by_hand for _, card in self.rows if card)
        return on_cards or any(rule.by_hand for rule in (*self.army.warband_rules, *self.shared))


def playable_roster(team: Team, knights: Iterable[Knight], viewer: Viewer | None = None) -> Playable[Knight]:
    """Fetch the knights `with_round`. A `viewer` is told only of injuries from seasons that they may see."""
    army, knights = team.army_list, list(knights)
    prefetch_related_objects([knight for knight in knights if knight.pk], "tale__face")
    injuries = Injury.objects.visible_to(viewer) if viewer else Injury.objects.standing()
    suffered = list(injuries.filter(knight__team=team).in_order())
    rows: list[tuple[Knight, Card | None]] = []
    models: list[plain.Knight] = []
    for knight in knights:
        now = knight.as_playing() if knight.number else as_drafted(knight)
        his = lasting_injuries(knight, now.conditions, [i for i in suffered if i.knight_id == knight.pk])
        rows.append((knight, card_of(army, now, his) if knight.status in ON_ROSTER else None))
        if knight.status == KnightStatus.ACTIVE:
            models += [now] * knight.count
    return Playable(army, rows, rout_of(models))


def playable_card(knight: Knight, viewer: Viewer | None = None) -> Card | None:
    ((_, card),) = playable_roster(knight.team, [knight], viewer).rows
    return card


def printed_roster(team: Team, viewer: Viewer | None = None) -> Playable[Group]:
    """To save paper a group has one card, and a reminder that several cards have is given once."""
    army, groups = team.army_list, groups_of(team, viewer)
    cards = [card_of(army, group.knight, group.injuries) for group in groups]
    every = [rule for card in cards for rule in card.reminders]
    times = Counter((rule.name, rule.text) for rule in every)
    repeated = {(rule.name, rule.text): rule for rule in every if times[rule.name, rule.text] > 1}
    rows: list[tuple[Group, Card | None]] = []
    for group, card in zip(groups, cards, strict=True):
        own = [rule for rule in card.reminders if (rule.name, rule.text) not in repeated]
        rows.append((group, replace(card, reminders=own)))
    models = [group.knight for group in groups if not group.captive for _ in range(group.models)]
    return Playable(army, rows, rout_of(models), [repeated[key] for key in sorted(repeated)])


def sheet_context(team: Team, back: str, viewer: Viewer | None = None) -> dict[str, object]:
    """For the template `league/roster_sheet.html`."""
    roster = roster_of(team)
    return {
        "team": team,
        "roster": roster,
        "playable": printed_roster(team, viewer),
        "rating": team_rating(roster.knights),
        "today": timezone.localdate(timezone=team.season.zone),
        "back": back,
    }
