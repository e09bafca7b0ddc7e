"""Inserts into a table with this key, and into one with an indexed created_at too."""

import re
from pathlib import Path

from measure import Group, Match
from server import GENERATED, OURS, V7, Server, series

TWO_COLUMNS = f"{V7}, created_at"
WITH_COLUMN = f"{OURS}, generated column"
WITH_TRIGGER = f"{OURS}, writable column"


def manual_trigger() -> str:
    """The trigger's function, as the manual prints it."""
    page = Path("docs/time.md").read_text(encoding="utf-8")
    return str(re.findall(r"CREATE FUNCTION tie_time.*?END \$\$", page, re.DOTALL)[0])


def groups(server: Server) -> list[Group]:
    rows = server.rows // 10
    tables = {
        OURS: "alone",
        WITH_COLUMN: "stored",
        WITH_TRIGGER: "tied",
        TWO_COLUMNS: "paired",
    }
    matches: list[Match] = [(OURS, TWO_COLUMNS), (WITH_COLUMN, TWO_COLUMNS)]
    create = {
        OURS: f"CREATE TABLE alone (id ulid PRIMARY KEY DEFAULT {OURS}, n int)",
        WITH_COLUMN: f"""CREATE TABLE stored (id ulid PRIMARY KEY DEFAULT {OURS},
                {GENERATED}, n int)""",
        WITH_TRIGGER: """CREATE TABLE tied (id ulid PRIMARY KEY, n int,
                created_at timestamptz NOT NULL CHECK (created_at = id::timestamptz));
            CREATE TRIGGER tie_time BEFORE INSERT ON tied
                FOR EACH ROW EXECUTE FUNCTION tie_time()""",
        TWO_COLUMNS: f"""CREATE TABLE paired (id uuid PRIMARY KEY DEFAULT {V7},
                created_at timestamptz NOT NULL DEFAULT clock_timestamp(), n int);
            CREATE INDEX ON paired (created_at)""",
    }
    fill = {
        n: f"INSERT INTO {t} (n) SELECT i FROM {series(rows)}"
        for n, t in tables.items()
    }
    filled = f"{manual_trigger()};" + ";".join(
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

    def bytes_of(name: str, expression: str) -> Group:
        trials = {
            n: server.counted(expression.format(t), rows) for n, t in tables.items()
        }
        return Group(name, trials, matches, 1, "bytes", filled)

    return [
        Group(
            "INSERT, whole table",
            timed,
            [*matches, (WITH_TRIGGER, TWO_COLUMNS)],
            9,
            setup=manual_trigger(),
        ),
        bytes_of("WAL, whole table", "(TABLE {}_wal)"),
        bytes_of("size, whole table", "pg_total_relation_size('{}')"),
    ]
