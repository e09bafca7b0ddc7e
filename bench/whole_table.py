"""This key alone, against uuidv7() with an indexed created_at."""

from measure import Group
from server import OURS, V7, Server, series

TWO_COLUMNS = f"{V7}, created_at"
YEAR = 365 * 86400
REPEAT = """CREATE FUNCTION repeat_query(query text, times int) RETURNS void
    LANGUAGE plpgsql AS 'BEGIN FOR i IN 1 .. times LOOP EXECUTE query; END LOOP; END'"""


def repeated(query: str, times: int) -> str:
    """Plans and runs it that often, inside the server."""
    return f"SELECT repeat_query($${query}$$, {times})"


def inserts(server: Server) -> list[Group]:
    rows = server.rows // 5
    tables = {OURS: "alone", TWO_COLUMNS: "paired"}
    create = {
        OURS: f"CREATE TABLE alone (id ulid PRIMARY KEY DEFAULT {OURS}, n int)",
        TWO_COLUMNS: f"""CREATE TABLE paired (id uuid PRIMARY KEY DEFAULT {V7},
                created_at timestamptz NOT NULL DEFAULT clock_timestamp(), n int);
            CREATE INDEX ON paired (created_at)""",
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

    def bytes_of(name: str, expression: str) -> Group:
        trials = {
            n: server.counted(expression.format(t), rows) for n, t in tables.items()
        }
        return Group(name, trials, [(OURS, TWO_COLUMNS)], 1, "bytes", filled)

    return [
        Group("INSERT, whole table", timed, [(OURS, TWO_COLUMNS)], 11),
        bytes_of("WAL, whole table", "(TABLE {}_wal)"),
        bytes_of("size, whole table", "pg_total_relation_size('{}')"),
    ]


def year_of_rows(rows: int) -> str:
    """The same rows in each table, evenly over the last year."""
    return f"""{REPEAT};
        CREATE TABLE paired AS
            SELECT gen_ulid_v7(at)::uuid AS id, at AS created_at, i AS n
            FROM {series(rows)}, LATERAL (
                SELECT now() - ({rows} - i) * interval '{YEAR / rows} s') t (at);
        CREATE TABLE alone AS SELECT id::ulid, n FROM paired;
        ALTER TABLE paired ADD PRIMARY KEY (id);
        ALTER TABLE alone ADD PRIMARY KEY (id);
        CREATE INDEX ON paired (created_at);
        CREATE VIEW dated AS SELECT *, ulid_timestamp(id) AS created_at FROM alone;
        CREATE VIEW viewed AS TABLE paired;
        VACUUM (FREEZE, ANALYZE) paired, alone"""


def queries(server: Server) -> list[Group]:
    setup = year_of_rows(server.rows)
    times = max(server.rows // 4000, 1)
    start = 100 * 86400 + 60 * YEAR // server.rows
    window = f"BETWEEN now() - interval '{start} s' AND now() - interval '2400 h'"
    windows = {
        name: server.timed(
            repeated(f"SELECT n FROM {table} WHERE {time} {window}", times),
            times * 1000,
        )
        for name, table, time in (
            ("id", "alone", "id"),
            ("ulid_timestamp(id)", "alone", "ulid_timestamp(id)"),
            ("created_at", "paired", "created_at"),
            ("id::timestamptz", "alone", "id::timestamptz"),
            ("a view's ulid_timestamp(id)", "dated", "created_at"),
            ("a view's created_at", "viewed", "created_at"),
        )
    }

    def join(table: str, time: str, age: int) -> str:
        day = f"{time} >= current_date - {age} AND {time} < current_date - {age - 1}"
        side = f"(SELECT n FROM {table} WHERE {day})"
        return repeated(f"SELECT count(*) FROM {side} a JOIN {side} b USING (n)", 10)

    ages = (2, 30, 101, 102, 103, 250, 364)
    joins = {
        f"{time}, {age} days ago": server.timed(join(table, time, age), 10 * 1000)
        for age in ages
        for table, time in (("alone", "id"), ("paired", "created_at"))
    }
    return [
        Group(
            "plan and read 60 rows",
            windows,
            [
                ("id", "created_at"),
                ("ulid_timestamp(id)", "created_at"),
                ("id::timestamptz", "created_at"),
                ("a view's ulid_timestamp(id)", "a view's created_at"),
            ],
            61,
            "µs",
            setup,
        ),
        Group(
            "join two days, worst of 7",
            joins,
            [(f"id, {age} days ago", f"created_at, {age} days ago") for age in ages],
            11,
            "µs",
            setup,
            worst_only=True,
        ),
    ]


def groups(server: Server) -> list[Group]:
    return [*inserts(server), *queries(server)]
