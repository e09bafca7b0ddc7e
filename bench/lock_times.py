"""What the manual's conversions cost, in CPU time beside a yardstick in the same run.

"locks" is the time that a conversion holds its locks, beside building the key's index.
"search" is the search for ids, and "compare" the comparison that stops the writers of a
busy database, each beside one LIKE over the same table.

Run it from the root of a built tree, as a superuser of a Linux server that has the
extension's files.  It works in a scratch database.  This uses a throwaway server:

    bash -c 'source scripts/lib/sandbox.sh; open_sandbox
        start_server shared_buffers=1GB; in_sandbox python3 bench/lock_times.py'
"""

import argparse
import re
import statistics
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

DATABASE = "ulid_lock_times"
CLOCK = "SELECT 'cpu', split_part(pg_read_file('/proc/self/schedstat'), ' ', 1);\n"
SETUP = """
    SET client_min_messages = warning;
    SET max_parallel_maintenance_workers = 0;
    SET max_parallel_workers_per_gather = 0;
    SET jit = off;
"""

# The values of a column that holds none of the ids, and so is read to its end.
COLUMNS = {
    "prose": "repeat('The quick brown fox jumps over the lazy dog. ', 10) || i",
    "JSON with two other UUIDs": """jsonb_build_object('user', gen_random_uuid(),
        'request', gen_random_uuid(), 'n', i, 'note', repeat('a short note ', 20))""",
    "nothing but other UUIDs": "gen_random_uuid()",
}


class Recipe(NamedTuple):
    page: str
    heading: str
    table: str
    key_type: str
    key: str


RECIPES = [
    Recipe("migration", "From uuid", "customers", "uuid", "gen_ulid_v7()"),
    Recipe("migration", "From text or char(26)", "users", "text", "gen_ulid_v7()"),
    Recipe("leaving", "From ulid to uuid", "customers", "ulid", "gen_ulid_v7()"),
    Recipe(
        "leaving",
        "From ulid_flake to bigint",
        "clicks",
        "ulid_flake",
        "i::bigint << 30",
    ),
    Recipe(
        "leaving", "A table partitioned by the id", "events", "ulid", "gen_ulid_v7()"
    ),
]


def block(page: str, heading: str, naming: str) -> str:
    """The first block of code after a heading of the manual that has these words."""
    text = (
        Path(f"docs/{page}.md").read_text(encoding="utf-8").split(f"## {heading}\n")[1]
    )
    blocks: list[str] = re.findall(r"```(?:sql|sh)\n(.*?)```", text, re.DOTALL)
    return next(code for code in blocks if naming in code)


@contextmanager
def scratch_database() -> Iterator[None]:
    subprocess.run(["createdb", DATABASE], check=True)
    try:
        psql("CREATE EXTENSION ulid")
        yield
    finally:
        subprocess.run(["dropdb", "--force", DATABASE], check=True)


def psql(sql: str) -> str:
    return subprocess.check_output(
        ["psql", "-XAtq", "-v", "ON_ERROR_STOP=1", DATABASE],
        input=SETUP + sql,
        text=True,
    )


def cpu_seconds(*steps: str) -> list[float]:
    """Runs the steps in one connection, and gives the CPU time of each."""
    output = psql(CLOCK + "".join(f"{step}\n{CLOCK}" for step in steps))
    times = [int(cpu) for cpu in re.findall(r"^cpu\|(\d+)", output, re.MULTILINE)]
    return [(end - start) / 1e9 for start, end in zip(times, times[1:])]


def lock_time(recipe: Recipe, rows: int) -> float:
    """The time under the locks for a parent and an equal child, in index builds."""
    page, heading, table, key_type, key = recipe
    partitioned = "partitioned" in heading
    # These tables have no array and no grant, unlike the manual's.
    conversion = re.sub(
        r",\s+also => .*\]|.*(ALTER tags|GRANT SELECT).*",
        "",
        block(page, heading, "pg_temp.convert_key"),
    )
    start, call, end = re.split(r"(CALL pg_temp.convert_key[^;]*;)", conversion)
    with scratch_database():
        psql(
            f"""{block("leaving", "What replaces the functions", "portable.sql")}
            CREATE TABLE {table} (
                id {key_type} NOT NULL, created_at timestamptz DEFAULT now(), body text
            ) {"PARTITION BY RANGE (id)" if partitioned else ""};
            {f"CREATE TABLE part PARTITION OF {table} DEFAULT;" if partitioned else ""}
            INSERT INTO {table} (id) SELECT {key} FROM generate_series(1, {rows}) i;
            CREATE TABLE child AS SELECT id AS parent FROM {table};
            CREATE INDEX ON child (parent);
            VACUUM ANALYZE;"""
        )
        index_build, _, locked = cpu_seconds(
            f"ALTER TABLE {table} ADD PRIMARY KEY (id);",
            f"ALTER TABLE child ADD FOREIGN KEY (parent) REFERENCES {table};\n"
            + start
            + call.replace("convert_key", "check_key"),
            call + end,
        )
    return locked / index_build


def spread(values: list[float]) -> str:
    middle, low, high = statistics.median(values), min(values), max(values)
    return f"{middle:.1f} ({low:.1f} to {high:.1f})"


def report_reads(what: str, times: list[tuple[float, float]]) -> None:
    """Prints the cost of reading "other", from pairs of its time and a LIKE's."""
    gigabytes = int(psql("SELECT pg_table_size('other')")) / 2**30
    print(
        f"{what}: {spread([own / gigabytes for own, _ in times])} s for each GB,"
        f" or {spread([own / like for own, like in times])} times a LIKE",
        flush=True,
    )


def report_search_and_compare(rows: int, rounds: int) -> None:
    check = "CALL pg_temp.check_key('orders', 'id', 'ulid', accept => '{%s}');"
    like = "SELECT count(*) FROM other WHERE v::text LIKE '%absent%';"
    generator = block("busy", "Compare the servers", "compare.sql").split("SQL")[1]

    with scratch_database():
        psql(
            f"""CREATE TABLE orders AS
            SELECT gen_ulid_v7()::uuid AS id FROM generate_series(1, {rows})"""
        )
        for what, value in COLUMNS.items():
            psql(
                f"""DROP TABLE IF EXISTS other; CREATE TABLE other AS
                SELECT {value} AS v FROM generate_series(1, {rows}) i; VACUUM ANALYZE"""
            )
            checksums = psql(generator.lstrip("'")).splitlines()
            compare = next(line for line in checksums if "other" in line)
            times = [
                cpu_seconds(
                    "\\i src/migration.sql",
                    check % "other.v",
                    check % "",
                    compare,
                    like,
                )[1:]
                for _ in range(rounds)
            ]
            report_reads(f"search, {what}", [(t[1] - t[0], t[3]) for t in times])
            report_reads(f"compare, {what}", [(t[2], t[3]) for t in times])
        per_million = [t[0] * 1e6 / rows for t in times]
        print(f"search, the key itself: {spread(per_million)} s for each million ids")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--rows", type=int, default=200_000)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--only", choices=["locks", "search"])
    options = parser.parse_args()
    if options.rows < 1 or options.rounds < 1:
        parser.error("there must be at least 1 row and 1 round")

    if options.only != "search":
        for recipe in RECIPES:
            ratios = [lock_time(recipe, options.rows) for _ in range(options.rounds)]
            print(f"locks, {recipe.heading}: {spread(ratios)} index builds", flush=True)
    if options.only != "locks":
        report_search_and_compare(options.rows, options.rounds)


if __name__ == "__main__":
    main()
