"""Filling an empty database from a backup, with the models of the release that made it."""

from collections.abc import Callable, Iterator
from pathlib import Path

from django.core.exceptions import ValidationError
from django.core.management.sql import emit_post_migrate_signal
from django.db import DataError, IntegrityError, connection, connections, models, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.state import ProjectState

from league.backups import database
from league.backups.files import Contents, Row, Table, read_file, too_new
from league.errors import LeagueError

ROWS_AT_ONCE, LETTERS_AT_ONCE = 500, 2**20
REFUSALS = (DataError, IntegrityError, ValidationError, TypeError, ValueError, OverflowError)

Models = dict[str, type[models.Model]]


def models_of(path: Path, contents: Contents) -> Models:
    """By table, as they were when the backup was made. It needs no database."""
    loader, header = MigrationLoader(None), contents.header
    if any(migration not in loader.graph.nodes for migration in header.migrations):
        raise too_new(path, f"{header.release}, with changes to the database")
    state = loader.project_state(header.migrations)
    found: Models = {
        model._meta.db_table: model
        for model in state.apps.get_models(include_auto_created=True)
        if model._meta.managed and not model._meta.proxy
    }
    ours = {
        (name, field.column) for name, model in found.items() for field in model._meta.local_concrete_fields
    }
    theirs = {(table.table, column) for table in contents.tables for column in table.columns}
    if odd := sorted(f"{table}.{column}" for table, column in ours ^ theirs):
        raise LeagueError(
            f"{path} does not have the tables that its migrations make. "
            f"They differ in {', '.join(odd[:5])}{' and more' if len(odd) > 5 else ''}."
        )
    return found


def _migrate() -> ProjectState:
    def after(step: str, *_: object) -> None:
        # Each would usually commit. PostgreSQL alters no table whose foreign keys are yet to be checked.
        if step == "apply_success" and not database.on_sqlite():
            connection.check_constraints()

    executor = MigrationExecutor(connection, after)
    return executor.migrate(executor.loader.graph.leaf_nodes())


def load(*, path: Path, contents: Contents, tables: Models, advance: Callable[[int], object]) -> None:
    """Inside `database.rebuilding`, with no tables. It ends with those of the present release."""
    database.create_tables(contents.header.migrations)
    for table, rows in _batches(path):
        _insert(tables[table.table], table, rows)
        advance(len(rows))
    for table in contents.tables:
        model = tables[table.table]
        if isinstance(model._meta.pk, models.AutoField):
            highest = model._base_manager.aggregate(last=models.Max("pk", default=0))["last"]
            if last := max(highest, table.last_id or 0):
                database.number_on_from(table.table, last)
    try:
        connection.check_constraints()
    except IntegrityError as error:
        raise LeagueError(f"{path} has a row that points at nothing: {_words(error)}") from error
    state = _migrate()
    state.clear_delayed_apps_cache()
    emit_post_migrate_signal(0, False, connection.alias, apps=state.apps)


def _batches(path: Path) -> Iterator[tuple[Table, list[Row]]]:
    """Each table's rows, a few at a time."""
    table, letters = None, 0
    rows: list[Row] = []
    for line in read_file(path):
        ends = isinstance(line, Table)
        if table and rows and (ends or len(rows) >= ROWS_AT_ONCE or letters >= LETTERS_AT_ONCE):
            yield table, rows
            rows, letters = [], 0
        if isinstance(line, Table):
            table = line
        elif isinstance(line, list):
            rows.append(line)
            letters += sum(len(value) for value in line if isinstance(value, str))
    if table and rows:
        yield table, rows


def _insert(model: type[models.Model], table: Table, rows: list[Row]) -> None:
    """Not through the models, which would stamp the time afresh and write each JSON value anew."""
    by_column = {field.column: field for field in model._meta.local_concrete_fields}
    fields = [by_column[column] for column in table.columns]
    dated = [
        (at, field)
        for at, field in enumerate(fields)
        if isinstance(field, models.DateField | models.TimeField)
    ]
    binary = [at for at, field in enumerate(fields) if isinstance(field, models.BinaryField)]
    names, marks = ", ".join(map(database.quoted, table.columns)), ", ".join(["%s"] * len(fields))
    ours = connections[connection.alias]

    def prepared(row: Row) -> Row:
        row = list(row)
        for at, field in dated:
            row[at] = field.get_db_prep_save(row[at], ours)
        for at in binary:
            row[at] = fields[at].to_python(row[at])
        return row

    try:
        with transaction.atomic(), connection.cursor() as cursor:
            sql = f"INSERT INTO {database.quoted(table.table)} ({names}) VALUES ({marks})"
            cursor.executemany(sql, [prepared(row) for row in rows])
    except REFUSALS as error:
        if len(rows) == 1:
            key = rows[0][fields.index(model._meta.pk)]
            raise LeagueError(
                f"This database cannot hold row {key} of {table.table}: {_words(error)}"
            ) from error
        # One at a time, to name the row.
        for row in rows:
            _insert(model, table, [row])


def _words(error: Exception) -> str:
    return " ".join(str(error).split())[:300]
