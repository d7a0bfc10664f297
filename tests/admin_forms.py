"""What a browser would post from the admin's larger forms."""

from django.contrib.messages import get_messages

PLAIN = {
    "role": "hero",
    "count": 1,
    "cost": 0,
    "xp": 0,
    "m": 4,
    "ws": 3,
    "bs": 3,
    "s": 3,
    "t": 3,
    "w": 1,
    "i": 3,
    "a": 1,
    "ld": 7,
}


def inline(prefix, rows):
    data = {f"{prefix}-TOTAL_FORMS": len(rows), f"{prefix}-INITIAL_FORMS": sum("id" in row for row in rows)}
    return data | {
        f"{prefix}-{at}-{name}": value for at, row in enumerate(rows) for name, value in row.items()
    }


def roster_form(season, knights=({}, {}, {}), button="_save", **fields):
    rows = [{"name": f"Knight {at}", **PLAIN, **knight} for at, knight in enumerate(knights)]
    return {
        "name": "The Reds",
        "station": "commoners",
        "season": season.pk,
        button: "1",
        **inline("knights", rows),
        **fields,
    }


def said(response):
    return " ".join(str(message) for message in get_messages(response.wsgi_request))
