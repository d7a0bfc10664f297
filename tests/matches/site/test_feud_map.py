"""The map of feuds, and the list that says the same in words."""

from itertools import combinations
from math import dist

from league.models import Cause, Feud, Grievance, Knight, Team
from matches.consequences.feuds import end_feud
from matches.site.feud_map import MOST_LINES
from tests.factories import SeasonFactory, feud_between, teams
from tests.pages import queries, words


def at_feud(season, pairs):
    """Numbered teams of one knight, with a killing for each pair. They are written directly, for speed."""
    sides = Team.objects.bulk_create(
        Team(season=season, name=f"Team {number}", slug=f"team-{number}", status="approved")
        for number in range(max(map(max, pairs)) + 1)
    )
    knights = Knight.objects.bulk_create(Knight(team=team, name=f"Sir {team}", number=1) for team in sides)
    cause = Cause.objects.create(season=season, round=1, slot=1, kind="entry")
    for one, other in pairs:
        feud, _ = Feud.objects.get_or_create(first=sides[one], second=sides[other])
        Grievance.objects.create(cause=cause, feud=feud, killer=knights[one], victim=knights[other], worth=1)


def test_two_teams_face_each_other_over_a_line_that_says_why(season, organiser, client):
    assert "Nobody has killed anybody" in words(client, "/feuds/")
    a, b, c = teams(season, "ABC")
    feud_between(a, b)
    feud = feud_between(b, a)
    page = client.get("/feuds/")
    (line,), (left, right) = page.context["map"].lines, page.context["map"].nodes
    assert (left.team, right.team, left.y, line.feud.dead) == (a, b, right.y, 2)
    assert line.why == "At feud: B 2 of B killed A 1 of A, after 1 earlier killing."
    assert f'href="#feud-{feud.pk}"' in page.text
    assert f'id="feud-{feud.pk}"' in page.text
    end_feud(feud=feud, reason="Truce", by=organiser)
    text = words(client, "/feuds/")
    assert "0 open, of 1 in all A and B At peace The whole story, with 1 earlier killing B 2 of B" in text
    assert f'href="/feuds/{feud.pk}/"' in client.get("/feuds/").text
    story = words(client, f"/feuds/{feud.pk}/")
    assert "2 dead A and B At peace A 1 of A killed B 1." in story
    assert "The organiser ended the feud: Truce." in story
    assert "The organiser ended the feud: Truce." in text
    assert "No blood has been spilt there" in words(client, f"/feuds/?team={c.slug}")


def test_a_ring_keeps_its_shields_and_badges_apart_with_a_chosen_team_in_the_middle(season, client):
    at_feud(season, [*((0, other) for other in range(1, 8)), (1, 5), (2, 6), (3, 7), (1, 2), (4, 5)])
    for query in ("", "?team=team-0"):
        drawn = client.get(f"/feuds/{query}").context["map"]
        spots = [(node.x, node.y) for node in drawn.nodes] + [line.badge for line in drawn.lines]
        assert min(dist(*pair) for pair in combinations(spots, 2)) > 6
    assert (drawn.nodes[0].team.slug, spots[0], len(drawn.lines)) == ("team-0", (50, 50), 7)


def test_sixty_teams_have_their_hottest_feuds_drawn_and_all_their_enemies_listed(season, client):
    pairs = [(number, number + step) for step in (1, 7) for number in range(60 - step)]
    at_feud(season, [*pairs, (0, 1), (0, 1), (30, 37)])
    context = client.get("/feuds/").context
    drawn = context["map"]
    assert (drawn.ring, len(drawn.lines)) == (False, MOST_LINES)
    assert [line.feud.dead for line in drawn.lines[-3:]] == [1, 2, 3]
    assert {node.team for node in drawn.nodes} == {team for line in drawn.lines for team in line.feud.teams}
    assert len({node.y for node in drawn.nodes}) == len(drawn.nodes)
    assert (len(context["enemies"]), sum(map(len, context["enemies"].values()))) == (60, 2 * len(pairs))
    assert "Team 0 At feud with Team 1. Dead: 3 At feud with Team 7. Dead: 1" in words(client, "/feuds/")
    third = client.get("/feuds/?page=3").text
    assert f'href="?page=1#feud-{drawn.lines[-1].feud.pk}"' in third
    assert f'href="#feud-{drawn.lines[0].feud.pk}"' in third
    assert f'id="feud-{drawn.lines[0].feud.pk}"' in third
    assert queries(client, "/feuds/?team=team-0") == queries(client, "/feuds/")


def test_a_season_shows_the_feuds_that_had_a_killing_in_it(season, client):
    other = SeasonFactory()
    feud_between(*teams(season, "AB"))
    theirs = feud_between(*teams(other, "CD"))
    assert list(client.get(f"/feuds/?season={other.slug}").context["page"]) == [theirs]
