"""Every route in the URLconf, with addresses that reach the rows in the database."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product

from django.apps import apps
from django.contrib import admin
from django.db.models import ForeignKey
from django.urls import URLResolver, get_resolver, reverse

from league.models import Knight, Season, Team
from matches.models import Fixture, LiveMatch, PostBattle

PARAMETER = re.compile(r"\(\?P<(\w+)>[^)]*\)|<(?:\w+:)?(\w+)>")
MODELS = [model for app in ("league", "matches") for model in apps.get_app_config(app).get_models()]
# The word before a parameter says whose id or slug it is.
NAMED = {
    **{str(model._meta.verbose_name_plural): model for model in MODELS},
    "rosters": Team,
    "export": Season,
    "matches": LiveMatch,
    "play": LiveMatch,
    "sequences": PostBattle,
}
# For a parameter that names no row. Any other is 1.
SAMPLES = {
    "rest": "changelog/",
    "app_label": "league",
    "game": "joust",
    "warband": "undead",
    "table": "mutations",
}
NOBODY = {"slug": "nobody", "pk": 987654}


@dataclass(frozen=True)
class Address:
    """`row` is what it names, if anything, and `astray` is the same address for a row that does not exist."""

    route: str
    path: str
    row: object = None
    astray: str = ""


def routes(patterns=None, prefix="/") -> Iterator[str]:
    for each in get_resolver().url_patterns if patterns is None else patterns:
        route = prefix + str(each.pattern).removeprefix("^").removesuffix("$")
        yield from routes(each.url_patterns, route) if isinstance(each, URLResolver) else [route]


def admin_list(model):
    return reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_changelist")


def row_pages(model_admin) -> dict[str, bool]:
    """Each of a row's own pages, and whether it is for organisers only."""
    views = {str(each.pattern): getattr(each.callback, "view_class", None) for each in model_admin.get_urls()}
    return {
        route.split("/")[1]: view.organisers_only
        for route, view in views.items()
        if route.startswith("<int:object_id>/")
    }


def _models_for(before, field):
    for model in admin.site._registry:
        if before == admin_list(model):
            return [model]
    if model := NAMED.get(before.rstrip("/").rpartition("/")[2]):
        return [model]
    return [Season, Team] if field == "slug" else [Fixture, Knight, Team]


def _filled(route):
    return PARAMETER.sub(lambda found: SAMPLES.get(found[1] or found[2], "1"), route)


def addresses(route) -> list[Address]:
    """One for each row that the first parameter could name."""
    first = PARAMETER.search(route)
    name = first and (first[1] or first[2])
    if name not in ("slug", "pk", "id", "object_id") and not (name or "").endswith("_id"):
        return [Address(route, _filled(route))]
    before, after = route[: first.start()], _filled(route[first.end() :])
    field = "slug" if name == "slug" else "pk"
    return [
        Address(route, f"{before}{getattr(row, field)}{after}", row, f"{before}{NOBODY[field]}{after}")
        for model in _models_for(before, field)
        for row in model.objects.order_by("pk")
    ]


def admin_searches(words, rows) -> Iterator[str]:
    """Every search, filter and autocomplete, asked for these words and rows."""
    yield from (f"/admin/search/?s={word}" for word in words)
    for model, model_admin in admin.site._registry.items():
        base = admin_list(model)
        yield f"{base}?_facets=True"
        yield from (f"{base}?q={word}" for word in words if model_admin.search_fields)
        related = [each[0] for each in model_admin.list_filter if isinstance(each, tuple)]
        for name, row in product(related, rows):
            if name.endswith(row._meta.model_name):
                yield f"{base}?{name}__id__exact={row.pk}"
    for model in MODELS:
        for field in model._meta.get_fields():
            if isinstance(field, ForeignKey) and field.related_model in admin.site._registry:
                names = f"app_label={model._meta.app_label}&model_name={model._meta.model_name}"
                yield f"/admin/autocomplete/?{names}&field_name={field.name}"
