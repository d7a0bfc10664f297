"""Ending a feud: challenges, blood prices and the organiser's word (C25)."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime

from django.utils import timezone

from league import audit
from league.campaign.feuds import losses, write_blood_price
from league.campaign.upkeep import Opener
from league.errors import LeagueError
from league.ledger.causes import latest_round, open_entry
from league.ledger.locks import adding_to
from league.ledger.running_totals import add_to_totals
from league.ledger.snapshots import as_roster
from league.models import Cause, Feud, Offer, Peace, Team, User
from league.notify.deal_notices import tell_of_answer
from league.notify.deaths_and_feuds import announce_deaths_and_feuds
from league.words import worded
from matches.lineups.fielding import open_feuds
from matches.models import Fixture, FixtureStatus, Round, Side
from rules.campaign.feuds import Terms, asking_price, overture
from rules.engine.dice import Dice, derive_seed
from rules.engine.lineups import field_side
from rules.registry import game_named


@contextmanager
def _open_feud(seen: Feud) -> Iterator[Feud]:
    with adding_to(seen.first_id, seen.second_id):
        feud = Feud.objects.with_history().get(pk=seen.pk)
        if not feud.is_open:
            raise LeagueError("This feud is over.")
        yield feud


def make_offer(*, feud: Feud, team: Team, terms: Terms, by: User) -> Offer:
    """In place of the team's earlier offer. An NPC team answers at once."""
    with _open_feud(feud) as feud:
        if team not in feud.teams:
            raise LeagueError(f"{team} is not in this feud.")
        offer = _propose(feud, feud.teams[feud.teams.index(team)], terms, by=by)
        if offer.to.npc and _npc_agrees(offer):
            _accept(offer, by=by)
        return offer


def answer_offer(*, offer: Offer, status: str, by: User) -> None:
    """Accept, decline or withdraw an offer. The caller has checked that the user speaks for that side."""
    with _open_feud(offer.feud) as feud:
        # Through `feud.offers`, so that the offer carries this feud with its history.
        waiting = feud.offers.waiting().filter(pk=offer.pk).first()
        if waiting is None:
            raise LeagueError("This offer has been answered or withdrawn already.")
        paid = None
        if status == Offer.Status.ACCEPTED:
            _check(feud, waiting.by, Terms(waiting.game, waiting.gold))
            paid = _accept(waiting, by=by)
        else:
            _close(waiting, status, by=by)
        tell_of_answer(offer=waiting, paid=paid, by=by)


def end_feud(*, feud: Feud, reason: str, by: User) -> None:
    with _open_feud(feud) as feud:
        cause = open_entry(teams=feud.teams, by=by, reason=reason, what=f"Ended the feud of {feud}")
        Peace.objects.create(cause=cause, feud=feud, kind=Peace.Kind.ORGANISER).settles.set(feud.unsettled)


def npcs_parley(*, fixture: Fixture, teams: Sequence[Team], open_cause: Opener) -> None:
    """After a meeting of enemies, an NPC team may make an offer. The teams are locked and up to date."""
    positions = {team.pk: position for position, team in enumerate(teams)}
    feuds = open_feuds(positions)
    for pair, feud_id in sorted((sorted(positions[team] for team in pair), pk) for pk, *pair in feuds):
        for position in pair:
            # Read again each time, since an offer just accepted may have spent gold or made peace.
            feud = Feud.objects.with_history().get(pk=feud_id)
            team = feud.teams[feud.teams.index(teams[position])]
            if not team.npc or not feud.is_open or pending_settlement(feud) or feud.offers.waiting().exists():
                continue
            games = dict.fromkeys(fixture.season.rounds.league().values_list("game", flat=True))
            terms = overture(
                suffered=losses(feud, team),
                inflicted=losses(feud, feud.enemy_of(team)),
                gold=team.gold,
                games=[game for game in games if not _short_for(feud, game)],
                dice=Dice(fixture.seed("parley", *pair, position)),
            )
            if terms is None:
                continue
            # A feud that this game began is announced before a blood price can end it.
            announce_deaths_and_feuds(teams)
            cause = open_cause(feud.teams, f"{team} offered to end its feud with {feud.enemy_of(team)}")
            if (offer := _propose(feud, team, terms, cause)).to.npc and _npc_agrees(offer):
                _accept(offer, cause=cause, due_at=fixture.due_at)
                for at in pair:
                    teams[at].refresh_from_db()


def pending_settlement(feud: Feud) -> Fixture | None:
    return Fixture.objects.current().filter(round__settles__feud=feud, status=FixtureStatus.UNPLAYED).first()


def _short_for(feud: Feud, key: str) -> Team | None:
    """A team that could not field the game now."""
    game = game_named(key)
    round = latest_round(feud.teams)
    for team in feud.teams:
        if not field_side(game, as_roster(team, team.knights.all(), round), game.read_options({}), 2):
            return team
    return None


def _check(feud: Feud, team: Team, terms: Terms) -> None:
    if not terms.game:
        if not 1 <= terms.gold <= team.gold:
            raise LeagueError(f"{team} has {team.gold} gold, and cannot pay a blood price of {terms.gold}.")
    elif pending_settlement(feud):
        raise LeagueError("A settlement match is arranged already.")
    elif feud.first.season_id != feud.second.season_id:
        raise LeagueError(worded("The teams are in different seasons, so they cannot meet."))
    elif short := _short_for(feud, terms.game):
        raise LeagueError(f"{short} has too few fit {worded('knights')} for {game_named(terms.game).name}.")


def _propose(
    feud: Feud, team: Team, terms: Terms, cause: Cause | None = None, by: User | None = None
) -> Offer:
    _check(feud, team, terms)
    feud.offers.waiting().filter(by=team).update(status=Offer.Status.WITHDRAWN)
    offer = Offer.objects.create(
        feud=feud,
        cause=cause,
        by=team,
        to=feud.enemy_of(team),
        game=terms.game,
        gold=terms.gold,
    )
    offer.grievances.set(feud.unsettled)
    audit.note(f"{offer}, to {offer.to}", by=by, team=team)
    return offer


def _npc_agrees(offer: Offer) -> bool:
    """It takes up any challenge, and any price that is high enough. Otherwise it names its price."""
    price = asking_price(losses(offer.feud, offer.to), losses(offer.feud, offer.by))
    if offer.game or offer.gold >= price:
        return True
    _close(offer, Offer.Status.DECLINED, f"{offer.to} will take no less than {price} gold.")
    return False


def _close(offer: Offer, status: str, reply: str = "", by: User | None = None) -> None:
    offer.status, offer.reply = status, reply
    offer.save(update_fields=["status", "reply"])
    team = offer.by if status == Offer.Status.WITHDRAWN else offer.to
    audit.note(f"{offer}. It was {status} by {team}", by=by, why=reply, team=team)


def _accept(
    offer: Offer, *, by: User | None = None, cause: Cause | None = None, due_at: datetime | None = None
) -> Cause | None:
    """Gives the cause of a blood price. A challenge has none until it is played."""
    _close(offer, Offer.Status.ACCEPTED, by=by)
    feud = offer.feud
    if not offer.game:
        what = f"{offer.by} paid {offer.to} a blood price of {offer.gold} gold"
        cause = cause or open_entry(teams=feud.teams, by=by, reason="Blood price", what=what)
        write_blood_price(cause=cause, feud=feud, payer=offer.by, gold=offer.gold)
        add_to_totals(feud.teams, [cause])
        return cause
    offer.grievances.set(feud.unsettled)
    round = Round.objects.create(
        season_id=offer.by.season_id,
        number=latest_round(feud.teams),
        settles=offer,
        key=derive_seed("settlement", offer.by.name, offer.to.name, feud.offers.count()),
        game=offer.game,
        options=game_named(offer.game).read_options({}),
        starts_at=due_at or timezone.now(),
    )
    fixture = Fixture.objects.create(round=round, slot=1, due_at=round.starts_at)
    Side.objects.bulk_create(
        Side(fixture=fixture, position=at, team=team) for at, team in enumerate((offer.by, offer.to))
    )
    return None
