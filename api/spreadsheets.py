"""The table as CSV."""

from django.http import HttpResponse
from django.utils.http import content_disposition_header
from rest_framework.renderers import BaseRenderer

from league.sheets import write_csv
from rules.engine.plain import JsonObject

# Each is the JSON's key, from the row or else its team. `team` is the team's name.
COLUMNS = (
    *("rank", "team", "played", "won", "drawn", "lost", "points", "score_for", "score_against"),
    *("decided_by", "form", "figure", "shared_wins", "forfeited", "byes", "coach", "kind", "rating", "slug"),
)


class CsvRenderer(BaseRenderer):
    """It only offers the format: `standings_csv` makes the response."""

    media_type = "text/csv"
    format = "csv"


def standings_csv(table: JsonObject) -> HttpResponse:
    rows = [{**row["team"], **row, "team": row["team"]["name"]} for row in table["standings"]]
    text = write_csv([COLUMNS, *([row[column] for column in COLUMNS] for row in rows)])
    round = f"-round-{table['round']}" if table["round"] else ""
    disposition = content_disposition_header(True, f"{table['season']}-standings{round}.csv")
    return HttpResponse(
        text.encode("utf-8-sig"),
        content_type="text/csv; charset=utf-8",
        headers={"Content-Disposition": disposition},
    )
