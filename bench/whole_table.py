"""Inserts into a table with this key, and into one with an indexed created_at too."""

from functools import partial

from measure import Group, Match
from server import (
    GENERATED,
    OURS,
    UUID_STORED,
    UUID_VIRTUAL,
    V7,
    Server,
    Trial,
    pgbench,
    series,
    uuid_table,
)

TWO_COLUMNS = f"{V7}, created_at"
WITH_COLUMN = f"{OURS}, generated column"


def groups(server: Server) -> list[Group]:
    rows = server.rows // 10
    tables = {
        OURS: "alone",
        WITH_COLUMN: "stored",
        UUID_STORED: "uuid_stored",
        UUID_VIRTUAL: "uuid_virtual",
        TWO_COLUMNS: "paired",
    }
    matches: list[Match] = [(n, TWO_COLUMNS) for n in tables if n != TWO_COLUMNS]
    create = {
        OURS: f"CREATE TABLE alone (id ulid PRIMARY KEY DEFAULT {OURS}, n int)",
        WITH_COLUMN: f"""CREATE TABLE stored (id ulid PRIMARY KEY DEFAULT {OURS},
                {GENERATED}, n int)""",
        TWO_COLUMNS: f"""CREATE TABLE paired (id uuid PRIMARY KEY DEFAULT {V7},
                created_at timestamptz NOT NULL DEFAULT clock_timestamp(), n int);
            CREATE INDEX ON paired (created_at)""",
        UUID_STORED: uuid_table(UUID_STORED, tables[UUID_STORED]),
        UUID_VIRTUAL: uuid_table(UUID_VIRTUAL, tables[UUID_VIRTUAL]),
    }
    fill = {
        n: f"INSERT INTO {t} (n) SELECT i FROM {series(rows)}"
        for n, t in tables.items()
    }
    filled = ";".join(
        f"""{create[name]}; CHECKPOINT;
        SELECT pg_current_wal_insert_lsn() AS start \\gset
        {fill[name]};
        CREATE TABLE {table}_wal AS SELECT pg_current_wal_insert_lsn() - :'start'"""
        for name, table in tables.items()
    )
    timed = {
        n: server.timed(
            fill[n], rows, f"DROP TABLE IF EXISTS {t}; {create[n]}; CHECKPOINT"
        )
        for n, t in tables.items()
    }
    single: dict[str, Trial] = {
        n: partial(
            pgbench, f"INSERT INTO {t} (n) VALUES (1)", "-Mprepared", f"-t{rows // 20}"
        )
        for n, t in tables.items()
    }

    def bytes_of(name: str, expression: str) -> Group:
        trials = {
            n: server.counted(expression.format(t), rows) for n, t in tables.items()
        }
        return Group(name, trials, matches, 1, "bytes", filled)

    return [
        Group("INSERT, whole table", timed, matches, 9),
        bytes_of("WAL, whole table", "(TABLE {}_wal)"),
        bytes_of("size, whole table", "pg_total_relation_size('{}')"),
        # This adds rows to the same tables, so it comes after their sizes.
        Group("one row, whole table", single, matches, 21, "µs", filled),
    ]
