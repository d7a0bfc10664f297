"""What a team's standing rows add up to, now or at some point in the past. Nothing here writes."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from django.db.models import Count, F, Q, Sum

from league.ledger.history_rows import LAST, MOMENT, Moment, Until, standing_rows
from league.ledger.snapshots import as_submitted
from league.models import (
    Absence,
    Advance,
    Amendment,
    Appearance,
    Captivity,
    Cause,
    Change,
    Drink,
    Experience,
    Injury,
    Kit,
    Knight,
    KnightStatus,
    LedgerEntry,
    Peace,
    Release,
    Succession,
    Team,
)
from league.models.history import R, RowQuerySet
from league.models.knights import ON_ROSTER
from rules.campaign.advances import advanced_to, moved_by
from rules.campaign.rating import knight_rating
from rules.knights import Role, seniority
from rules.profiles import Profile


@dataclass
class History:
    """One knight's standing rows. `played` and `sat_out` are read only for those who were ever laid off."""

    harms: list[Injury | Change] = field(default_factory=list)
    advances: list[Advance] = field(default_factory=list)
    kit: list[Kit] = field(default_factory=list)
    amendments: list[Amendment] = field(default_factory=list)
    described: dict[str, Any] = field(default_factory=dict)
    played: list[Moment] = field(default_factory=list)
    sat_out: list[Moment] = field(default_factory=list)
    drinking: list[list[int]] = field(default_factory=list)
    # From when until when he was a captive, with None for ever.
    held: list[tuple[Moment, Moment | None]] = field(default_factory=list)
    captivity: str = ""
    xp: int = 0
    games: int = 0

    @property
    def injuries(self) -> list[Injury]:
        return [harm for harm in self.harms if isinstance(harm, Injury)]

    @property
    def laid_off(self) -> bool:
        return any(
            harm.misses or harm.fate or getattr(harm, "result", "") == "captured" for harm in self.harms
        )

    @property
    def changes(self) -> Counter[str]:
        """What play has done to his values, in all."""
        changes = Counter(advance.characteristic for advance in self.advances if advance.characteristic)
        for harm in self.harms:
            changes.update(harm.changes)
        return changes

    def misses_before(self, moment: Moment) -> int:
        """The games that he has yet to miss then. Those of earlier seasons are cleared (C28)."""
        layoffs = [(moment_of(harm.cause), harm.misses) for harm in self.harms] + [
            (at, -1) for at in self.sat_out
        ]
        misses = 0
        # In order, so that a game sat out is not set against a later injury.
        for at, games in sorted(layoffs):
            if at.season == moment.season and at.position < moment.position:
                misses = max(0, misses + games)
        return misses


@dataclass
class Histories:
    """By knight id; and by team id, the stashes' rows and the amended columns."""

    knights: dict[int, History] = field(default_factory=lambda: defaultdict(History))
    stashes: dict[int, list[Kit]] = field(default_factory=lambda: defaultdict(list))
    paid_for_nothing: list[Peace] = field(default_factory=list)
    described: dict[int, dict[str, Any]] = field(default_factory=lambda: defaultdict(dict))


def moment_of(cause: Cause) -> Moment:
    return Moment(cause.position, cause.season_id, cause.round)


def read_histories(teams: Sequence[Team], until: Until | None = None) -> Histories:
    theirs = Q(knight__team__in=teams)
    found = read_records(theirs, Q(team__in=teams), until)
    paid = standing_rows(Peace.objects.filter(payer__in=teams), until).select_related("payer", "cause")
    found.paid_for_nothing = list(paid.exclude(settles__cause__void=False).order_by("pk"))
    knights = found.knights
    if laid_off := [pk for pk, each in knights.items() if each.laid_off]:
        absences = standing_rows(Absence.objects.filter(knight__in=laid_off), until)
        for knight, *at in absences.values_list("knight", *MOMENT):
            knights[knight].sat_out.append(Moment(*at))
        appearances = standing_rows(Appearance.objects.filter(knight__in=laid_off), until)
        for knight, *at in appearances.values_list("knight", *MOMENT):
            knights[knight].played.append(Moment(*at))
    season = until.season if until else F("knight__team__season")
    drinks = standing_rows(Drink.objects.filter(theirs, cause__season=season), until).in_order()
    for knight, *drink in drinks.values_list("knight", "round", "left_with", "sobering"):
        knights[knight].drinking.append(drink)
    experience = standing_rows(Experience.objects.filter(theirs), until)
    for knight, xp in experience.values_list("knight").annotate(Sum("xp")):
        knights[knight].xp = xp
    appearances = standing_rows(Appearance.objects.filter(theirs), until)
    for knight, games in appearances.values_list("knight").annotate(Count("id")):
        knights[knight].games = games
    return found


def read_records(knights: Q, holders: Q, until: Until | None = None) -> Histories:
    """Injuries, advances, kit and amendments, without the rows that every game adds.

    `knights` picks among the rows that always name a knight, and `holders` among those that may name none.
    """

    def read(rows: RowQuerySet[R]) -> RowQuerySet[R]:
        return standing_rows(rows, until).select_related("cause").in_order()

    found = Histories()
    injuries = read(Injury.objects.filter(knights))
    harms: list[Injury | Change] = [*injuries, *read(Change.objects.filter(knights))]
    for harm in harms:
        found.knights[harm.knight_id].harms.append(harm)
    for advance in read(Advance.objects.filter(knights)):
        found.knights[advance.knight_id].advances.append(advance)
    for kit in read(Kit.objects.filter(holders)):
        (found.knights[kit.knight_id].kit if kit.knight_id else found.stashes[kit.team_id]).append(kit)
    _read_amendments(found, holders, until)
    if any(injury.result == "captured" for injury in injuries):
        _read_captivities(found, list(read(Captivity.objects.filter(knights))), until)
    return found


def _read_captivities(found: Histories, captivities: list[Captivity], until: Until | None) -> None:
    releases = standing_rows(Release.objects.filter(captivity__in=captivities), until)
    ends = {end.captivity_id: end for end in releases.select_related("cause")}
    for taken in captivities:
        history, end = found.knights[taken.knight_id], ends.get(taken.pk)
        sold = end is not None and end.kind == Release.Kind.SOLD
        history.held.append((moment_of(taken.cause), moment_of(end.cause) if end and not sold else None))
        if sold or (end is None and not history.captivity):
            history.captivity = KnightStatus.SOLD if sold else KnightStatus.CAPTIVE


def _read_amendments(found: Histories, holders: Q, until: Until | None) -> None:
    """Names are always today's. Void rows are read too, since the first holds the name to go back to."""
    # The causes that matched a team to a list. The team's row comes before those of its knights.
    matchings = set()
    for row in Amendment.objects.filter(holders).select_related("cause").order_by("id"):
        history = found.knights[row.knight_id] if row.knight_id else None
        described = history.described if history else found.described[row.team_id]
        described.update(row.was | described)
        if row.cause.void:
            continue
        by_then = until is None or until.has(moment_of(row.cause))
        if "warband" in row.now:
            matchings.add(row.cause_id)
        # A game that is worked out again must meet the traits of its day, and no list that came later.
        if by_then:
            described.update(row.now)
        elif row.cause_id not in matchings:
            described.update({name: value for name, value in row.now.items() if name != "traits"})
        if history and by_then:
            history.amendments.append(row)
            if row.fixed_xp is not None:
                history.advances = []


class Holdings(NamedTuple):
    """`missing` rows gave up what was not held, and `carried` is what each injury found him with."""

    held: list[str]
    missing: list[Kit]
    carried: dict[Injury, list[str]]


def holdings(first: Iterable[str], kit: Sequence[Kit], injuries: Sequence[Injury] = ()) -> Holdings:
    """In order, so that an injury never takes what was bought after it."""
    found = Holdings(list(first), [], {})
    rows: list[Kit | Injury] = [*injuries, *kit]
    for row in sorted(rows, key=lambda row: row.cause.position):
        if isinstance(row, Injury):
            found.carried[row] = list(found.held)
            for item in row.lost_equipment:
                if item in found.held:
                    found.held.remove(item)
        elif row.gained:
            found.held.append(row.item)
        elif row.item in found.held:
            found.held.remove(row.item)
        else:
            found.missing.append(row)
    return found


def current_values(knight: Knight, history: History, season_id: int) -> dict[str, Any]:
    injuries, advances = history.injuries, history.advances
    raised = [*knight.old_raised, *(advance.characteristic for advance in advances if advance.characteristic)]
    conditions = [
        *knight.old_conditions,
        *(injury.condition for injury in injuries if injury.condition),
        *(condition for row in history.amendments for condition in row.conditions),
    ]
    role, advanced = _progress(knight, history)
    return {
        **history.described,
        "status": _status(knight, history),
        "role_now": role,
        "profile_now": [max(0, value) for value in amended_profile(knight, history).changed(history.changes)],
        "rolls_now": {name: text for row in history.amendments for name, text in row.rolls.items()},
        "xp_now": knight.xp + history.xp,
        "skills_now": _skills(knight, history),
        "equipment_now": holdings(knight.equipment, history.kit, injuries).held,
        "conditions": list(dict.fromkeys(conditions)),
        "raised": raised,
        "advanced_to": advanced,
        "drinking": history.drinking,
        "misses": history.misses_before(Moment(LAST, season_id, LAST)),
        "games": history.games,
    }


def amended_profile(knight: Knight, history: History) -> Profile:
    """What his advances and injuries apply to."""
    submitted = as_submitted(knight).profile._asdict()
    return Profile(
        *(
            value + sum(row.values.get(name, 0) for row in history.amendments)
            for name, value in submitted.items()
        )
    )


def _skills(knight: Knight, history: History) -> list[str]:
    rows = (*history.advances, *history.harms)
    skills = [*knight.skills, *(row.skill for row in rows if isinstance(row, Advance | Change) and row.skill)]
    for row in history.amendments:
        for skill in row.forgotten:
            if skill in skills:
                skills.remove(skill)
        skills += row.learnt
    return skills


def _progress(knight: Knight, history: History) -> tuple[str, int]:
    """His role, and the XP up to which he is owed no advance."""
    rows: list[Advance | Amendment] = [*history.advances, *history.amendments]
    if history.amendments:
        # Each counts on the thresholds of the role that he had when it was written.
        rows.sort(key=lambda row: row.cause_id)
    role, xp = knight.role, knight.xp
    for row in rows:
        if isinstance(row, Advance):
            role, xp = Role.HERO.value if row.promoted else role, advanced_to(role, xp, [row.promoted])
        else:
            role = row.role or role
            xp = moved_by(role, xp, row.advances)
    return role, xp


def _status(knight: Knight, history: History) -> str:
    # A recruit whose hiring is voided stays if he has played since, as the later results stand.
    if knight.hired_by and knight.hired_by.void and not (history.games or history.injuries):
        return KnightStatus.UNHIRED
    return next((harm.fate for harm in history.harms if harm.fate), history.captivity or KnightStatus.ACTIVE)


def rating_of(knights: Iterable[Knight]) -> int:
    return sum(k.count * knight_rating(k.in_round(None)) for k in knights if k.status in ON_ROSTER)


def read_successions(teams: Sequence[Team], until: Until | None = None) -> list[tuple[int | None, int]]:
    """Each is the leader who left, or None where the coach chose, and then the new leader."""
    rows = standing_rows(Succession.objects.filter(knight__team__in=teams), until)
    return list(rows.in_order().values_list("follows", "knight"))


def leader_of(knights: Sequence[Knight], successions: Sequence[tuple[int | None, int]]) -> Knight | None:
    """The first leader or the last chosen, or whoever has followed him (C18). `knights` is a whole team."""
    by_id = {knight.pk: knight for knight in knights}
    founders = [knight for knight in knights if knight.hired_by_id is None]
    leader = max(founders, key=lambda knight: seniority(as_submitted(knight)), default=None)
    heirs = {follows: by_id[heir] for follows, heir in successions if heir in by_id}
    leader = heirs.pop(None, leader)
    while leader and leader.status not in ON_ROSTER and leader.pk in heirs:
        leader = heirs.pop(leader.pk)
    if leader is None or leader.status in ON_ROSTER:
        return leader
    # The line has run out, as when no hero was left to follow.
    living = [knight for knight in knights if knight.status in ON_ROSTER]
    return max(living, key=lambda knight: seniority(knight.in_round(None))[1:], default=None)


def knights_as_of(teams: Sequence[Team], until: Until) -> dict[int, list[Knight]]:
    """By team id, the knights hired by then, with the values that they had. They must not be saved."""
    histories = read_histories(teams, until)
    rosters: dict[int, list[Knight]] = {team.pk: [] for team in teams}
    for knight in Knight.objects.filter(team__in=teams).select_related("hired_by"):
        if knight.hired_by is None or until.has(moment_of(knight.hired_by)):
            vars(knight).update(current_values(knight, histories.knights[knight.pk], until.season))
            rosters[knight.team_id].append(knight)
    successions = read_successions(teams, until)
    for knights in rosters.values():
        leader = leader_of(knights, successions)
        for knight in knights:
            knight.leader_now = knight is leader
    return rosters


def treasury_as_of(team: Team, until: Until | None) -> tuple[int, int]:
    """Its gold and its shards."""
    rows = standing_rows(LedgerEntry.objects.filter(team=team), until)
    sums = rows.aggregate(gold=Sum("gold", default=0), shards=Sum("shards", default=0))
    return sums["gold"], sums["shards"]


def stash_as_of(team: Team, until: Until) -> list[str]:
    rows = standing_rows(Kit.objects.filter(team=team, knight=None), until).select_related("cause")
    return holdings(team.stash, list(rows.in_order())).held
