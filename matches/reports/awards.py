"""The awards that a report is held to (W18)."""

from django.db.models import Q

from matches.models import Fixture
from rules.catalogue.entries import singular
from rules.catalogue.parsing import parse
from rules.catalogue.scenarios import Award


def awards_for(fixture: Fixture, scenario: str, *, history: bool) -> list[Award]:
    """While a report names the same scenario it keeps its awards, whatever has become of that scenario."""
    if history or not fixture.round.rules.post_battle:
        return []
    if fixture.pk:
        earlier = fixture.reports.live().first()
        if earlier and singular(earlier.scenario) == singular(scenario):
            return [parse(Award, each, "The scenario") for each in earlier.awards]
        if fixture.results.filter(
            Q(standing=True) | Q(report__attempt=fixture.attempt), simulated=True
        ).exists():
            return []
    found = fixture.season.scenarios.find(scenario)
    return list(found.awards) if found else []
