"""Queries by time on the key, against an indexed created_at."""

from measure import Group, Match
from server import GENERATED, UUID_STORED, UUID_VIRTUAL, Server, series, uuid_table

YEAR = 365 * 86400
REPEAT = """CREATE FUNCTION repeat_query(query text, times int) RETURNS void
    LANGUAGE plpgsql AS 'BEGIN FOR i IN 1 .. times LOOP EXECUTE query; END LOOP; END'"""


def repeated(query: str, times: int) -> str:
    """Plans and runs it that often, inside the server."""
    return f"SELECT repeat_query($${query}$$, {times})"


# For each contender, its table and how it spells the time.
SPELLINGS = {
    "id": ("alone", "id"),
    "ulid_timestamp(id)": ("alone", "ulid_timestamp(id)"),
    "created_at": ("paired", "created_at"),
    "id::timestamptz": ("alone", "id::timestamptz"),
    "generated column": ("stored", "created_at"),
    UUID_STORED: ("uuid_stored", "created_at"),
    UUID_VIRTUAL: ("uuid_virtual", "created_at"),
    "a view's ulid_timestamp(id)": ("dated", "created_at"),
    "a view's created_at": ("viewed", "created_at"),
}


def year_of_rows(server: Server) -> str:
    """The same rows in each table, evenly over the last year."""
    rows = server.rows
    # The rebuilt index is as compact as those that are made after their rows.
    uuid_tables = ";".join(
        f"""{uuid_table(each, table)};
        INSERT INTO {table} (id, n) SELECT id, n FROM paired;
        REINDEX TABLE {table};
        VACUUM (FREEZE, ANALYZE) {table}"""
        for each, (table, _) in SPELLINGS.items()
        if each == UUID_STORED or (each == UUID_VIRTUAL and server.has_v7)
    )
    return f"""{REPEAT};
        CREATE TABLE paired AS
            SELECT gen_ulid_v7(at)::uuid AS id, at AS created_at, i AS n
            FROM {series(rows)}, LATERAL (
                SELECT now() - ({rows} - i) * interval '{YEAR / rows} s') t (at);
        CREATE TABLE alone AS SELECT id::ulid, n FROM paired;
        CREATE TABLE stored (LIKE alone, {GENERATED});
        INSERT INTO stored TABLE alone;
        ALTER TABLE paired ADD PRIMARY KEY (id);
        ALTER TABLE alone ADD PRIMARY KEY (id);
        ALTER TABLE stored ADD PRIMARY KEY (id);
        CREATE INDEX ON paired (created_at);
        CREATE VIEW dated AS SELECT *, ulid_timestamp(id) AS created_at FROM alone;
        CREATE VIEW viewed AS TABLE paired;
        VACUUM (FREEZE, ANALYZE) paired, alone, stored;
        {uuid_tables}"""


def short_queries(server: Server, name: str, query: str, ours: list[str]) -> Group:
    """The query has {table} and {time} in it."""
    times = max(server.rows // 4000, 1)
    matches: list[Match] = [
        (each, "a view's created_at" if "view" in each else "created_at")
        for each in ours
        if server.has_v7 or each != UUID_VIRTUAL
    ]
    trials = {
        each: server.timed(
            repeated(query.format(table=table, time=time), times), times * 1000
        )
        for each, (table, time) in SPELLINGS.items()
    }
    return Group(name, trials, matches, 61, "µs", year_of_rows(server))


def daily_counts(server: Server) -> Group:
    """One owner's report, which both sides can answer from an index alone."""
    setup = f"""{year_of_rows(server)};
        CREATE TABLE paired_owned AS SELECT id, created_at, n % 37 AS owner FROM paired;
        CREATE TABLE stored_owned (id ulid, owner int, {GENERATED});
        INSERT INTO stored_owned SELECT id, owner FROM paired_owned;
        CREATE INDEX ON paired_owned (owner, created_at);
        CREATE INDEX ON stored_owned (owner, id);
        VACUUM (FREEZE, ANALYZE) paired_owned, stored_owned"""
    query = """SELECT created_at::date, count(*) FROM {}_owned
        WHERE owner = 7 AND created_at >= now() - interval '200 days' GROUP BY 1"""
    trials = {
        each: server.timed(repeated(query.format(SPELLINGS[each][0]), 5), 5 * 1000)
        for each in ("generated column", "created_at")
    }
    matches: list[Match] = [("generated column", "created_at")]
    return Group("an owner's count by day", trials, matches, 31, "µs", setup)


def joins(server: Server) -> Group:
    def join(table: str, time: str, age: int) -> str:
        day = f"{time} >= current_date - {age} AND {time} < current_date - {age - 1}"
        side = f"(SELECT n FROM {table} WHERE {day})"
        return repeated(f"SELECT count(*) FROM {side} a JOIN {side} b USING (n)", 10)

    ages = (2, 30, 101, 102, 103, 250, 364)
    trials = {
        f"{time}, {age} days ago": server.timed(join(table, time, age), 10 * 1000)
        for age in ages
        for table, time in (("alone", "id"), ("paired", "created_at"))
    }
    return Group(
        "join two days, worst of 7",
        trials,
        [(f"id, {age} days ago", f"created_at, {age} days ago") for age in ages],
        11,
        "µs",
        year_of_rows(server),
        worst_only=True,
    )


def many_ranges(server: Server) -> Group:
    """Planning that grew faster than the query would show here."""

    def plan(table: str, time: str) -> str:
        ranges = " OR ".join(
            f"{time} BETWEEN now() - interval '{hour} h'"
            f" AND now() - interval '{hour * 60 - 1} min'"
            for hour in range(1, server.rows // 500 + 1)
        )
        return repeated(f"EXPLAIN SELECT n FROM {table} WHERE {ranges}", 1)

    trials = {each: server.timed(plan(*SPELLINGS[each]), 1000) for each in SPELLINGS}
    matches: list[Match] = [("ulid_timestamp(id)", "created_at")]
    return Group("plan many ranges", trials, matches, 5, "µs", year_of_rows(server))


def groups(server: Server) -> list[Group]:
    start = 100 * 86400 + 60 * YEAR // server.rows
    window = f"BETWEEN now() - interval '{start} s' AND now() - interval '2400 h'"
    then = server.run("SELECT date_trunc('second', now()) - interval '100 days'")
    cursor = f"('{then}', '{server.run(f'SELECT ulid_upper_bound({then!r})::uuid')}')"
    rows = "SELECT n FROM {table}"
    sorting = ["ulid_timestamp(id)", "generated column", UUID_STORED, UUID_VIRTUAL]
    return [
        short_queries(
            server,
            "plan and read 60 rows",
            f"{rows} WHERE {{time}} {window}",
            ["id", "id::timestamptz", "a view's ulid_timestamp(id)", *sorting],
        ),
        short_queries(
            server, "newest 20", f"{rows} ORDER BY {{time}} DESC LIMIT 20", sorting
        ),
        short_queries(
            server,
            "20 by cursor",
            f"""{rows} WHERE ({{time}}, id) < {cursor}
                ORDER BY {{time}} DESC, id DESC LIMIT 20""",
            sorting,
        ),
        joins(server),
        many_ranges(server),
        daily_counts(server),
    ]
