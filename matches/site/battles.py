"""A battle on the table, as its followers and its phones are given it."""

from typing import Any

from django.urls import reverse
from django.utils.http import urlencode

from league.models import Viewer
from matches.companion.beginning import GAME
from matches.companion.tally import BattleTally, SideTally
from matches.models import Battle
from matches.reports.wording import tell_deeds, tell_fall
from rules.campaign.rout import in_command, rout_weight
from rules.catalogue.as_json import scenario_json
from rules.engine.plain import JsonObject
from rules.knights import seniority


def etag_of(battle: Battle) -> str:
    return f'"{battle.taps.count()}-{battle.status}"'


def followed(battle: Battle) -> dict[str, Any]:
    """The context of `site/battle/tally.html`, and what has `live.js` keep its page up to date."""
    watch = {"url": reverse("battle-changes", args=[battle.pk]), "etag": etag_of(battle)}
    tally = BattleTally(battle)
    labels = [{each.knight.number: each.label for each in side.fighters} for side in tally.sides]
    told = [
        {
            "side": side,
            "falls": [tell_fall(fall, at, battle.sides, labels) for fall in side.falls],
            "deeds": tell_deeds(side.deeds, labels[at]),
        }
        for at, side in enumerate(tally.sides)
    ]
    return {"battle": battle, "tally": tally, "tallied": told, "watch": watch}


def _report_url(battle: Battle, user: Viewer) -> str:
    """An organiser who coaches no side acts for the first that is no NPC team."""
    own = min(battle.sides, key=lambda team: (team.coach_id != user.pk, team.npc))
    if not battle.round.open_play:
        return f"{reverse('admin:matches_fixture_report', args=[battle.fixture_id])}?team={own.slug}"
    asked = {"team": own.slug, "against": [team.slug for team in battle.sides if team != own], "game": GAME}
    return f"{reverse('admin:matches_fixture_played')}?{urlencode(asked, doseq=True)}"


def _side(side: SideTally, user: Viewer) -> JsonObject:
    able = sorted(in_command([each.knight for each in side.fighters]), key=seniority, reverse=True)
    return {
        "team": side.team.slug,
        "name": side.team.name,
        "own": side.team.coach_id == user.pk,
        "seniority": [knight.number for knight in able],
        "knights": [
            {
                "number": each.knight.number,
                "label": each.label,
                "role": each.knight.role,
                "fit": each.knight.fit,
                "has_old_wound": each.has_old_wound,
                "W": each.knight.profile.W,
                "Ld": each.knight.profile.Ld,
                "weight": rout_weight(each.knight),
            }
            for each in side.fighters
        ],
    }


def for_phone(tally: BattleTally, user: Viewer) -> JsonObject:
    """All that the companion needs in order to go on without the server."""
    battle, players = tally.battle, len(tally.sides)
    scenarios = battle.season.scenarios
    organisers = scenarios.find(battle.round.scenario)
    return {
        "id": battle.pk,
        "url": reverse("api-battle", args=[battle.pk]),
        "report_url": _report_url(battle, user),
        "status": battle.status,
        "stamp": tally.stamp,
        "taps": tally.log,
        "sides": [_side(side, user) for side in tally.sides],
        "lowest_rated": tally.lowest_rated,
        "organisers_scenario": organisers.name if organisers else battle.round.scenario,
        "table": scenarios.table(players),
        "scenarios": [
            {
                **scenario_json(each),
                "also": each.also,
                "suits": each.suits(players),
                "roles": each.roles,
                "defender": getattr(tally.usual_defender(each), "slug", None),
            }
            for each in scenarios.all
        ],
    }
