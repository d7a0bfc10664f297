"""A build becomes a draft's roster, or a revision of an approved team."""

from django.db import transaction

from league import audit
from league.errors import LeagueError
from league.ledger.locks import lock_teams
from league.ledger.rebuilding import rebuilding
from league.models import Team, User
from league.rosters.approval import name_is_taken, submit_roster
from league.rosters.builder.build import Build, stamp_of
from league.rosters.revisions.cards import KNIGHT_FIELDS, Changes, edits_between, recruit_row
from league.rosters.revisions.sending import send_revision
from rules.catalogue.lists import WarbandList
from rules.roster_json import LARGEST_FIGURE

STALE = (
    "Nothing was saved, because this roster has been changed from somewhere else since you opened the page. "
    "To put yours in its place, send it again."
)


class StaleBuildError(LeagueError):
    pass


@transaction.atomic
def save_draft(*, team: Team, build: Build, submit: bool, by: User) -> Team:
    """An unsaved team is entered in its season."""
    if not team.pk:
        # Locked, so that of two at once the second sees the first.
        User.objects.select_for_update(no_key=True).get(pk=by.pk)
        own = team.season.teams.filter(coach=team.coach, name__iexact=build.name, knights__isnull=False)
        if own.exists():
            raise LeagueError(
                f"{build.name} has been entered already. Open it from your desk, or rename this."
            )
        team = Team.objects.create(season=team.season, coach=team.coach, name=build.name)
        build.stamp = team.stamp
    with rebuilding(team.pk) as (team,):
        if not team.with_coach:
            raise LeagueError(f"{team} has been submitted, so its roster cannot be changed now.")
        if build.stamp != stamp_of(team):
            raise StaleBuildError(STALE)
        if name_is_taken(build.name, team.season, team):
            raise LeagueError("That name is taken in the season.")
        named_for_list = team.kind in ("", team.army_list.warband.name)
        if team.warband not in ("", build.warband):
            team.veteran, team.stash, team.stated_shards = False, [], None
        if not team.veteran:
            # Its treasury is what the page said was left, whatever a file said before.
            team.stated_gold = None
        team.name, team.warband = build.name, build.warband
        army = team.army_list
        if named_for_list:
            team.kind = army.warband.name
        team.save()
        team.knights.all().delete()
        for row in build.rows:
            own_figures = {
                "cost": min(row.cost(army), LARGEST_FIGURE),
                "count": row.count,
                "leader": row.leader,
            }
            recruit_row(row.card | own_figures, team).save()
        audit.note(f"Built the roster of {team}", by=by, team=team)
    if submit:
        submit_roster(team=team, by=by)
    return team


def changes_of(build: Build, army: WarbandList) -> Changes:
    changes = Changes()
    for row in build.rows:
        for number in row.numbers[: row.count]:
            shown = build.shown[str(number)]
            changes.edit(number, shown, row.card | {"cost": shown["cost"]})
        changes.leaving += row.numbers[row.count :]
        changes.prices |= row.prices
        card = {name: row.card[name] for name in KNIGHT_FIELDS} if row.numbers else row.card
        # One who joins a group has its advances, and none of its injuries.
        card = card | {"conditions": [], "joins": row.numbers[0] if row.numbers else -row.id}
        changes.recruits += [card | {"cost": min(row.cost(army), LARGEST_FIGURE)}] * row.recruits
        if row.leader and row.numbers and row.count and row.numbers[0] != build.leader:
            changes.leader = row.numbers[0]
    wanted = build.team | build.waiting | build.purse(army)._asdict() | {"name": build.name}
    changes.team = edits_between(build.team, wanted, build.team)
    return changes


@transaction.atomic
def send_build(*, team: Team, build: Build, note: str, by: User) -> None:
    (team,) = lock_teams([team.pk])
    if build.stamp != stamp_of(team):
        raise StaleBuildError(STALE)
    send_revision(team=team, changes=changes_of(build, team.price_list), note=note, by=by)
