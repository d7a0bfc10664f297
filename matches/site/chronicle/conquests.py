"""The territories that changed hands in a round."""

from collections.abc import Iterator

from django.urls import reverse
from django.utils.safestring import SafeString

from league.campaign.territories import CONQUEST, GRANT, read_transfers
from league.models import Season, Team
from matches.site.chronicle.narrator import Narrator, fill, fixture_url

PHRASES = {
    "claimed": (
        "{taker} [took] {territory}.",
        "The banner of {taker} [went up] over {territory}.",
        "{territory}, which nobody held, [fell] to {taker}.",
    ),
    "conquered": (
        "{taker} [took] {territory} from {loser}.",
        "{loser} [lost] {territory} to {taker}.",
        "{taker} [drove] {loser} out of {territory}.",
    ),
    "granted": ("{territory} [was granted] to {taker}: “{reason}”.",),
    "regranted": ("{territory} [was taken] from {loser} and granted to {taker}: “{reason}”.",),
    "revoked": ("{territory} [was taken] from {loser}: “{reason}”.",),
    "inherited": ("{territory} [passed] from {loser} to {taker}.",),
    "abandoned": ("{loser} [abandoned] {territory}.",),
}


def conquests(season: Season, narrator: Narrator) -> Iterator[SafeString]:
    if not season.has_map:
        return
    transfers = [each for each in read_transfers(season) if each.claim.cause.round == narrator.number]
    names = dict(season.territories.values_list("pk", "name"))
    teams = Team.objects.in_bulk({team for each in transfers for team in (each.taker, each.loser) if team})
    map_url = f"{reverse('season-map', args=[season.slug])}?round={narrator.number}"
    for each in transfers:
        cause = each.claim.cause
        if each.because == CONQUEST:
            kind = "conquered" if each.loser else "claimed"
        elif each.because == GRANT:
            kind = "revoked" if not each.taker else "regranted" if each.loser else "granted"
        else:
            kind = "inherited" if each.taker else "abandoned"
        taker, loser = (team and narrator.team(teams[team]) for team in (each.taker, each.loser))
        url = fixture_url(cause.fixture_id) if each.because == CONQUEST else map_url
        parts = {"territory": names[each.territory], "reason": cause.note.rstrip(".")}
        yield fill(narrator.pick(kind, PHRASES[kind]), url, taker=taker, loser=loser, **parts)
