"""The work that is compared, and the target for each comparison."""

import os
import re
import subprocess
from functools import partial

from measure import Group, Match, Session, Trial

ULID_GENERATORS = ["gen_ulid()", "gen_ulid_monotonic()", "gen_ulid_monotonic_random()"]
FAST_FLAKE = "gen_ulid_flake(max_step => 1)"
V4 = "gen_random_uuid()"
V7 = "uuidv7()"

# Ids for row i: a second apart, and a thousand to the millisecond.
SPREAD = "gen_ulid(timestamptz '2026-01-01' + i * interval '1 s')"
BURSTS = "gen_ulid_monotonic(timestamptz '2026-01-01' + i / 1000 * interval '1 ms')"


def output_of(*command: str, script: str = "") -> str:
    return subprocess.run(
        command, input=script, stdout=subprocess.PIPE, text=True, check=True
    ).stdout


class Workloads:
    def __init__(self, session: Session, rows: int) -> None:
        self.session = session
        self.rows = rows
        self.series = f"(SELECT generate_series(1, {rows}) AS i) s"
        self.has_v7 = int(session.run("SHOW server_version_num")) >= 180000
        session.run(
            f"""SET client_min_messages = warning;
            CREATE EXTENSION ulid;
            CREATE SEQUENCE counter;
            CREATE FUNCTION floor_id() RETURNS uuid VOLATILE STRICT
                AS '{os.path.abspath("bench/floor")}' LANGUAGE C"""
        )

    def all(self) -> list[Group]:
        return [
            self.generate(),
            self.flake_ceilings(),
            *self.insert(),
            *self.copy(),
            *self.sort("spread", SPREAD, 1.2),
            *self.sort("bursts", BURSTS, 1.1),
            *self.search(),
            *self.clients(),
            *self.sizes(),
            self.core(),
        ]

    def timed(self, sql: str, before: str = "", share: int = 1) -> Trial:
        """The statement handles one row in "share"."""

        def trial() -> float:
            self.session.run(before)
            return self.session.seconds(sql) * 1e9 * share / self.rows

        return trial

    def available(self, trials: dict[str, Trial]) -> dict[str, Trial]:
        return {name: t for name, t in trials.items() if name != V7 or self.has_v7}

    def calls(self, *generators: str) -> dict[str, Trial]:
        return {
            call: self.timed(f"SELECT count({call}) FROM {self.series}")
            for call in generators
        }

    def generate(self) -> Group:
        shared, v1 = "gen_ulid_monotonic_shared()", "gen_uuid_v1()"
        floor, nextval = "floor_id()", "nextval('counter')"
        trials = self.calls(V7, shared, *ULID_GENERATORS, floor, v1, V4)
        trials |= self.calls(FAST_FLAKE, nextval)
        matches = [
            *(Match(call, V7, 12) for call in ULID_GENERATORS),
            *(Match(call, floor, 1 / 1.15) for call in ULID_GENERATORS),
            *(Match(call, V4, 10) for call in (*ULID_GENERATORS[:2], v1)),
            Match(shared, V7, 8),
            Match(FAST_FLAKE, nextval, 1),
        ]
        return Group("generate", self.available(trials), matches, 7)

    def flake_ceilings(self) -> Group:
        """With wider steps, the bits of a millisecond run out before the CPU does."""
        trials = {
            call: self.timed(
                f"SELECT count({call}) FROM generate_series(1, {self.rows // share})",
                share=share,
            )
            for call, share in (
                ("gen_ulid_flake()", 1),
                ("gen_ulid_flake_scalable(0, 1)", 1),
                ("gen_ulid_flake_scalable(0)", 20),
            )
        }
        return Group("generate flakes", trials, [Match(call) for call in trials], 3)

    def insert(self) -> list[Group]:
        ours = "gen_ulid_monotonic()"
        columns = {
            "gen_ulid()": "ulid DEFAULT gen_ulid()",
            V7: f"uuid DEFAULT {V7}",
            ours: f"ulid DEFAULT {ours}",
            "bigserial": "bigserial",
            FAST_FLAKE: f"ulid_flake DEFAULT {FAST_FLAKE}",
            V4: f"uuid DEFAULT {V4}",
        }
        trials = {
            name: self.timed(
                f"INSERT INTO keyed (n) SELECT i FROM {self.series}",
                f"""DROP TABLE IF EXISTS keyed;
                CREATE TABLE keyed (id {column} PRIMARY KEY, n int); CHECKPOINT""",
            )
            for name, column in columns.items()
        }

        def group(name: str, matches: list[Match], rounds: int) -> Group:
            used = {side for match in matches for side in (match.ours, match.theirs)}
            chosen = {key: trial for key, trial in trials.items() if key in used}
            return Group(name, self.available(chosen), matches, rounds)

        others = [
            Match(ours, V4),
            Match(ours, "bigserial"),
            Match(FAST_FLAKE, "bigserial"),
        ]
        return [
            group("INSERT", [Match(ours, V7, 1.5), Match("gen_ulid()", V7, 1.5)], 5),
            group("insert, other keys", others, 2),
        ]

    def twins(self, generator: str) -> str:
        """Tables t_ulid and t_uuid, with the same bits in the same random order."""
        return f"""DROP TABLE IF EXISTS t_ulid, t_uuid, made, keyed, loaded;
            CREATE TABLE made AS SELECT {generator} AS id FROM {self.series};
            CREATE TABLE t_ulid AS SELECT id FROM made ORDER BY random();
            CREATE TABLE t_uuid AS SELECT id::uuid FROM t_ulid;
            VACUUM (FREEZE, ANALYZE) t_ulid, t_uuid; CHECKPOINT"""

    def duel(
        self,
        name: str,
        target: float,
        setup: str,
        sql: str,
        before: str = "",
        share: int = 1,
    ) -> Group:
        """The same statement for ulid and for uuid, which stand for TYPE."""
        trials = {
            type_: self.timed(
                sql.replace("TYPE", type_), before.replace("TYPE", type_), share
            )
            for type_ in ("ulid", "uuid")
        }
        return Group(name, trials, [Match("ulid", "uuid", target)], 9, setup=setup)

    def copy(self) -> list[Group]:
        folder = os.environ["TMPDIR"]
        setup = self.twins(SPREAD)
        files = "".join(f"; COPY t_{t} TO '{folder}/{t}.txt'" for t in ("ulid", "uuid"))
        return [
            self.duel(
                "COPY FROM",
                2,
                setup + files,
                f"COPY loaded FROM '{folder}/TYPE.txt'",
                "DROP TABLE IF EXISTS loaded; CREATE TABLE loaded (id TYPE)",
            ),
            self.duel("COPY TO", 1.1, setup, "COPY t_TYPE TO '/dev/null'"),
        ]

    def sort(self, shape: str, generator: str, target: float) -> list[Group]:
        setup = self.twins(generator)
        return [
            self.duel(
                f"ORDER BY, {shape}",
                target,
                setup,
                f"SELECT id FROM t_TYPE ORDER BY id OFFSET {self.rows}",
            ),
            self.duel(
                f"CREATE INDEX, {shape}",
                target,
                setup,
                "CREATE INDEX sorted ON t_TYPE (id)",
                "DROP INDEX IF EXISTS sorted",
            ),
        ]

    def search(self) -> list[Group]:
        setup = self.twins(SPREAD)
        keys = "".join(
            f"; ALTER TABLE t_{t} ADD PRIMARY KEY (id)" for t in ("ulid", "uuid")
        )
        join = "SELECT count(*) FROM t_TYPE a JOIN t_TYPE b USING (id)"
        lookup = f"""SELECT count((SELECT id FROM t_TYPE WHERE id = a.id))
            FROM (SELECT id FROM t_TYPE LIMIT {self.rows // 5}) a"""
        return [
            self.duel("index lookup", 1, setup + keys, lookup, share=5),
            self.duel("hash join", 1, setup, join, "SET enable_mergejoin = off"),
        ]

    def clients(self) -> list[Group]:
        ours = "gen_ulid_monotonic()"

        def pgbench(sql: str, *options: str) -> float:
            report = output_of("pgbench", "-n", "-T1", "-f-", *options, script=sql)
            return 1e6 / float(re.findall(r"tps = ([\d.]+)", report)[0])

        def insert(type_: str, call: str, clients: int) -> float:
            self.session.run(
                f"""DROP TABLE IF EXISTS keyed;
                CREATE TABLE keyed (id {type_} PRIMARY KEY DEFAULT {call}, n int)"""
            )
            sql = "INSERT INTO keyed (n) VALUES (1)"
            return pgbench(sql, "-Mprepared", f"-c{clients}")

        contests: dict[str, dict[str, Trial]] = {
            name: {
                ours: partial(insert, "ulid", ours, clients),
                V7: partial(insert, "uuid", V7, clients),
            }
            for name, clients in (("pgbench, 1 client", 1), ("pgbench, 8 clients", 8))
        }
        # The floor shows what loading any library costs.
        loading = f"{V7}, floor_id()"
        contests["connect, first id"] = {
            call: partial(pgbench, f"SELECT {call}", "-C")
            for call in (V7, ours, loading)
        }
        return [
            Group(name, trials, [Match(ours, V7, 1), Match(ours, loading)], 5, "µs")
            for name, trials in contests.items()
            if self.has_v7
        ]

    def sizes(self) -> list[Group]:
        types = ("ulid", "uuid", "text")
        setup = self.twins(SPREAD) + "".join(
            f"""; DROP TABLE IF EXISTS sized_{t};
            CREATE TABLE sized_{t} AS SELECT id::{t} FROM made;
            ALTER TABLE sized_{t} ADD PRIMARY KEY (id)"""
            for t in types
        )

        def size(relation: str) -> float:
            sql = f"SELECT pg_relation_size('{relation}')"
            return int(self.session.run(sql)) / self.rows

        return [
            Group(
                name,
                {t: partial(size, f"sized_{t}{suffix}") for t in types},
                [Match("ulid", "uuid", 1), Match("ulid", "text")],
                2,
                "bytes",
                setup,
            )
            for name, suffix in (("table size", ""), ("index size", "_pkey"))
        ]

    def core(self) -> Group:
        calls = 10 * self.rows

        def cost(name: str) -> float:
            return float(output_of("bench/codec", name, str(calls))) * 1e9 / calls

        matches = [
            Match("encode", "plain_encode"),
            Match("decode", "plain_decode"),
            Match("fresh"),
            Match("advance"),
        ]
        names = [name for m in matches for name in (m.ours, m.theirs) if name]
        return Group("core alone", {n: partial(cost, n) for n in names}, matches, 7)
