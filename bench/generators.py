"""The generators: alone, as a key's default, and from several connections."""

from functools import partial

from measure import Group, Match
from server import OURS, V7, Server, pgbench, series

ULIDS = [
    OURS,
    "gen_ulid()",
    "gen_ulid_monotonic()",
    "gen_ulid_monotonic_random()",
    "gen_ulid_monotonic_shared()",
]
FLAKE = "gen_ulid_flake(1)"
V4 = "gen_random_uuid()"
NEXTVAL = "nextval('counter')"
COUNTER = "CREATE SEQUENCE counter"

Matches = list[Match]


def keyed_by(call: str) -> str:
    types = {V7: "uuid", V4: "uuid", NEXTVAL: "bigint", FLAKE: "ulid_flake"}
    type_ = types.get(call, "ulid")
    return f"""DROP TABLE IF EXISTS keyed;
        CREATE TABLE keyed (id {type_} PRIMARY KEY DEFAULT {call}, n int)"""


def calls(server: Server) -> list[Group]:
    def group(name: str, rows: dict[str, int], matches: Matches, rounds: int) -> Group:
        trials = {
            call: server.timed(f"SELECT count({call}) FROM {series(count)}", count)
            for call, count in rows.items()
        }
        return Group(name, trials, matches, rounds, setup=COUNTER)

    floor, v1 = "floor_id()", "gen_uuid_v1()"
    contenders = [*ULIDS[1:3], V7, OURS, floor, *ULIDS[3:], v1, V4, FLAKE, NEXTVAL]
    matches: Matches = [(call, V7) for call in ULIDS]

    # With wider steps, the bits of a millisecond run out before the CPU does.
    ceilings = {
        "gen_ulid_flake()": server.rows,
        "gen_ulid_flake_scalable(0, 1)": server.rows,
        "gen_ulid_flake_scalable(0)": server.rows // 20,
    }
    return [
        group(
            "generate",
            dict.fromkeys(contenders, server.rows // 10),
            [*matches, (OURS, floor), (v1, V4), (FLAKE, NEXTVAL)],
            25,
        ),
        group("generate flakes", ceilings, [(call, None) for call in ceilings], 3),
    ]


def inserts(server: Server) -> list[Group]:
    rows = server.rows // 10
    trials = {
        call: server.timed(
            f"INSERT INTO keyed (n) SELECT i FROM {series(rows)}",
            rows,
            f"{keyed_by(call)}; CHECKPOINT",
        )
        for call in (ULIDS[1], V7, V4, OURS, ULIDS[2], NEXTVAL, FLAKE)
    }
    others: Matches = [(OURS, V4), (OURS, NEXTVAL), (FLAKE, NEXTVAL)]
    return [
        Group("INSERT", trials, [(call, V7) for call in ULIDS[:3]], 11, setup=COUNTER),
        Group("INSERT, other keys", trials, others, 3, setup=COUNTER),
    ]


def clients(server: Server) -> list[Group]:
    statements = max(server.rows // 4000, 1)

    def index_size(call: str) -> float:
        server.run(keyed_by(call))
        insert = "INSERT INTO keyed (n) SELECT generate_series(1, 100)"
        pgbench(insert, "-Mprepared", "-c8", "-j2", f"-t{statements}")
        return server.counted("pg_indexes_size('keyed')", 800 * statements)()

    def one_row(call: str, count: int) -> float:
        server.run(keyed_by(call))
        insert = "INSERT INTO keyed (n) VALUES (1)"
        return pgbench(insert, "-T1", "-Mprepared", f"-c{count}")

    return [
        Group(
            "index size, 8 clients",
            {call: partial(index_size, call) for call in (V7, *ULIDS, FLAKE, NEXTVAL)},
            [*((call, V7) for call in ULIDS), (FLAKE, NEXTVAL)],
            1,
            "bytes",
            COUNTER,
        ),
        *(
            Group(
                f"one row, {name}",
                {call: partial(one_row, call, count) for call in (OURS, V7)},
                [(OURS, V7)],
                3,
                "µs",
            )
            for name, count in (("1 client", 1), ("8 clients", 8))
        ),
        Group(
            "connect, first id",
            {
                call: partial(pgbench, f"SELECT {call}", "-T1", "-C")
                for call in (OURS, V7)
            },
            [(OURS, V7)],
            unit="µs",
        ),
    ]


def groups(server: Server) -> list[Group]:
    return [*calls(server), *inserts(server), *clients(server)]
