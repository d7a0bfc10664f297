import pytest

from tests.installation import Installation

COLUMNS = 'SELECT m.name, c.name, c.type, c."notnull", c.pk FROM sqlite_master m, pragma_table_info(m.name) c'
KEYS = 'SELECT m.name, k."from", k."table" FROM sqlite_master m, pragma_foreign_key_list(m.name) k'
INDEXES = """SELECT m.name, i."unique", i.partial, (SELECT group_concat(name) FROM pragma_index_info(i.name))
FROM sqlite_master m, pragma_index_list(m.name) i"""
CHECKS = "SELECT name, length(sql) - length(replace(sql, 'CHECK', '')) FROM sqlite_master WHERE type='table'"
ROWS = ("SELECT app, name FROM django_migrations", "SELECT codename FROM auth_permission")


@pytest.mark.slow
def test_a_new_installation_has_the_tables_that_the_migrations_make(empty_installation, tmp_path):
    empty_installation.python("from league.management.base import migrate; migrate()")
    migrated = Installation(tmp_path / "migrated").migrated()
    for sql in (COLUMNS, KEYS, INDEXES, CHECKS, *ROWS):
        assert sorted(empty_installation.rows(sql)) == sorted(migrated.rows(sql)) != [], sql
