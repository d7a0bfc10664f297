"""Addresses made from names."""

from itertools import count
from typing import Any

from anyascii import anyascii
from django.db.models import QuerySet
from django.utils.text import slugify

LONGEST = 60


def unique_slug(name: str, others: QuerySet[Any], fallback: str) -> str:
    """An ASCII slug for a name in any script, numbered if one of the others has it."""
    stem = slugify(anyascii(name))[:LONGEST].strip("-_") or fallback
    taken = set(others.filter(slug__startswith=stem).values_list("slug", flat=True))
    return next(slug for n in count(1) if (slug := stem if n == 1 else f"{stem}-{n}") not in taken)
