"""The type against uuid, on tables that hold the same bits in the same order."""

import os

from measure import Group
from server import Server, series

TYPES = ("ulid", "uuid")

# Ids for row i: a second apart, and a thousand to the millisecond.
SPREAD = "gen_ulid(timestamptz '2026-01-01' + i * interval '1 s')"
BURSTS = "gen_ulid_monotonic(timestamptz '2026-01-01' + i / 1000 * interval '1 ms')"


def twins(generator: str, rows: int) -> str:
    return f"""CREATE TABLE t_ulid AS SELECT id
            FROM (SELECT {generator} AS id FROM {series(rows)}) made ORDER BY random();
        CREATE TABLE t_uuid AS SELECT id::uuid FROM t_ulid;
        VACUUM (FREEZE, ANALYZE) t_ulid, t_uuid"""


def for_both(sql: str) -> str:
    return "".join(f"; {sql.replace('TYPE', type_)}" for type_ in TYPES)


class Duels:
    """Groups with one setup.  In their statements, TYPE stands for each type."""

    def __init__(self, server: Server, rows: int, setup: str) -> None:
        self.server = server
        self.rows = rows
        self.setup = setup

    def time(self, name: str, sql: str, before: str = "", share: int = 1) -> Group:
        """The statement handles one row in "share"."""
        trials = {
            t: self.server.timed(
                sql.replace("TYPE", t), self.rows // share, before.replace("TYPE", t)
            )
            for t in TYPES
        }
        return Group(name, trials, [TYPES], 3, setup=self.setup)

    def size(self, name: str, expression: str) -> Group:
        trials = {
            t: self.server.counted(expression.replace("TYPE", t), self.rows)
            for t in TYPES
        }
        return Group(name, trials, [TYPES], 1, "bytes", self.setup)

    def sorts(self, shape: str) -> list[Group]:
        return [
            self.time(
                f"ORDER BY, {shape}",
                f"SELECT id FROM t_TYPE ORDER BY id OFFSET {self.rows}",
            ),
            self.time(
                f"CREATE INDEX, {shape}",
                "CREATE INDEX sorted ON t_TYPE (id)",
                "DROP INDEX IF EXISTS sorted",
            ),
        ]

    def lookup(self, name: str, share: int) -> Group:
        sql = f"""SELECT count((SELECT id FROM t_TYPE WHERE id = a.id))
            FROM (SELECT id FROM t_TYPE LIMIT {self.rows // share}) a"""
        return self.time(name, sql, share=share)


def plain(server: Server) -> list[Group]:
    file = f"'{os.environ['TMPDIR']}/TYPE.txt'"
    setup = twins(SPREAD, server.rows)
    spread = Duels(server, server.rows, setup + for_both(f"COPY t_TYPE TO {file}"))
    keyed = Duels(
        server, server.rows, setup + for_both("ALTER TABLE t_TYPE ADD PRIMARY KEY (id)")
    )
    return [
        spread.time(
            "COPY FROM",
            f"COPY loaded FROM {file}",
            "DROP TABLE IF EXISTS loaded; CREATE TABLE loaded (id TYPE)",
        ),
        spread.time("COPY TO", "COPY t_TYPE TO '/dev/null'"),
        spread.time(
            "hash join",
            "SELECT count(*) FROM t_TYPE a JOIN t_TYPE b USING (id)",
            "SET enable_mergejoin = off",
        ),
        *spread.sorts("spread"),
        *Duels(server, server.rows, twins(BURSTS, server.rows)).sorts("bursts"),
        keyed.lookup("index lookup", 10),
        keyed.size("table and key size", "pg_total_relation_size('t_TYPE')"),
    ]


def method(server: Server, name: str) -> list[Group]:
    """The classes for uuid are those of btree_gist and btree_gin."""
    rows = server.rows // 5
    index = f"CREATE INDEX found_TYPE ON t_TYPE USING {name} (id)"
    duels = Duels(server, rows, twins(SPREAD, rows) + for_both(index))
    return [
        duels.size(f"{name} size", "pg_relation_size('found_TYPE')"),
        duels.lookup(f"{name} search", 5),
        duels.time(f"{name} build", index, "DROP INDEX found_TYPE"),
        duels.time(
            f"{name} insert",
            f"INSERT INTO loaded SELECT id FROM t_TYPE LIMIT {rows // 3}",
            f"""DROP TABLE IF EXISTS loaded; CREATE TABLE loaded (id TYPE);
            CREATE INDEX ON loaded USING {name} (id)""",
            3,
        ),
    ]


def groups(server: Server) -> list[Group]:
    return [*plain(server), *method(server, "GiST"), *method(server, "GIN")]
