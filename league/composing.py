"""Queries whose SQL a process composes once, and from then on only runs.

Django takes longer to compose a small query than the database takes to answer it, and
every result needs some twenty. No rows are cached: each call reads the database.
"""

from collections.abc import Callable, Hashable, Iterable
from copy import copy
from dataclasses import dataclass
from functools import lru_cache, wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

from django.db import connections
from django.db.models import QuerySet
from django.db.models.expressions import RawSQL

Ids = RawSQL | list[int]
Given = ParamSpec("Given")
Row = TypeVar("Row")

# Each number of ids has SQL of its own, and long lists are rare.
MOST_IDS = 8
KEPT_FOR_EACH_QUERY = 64


@dataclass(frozen=True)
class _Blank:
    """The place of one id among a query's parameters."""

    at: int


def composed_once(
    build: Callable[Concatenate[Ids, Given], QuerySet[Any, Row]],
) -> Callable[Concatenate[Iterable[int], Given], list[Row]]:
    """Turns a function that builds a query for some ids into one that returns its rows.

    It may use the ids only with `__in`. All else that shapes the query must be an argument, and hashable:
    the time or a setting would be read just once.
    """

    @lru_cache(KEPT_FOR_EACH_QUERY)
    def compose(count: int, *args: Hashable, **kwargs: Hashable) -> Callable[[list[int]], list[Row]]:
        blanks = RawSQL(", ".join(["%s"] * count), [_Blank(at) for at in range(count)])
        return _runner(build(blanks, *args, **kwargs))  # type: ignore[arg-type]

    @wraps(build)
    def read(ids: Iterable[int], /, *args: Given.args, **kwargs: Given.kwargs) -> list[Row]:
        ids = list(ids)
        if 0 < len(ids) <= MOST_IDS:
            return compose(len(ids), *args, **kwargs)(ids)  # type: ignore[arg-type]
        return list(build(ids, *args, **kwargs))

    return read


def _runner(query: QuerySet[Any, Row]) -> Callable[[list[int]], list[Row]]:
    """Django has no public way to run a query again, so each run is handed the compiler's finished work."""
    composer = query.query.get_compiler(query.db)
    sql, params = composer.as_sql()

    def run(ids: list[int]) -> list[Row]:
        filled = tuple(ids[each.at] if isinstance(each, _Blank) else each for each in params)
        # A copy, since each thread has a connection of its own.
        compiler, rows = copy(composer), query.all()
        vars(compiler).update(connection=connections[query.db], as_sql=lambda: (sql, filled))
        vars(rows.query).update(get_compiler=lambda *_, **__: compiler)
        return list(rows)

    return run
