"""What backups need of SQLite and PostgreSQL. It uses no model, so it serves any release's tables."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from django.db import DatabaseError, connection, transaction
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

MIGRATIONS = "django_migrations"
# The usual limit is for workers that hold teams locked. This work pauses to read and write files.
PATIENT = "SET LOCAL idle_in_transaction_session_timeout = '10min'"
# With no row in these, an installation has nothing to lose.
SIGNS_OF_USE = ("league_user", "league_season")

quoted = connection.ops.quote_name


def run(sql: str, *values: Any) -> list[Any]:
    with connection.cursor() as cursor:
        cursor.execute(sql, values or None)
        return list(cursor.fetchall()) if cursor.description else []


def on_sqlite() -> bool:
    return connection.vendor == "sqlite"


@contextmanager
def standing_still() -> Iterator[None]:
    """The database as it is at the first read, whatever is written meanwhile. It holds up no writer."""
    if connection.in_atomic_block:
        yield
    elif on_sqlite():
        run("PRAGMA query_only = ON")
        # The usual mode takes the write lock as a transaction begins.
        sqlite: Any = connection
        usual, sqlite.transaction_mode = sqlite.transaction_mode, "DEFERRED"
        try:
            with transaction.atomic():
                yield
        finally:
            sqlite.transaction_mode = usual
            run("PRAGMA query_only = OFF")
    else:
        with transaction.atomic():
            run("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            run(PATIENT)
            yield


@contextmanager
def rebuilding() -> Iterator[None]:
    """One transaction in which tables may be dropped and made, and in which nobody else writes."""
    # SQLite's foreign keys must be off for a migration, and cannot be turned off inside a transaction.
    with connection.constraint_checks_disabled(), transaction.atomic():
        if not on_sqlite():
            run(PATIENT)
            run("SET LOCAL lock_timeout = '20s'")
            if tables := own_tables():
                run(f"LOCK TABLE {', '.join(map(quoted, tables))}")
        yield


def applied_migrations() -> list[tuple[str, str]]:
    return sorted(MigrationRecorder(connection).applied_migrations())


def create_tables(migrations: Sequence[tuple[str, str]] | None = None) -> None:
    """Leave an empty database as those migrations, or all, would. Running them takes ten times as long."""
    loader, recorder = MigrationLoader(None), MigrationRecorder(connection)
    migrations = list(loader.graph.nodes if migrations is None else migrations)
    recorder.ensure_schema()
    with connection.schema_editor() as editor:
        for model in loader.project_state(migrations).apps.get_models():
            if model._meta.managed and not model._meta.proxy:
                editor.create_model(model)
        for app, name in migrations:
            recorder.record_applied(app, name)


def own_tables() -> list[str]:
    """Those of the apps that have been migrated here. Anything else in the database is left alone."""
    apps = {app for app, _ in applied_migrations()} | {"django"}
    prefixes = tuple(f"{app}_" for app in apps)
    return [
        name
        for name in connection.introspection.table_names()
        if name.startswith(prefixes) and name != MIGRATIONS
    ]


def in_use() -> bool:
    tables = set(connection.introspection.table_names()).intersection(SIGNS_OF_USE)
    return any(run(f"SELECT 1 FROM {table} LIMIT 1") for table in tables)


def drop_tables() -> None:
    if tables := [*own_tables(), *{MIGRATIONS}.intersection(connection.introspection.table_names())]:
        # PostgreSQL drops tables that point at each other only together.
        for names in tables if on_sqlite() else [", ".join(tables)]:
            run(f"DROP TABLE {names}")


def _sequence_of(table: str) -> str | None:
    with connection.cursor() as cursor:
        found = connection.introspection.get_sequences(cursor, table)
    return quoted(found[0]["name"]) if found else None


def last_id(table: str) -> int | None:
    if on_sqlite():
        found = run("SELECT seq FROM sqlite_sequence WHERE name = %s", table)
    else:
        sequence = _sequence_of(table)
        found = run(f"SELECT last_value FROM {sequence} WHERE is_called") if sequence else []
    return (found[0][0] or None) if found else None


def number_on_from(table: str, last: int) -> None:
    """The table's next row gets an id above this one, and above all that it has given."""
    last = max(last, last_id(table) or 0)
    if on_sqlite():
        run("DELETE FROM sqlite_sequence WHERE name = %s", table)
        run("INSERT INTO sqlite_sequence (name, seq) VALUES (%s, %s)", table, last)
    else:
        run("SELECT setval(%s, %s)", _sequence_of(table), last)


def file_damage() -> str:
    """What is wrong with the SQLite file itself, if anything. PostgreSQL looks after its own."""
    try:
        found: str = run("PRAGMA integrity_check(1)")[0][0] if on_sqlite() else "ok"
    except DatabaseError as error:
        # Its subclasses are for a file that is locked or out of reach, which says nothing against it.
        if type(error) is not DatabaseError:
            raise
        return str(error)
    return "" if found == "ok" else found.splitlines()[-1]
