"""What a season cannot settle by itself, and asks its organiser."""

from django.db.models import Count, Exists, OuterRef
from django.urls import reverse

from league.models import Season
from matches.advancing import awaited, deciding_sequences
from matches.deadlines import overdue
from matches.models import Round, Stage
from matches.playoffs import strays, ties_of
from matches.rounds import in_words
from rules.engine.commentary import counted

# More overdue fixtures than this in one round are asked about together.
MOST_NAMED = 4

Question = tuple[str, str]


def questions_for_organiser(season: Season | None = None) -> list[Question]:
    """Each in words, with the admin page that answers it. For one season, or all the unfinished."""
    seasons = Season.objects.filter(finished=False)
    if season:
        seasons = seasons.filter(pk=season.pk)
    questions: list[Question] = []

    def ask(about: Season, text: str, page: str, row: int) -> None:
        questions.append((text if season else f"{about}: {text}", reverse(f"admin:{page}", args=[row])))

    stages = Stage.objects.filter(season__in=seasons).exclude(state=Stage.State.STOPPED)
    later = Round.objects.filter(stage=OuterRef("stage"), number__gt=OuterRef("number"))
    for round in Round.objects.filter(~Exists(later), stage__in=stages, playoff=True):
        for tie in ties_of(round):
            if tie.undecided:
                text = f"Nobody won {tie.fixture} ({round}). Who goes on?"
                ask(round.season, text, "matches_round_send_on", round.pk)

    for round in Round.objects.filter(stage__in=stages, playoff=True).select_related("season", "stage"):
        for team in strays(round):
            text = f"{team} is in the draw of “{round}”, but did not go through. Draw it again?"
            ask(round.season, text, "matches_round_redraw", round.pk)

    for stage in stages.filter(state=Stage.State.RUNNING).select_related("season"):
        if stage.problem:
            text = f"“{stage}” cannot be drawn. {stage.problem}"
            ask(stage.season, text, "league_season_change", stage.season_id)
        if not awaited(stage.season).exists():
            for each in deciding_sequences(stage)[:MOST_NAMED]:
                text = f"The next draw waits for {each.team} to finish its post-battle sequence."
                ask(stage.season, text, "matches_aftermath_change", each.pk)
        for fixture in awaited(stage.season).filter(parked=True)[:MOST_NAMED]:
            text = f"{fixture} ({fixture.round}) could not be simulated, and the stage waits for it."
            ask(stage.season, text, "matches_fixture_change", fixture.pk)

    late = overdue().filter(round__season__in=seasons)
    for round_id, count in late.order_by("round").values_list("round").annotate(Count("pk")):
        fixtures = list(late.filter(round=round_id)[:MOST_NAMED])
        for fixture in fixtures if count <= MOST_NAMED else ():
            by = in_words(fixture.deadline or fixture.due_at, fixture.season)
            text = f"{fixture} ({fixture.round}) was to be played by {by}."
            ask(fixture.season, text, "matches_fixture_change", fixture.pk)
        if count > MOST_NAMED and fixtures:
            text = f"{fixtures[0].round} has {counted(count, 'fixture')} unplayed after the deadline."
            ask(fixtures[0].season, text, "matches_round_change", round_id)
    return questions
