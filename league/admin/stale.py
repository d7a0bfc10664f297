"""Refusing a form that was opened before somebody else's save, which it would undo.

A page carries a digest of each value that it was opened with. If one differs when the page comes back,
nothing is saved, and the form is shown again with both people's changes in it.
"""

import hashlib
import zlib
from itertools import zip_longest
from typing import Any

from django import forms
from django.db import connection
from django.db.models import Model
from django.http import QueryDict
from django.utils.http import urlencode

from rules.engine.commentary import listed

# The hidden input that `admin/opened.html` puts in a page.
OPENED = "opened"


def take_turns(model: type[Model], pk: object) -> None:
    """Wait for any other save from this row's pages, so that two at once cannot both look fresh.

    SQLite has one writer at a time already. A lock on the row itself would come before those of its teams.
    """
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            key = zlib.crc32(f"{model._meta.label} {pk}".encode())
            cursor.execute("SELECT pg_advisory_xact_lock(%s)", [key])


def digest(value: object) -> str:
    return hashlib.sha256(ascii(value).encode()).hexdigest()[:12]


def refuse_if_stale(form: Any) -> None:
    """Give the form its `opened`, and an error if the page that sent it was opened with other values.

    The form may have `watched`: whatever else a save would replace, each under the sentence that says it
    has changed. It may have `suggested`: the names of the fields that start with a mere suggestion.
    """
    watched, suggested = getattr(form, "watched", {}), getattr(form, "suggested", ())
    fields = [f for f in form if not (f.is_hidden or f.field.disabled or f.name in suggested)]
    present = {field.name: _value_in(_untouched(field), field) for field in fields}
    digests = {name: digest(value) for name, value in present.items()}
    digests |= {digest(words): digest(value) for words, value in watched.items()}
    form.opened = urlencode(digests)

    opened = QueryDict(form.data.get(OPENED, ""))
    differing = {key for key, value in digests.items() if opened.get(key, value) != value}
    problems = [words for words in watched if digest(words) in differing]
    taken_in, data = [], form.data.copy()
    for field in fields:
        sent = _value_in(form.data, field)
        if field.name not in differing or sent == present[field.name]:
            continue
        if digest(sent) == opened[field.name]:
            taken_in.append(f"“{field.label}”")
            for name, values in _untouched(field).lists():
                data.setlist(name, values)
        else:
            theirs = _in_words(field, present[field.name])
            problems.append(f"“{field.label}” was changed to {theirs}. The form still shows what you gave.")
    if taken_in:
        problems.insert(0, f"The form now shows the changes to {listed(taken_in)}, together with your own.")
    if problems:
        form.data = data
        form.full_clean()
        refusal = "Nothing was saved, because there have been changes since you opened this page."
        form.add_error(None, [refusal, *problems, "Look it over, and send it again."])


def _untouched(field: forms.BoundField) -> QueryDict:
    """What a browser would send for the field, from a page that was opened now."""
    widget, name, value = field.field.widget, field.html_name, field.field.prepare_value(field.initial)
    inputs = [(widget, name, value)]
    if hasattr(widget, "widgets_names"):
        names = [name + suffix for suffix in widget.widgets_names]
        inputs = list(zip_longest(widget.widgets, names, widget.decompress(value)))
    data = QueryDict(mutable=True)
    for widget, name, value in inputs:
        if isinstance(widget, forms.CheckboxInput):
            data.setlist(name, ["on"] if value else [])
        else:
            shown = widget.format_value(value) or ""
            data.setlist(name, shown if isinstance(shown, list) else [shown])
    return data


def _value_in(data: Any, field: forms.BoundField) -> list[str]:
    """Without the differences that a browser makes: of line ends, spaces and the order of ticks."""
    widget = field.field.widget
    value = widget.value_from_datadict(data, {}, field.html_name)
    parts = value if isinstance(value, list) else [value]
    texts = [str(part).replace("\r\n", "\n").strip() for part in parts if part]
    return sorted(texts) if getattr(widget, "allow_multiple_selected", False) else texts


def _in_words(field: forms.BoundField, value: list[str]) -> str:
    labels = {str(key): str(label) for key, label in getattr(field.field, "choices", ())}
    return f"“{', '.join(labels.get(each, each) for each in value)}”" if value else "nothing"
