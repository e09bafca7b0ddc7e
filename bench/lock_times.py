"""How long the manual's conversions lock their tables.

Run it from the root of the tree, as a superuser of a Linux server that has the
extension's files.  It works in a scratch database.  For a conversion in place, it
compares one backend's CPU time with that of building the key's index.  For the busy
table, it gives the longest transaction of four writers, in seconds and index builds,
alone and beside other tables.  That needs shared_buffers = 2GB,
max_wal_size = 20GB and a data directory in memory, or it measures the disk.
"""

import argparse
import json
import re
import signal
import statistics
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

WRITES_A_SECOND = 400
DATABASE = "ulid_lock_times"
NANOSECONDS = r"SELECT 'cpu', split_part(pg_read_file('/proc/self/schedstat'), ' ', 1);"


class Recipe(NamedTuple):
    page: str
    heading: str
    table: str
    key_type: str
    key: str


RECIPES = [
    Recipe("migration", "From uuid", "customers", "uuid", "gen_ulid_v7()"),
    Recipe("migration", "From text or char(26)", "users", "text", "gen_ulid_v7()"),
    Recipe("migration", "From bigserial and created_at", "posts", "bigint", "i"),
    Recipe("leaving", "From ulid to uuid", "customers", "ulid", "gen_ulid_v7()"),
    Recipe("leaving", "From ulid_flake to bigint", "clicks", "ulid_flake", "i"),
    Recipe(
        "leaving", "A table partitioned by the id", "events", "ulid", "gen_ulid_v7()"
    ),
]


def block(page: str, heading: str, naming: str) -> str:
    """The first SQL block after a heading of the manual that has these words."""
    text = (
        Path(f"docs/{page}.md").read_text(encoding="utf-8").split(f"## {heading}\n")[1]
    )
    blocks: list[str] = re.findall(r"```sql\n(.*?)```", text, re.DOTALL)
    return next(code for code in blocks if naming in code)


def script(recipe: Recipe, rows: int) -> str:
    """A parent and a child of equal size, the index build, and then the recipe."""
    page, heading, table, key_type, key = recipe
    partitioned = "partitioned" in heading
    # These tables have no array and no grant, unlike the manual's.
    conversion = re.sub(
        r",\s+also => .*\]|.*(ALTER tags|GRANT SELECT).*",
        "",
        block(page, heading, "pg_temp.convert_"),
    )
    return f"""
        CREATE EXTENSION ulid;
        {block("leaving", "What replaces the functions", "portable.sql")}
        SET max_parallel_maintenance_workers = 0;
        SET max_parallel_workers_per_gather = 0;
        CREATE TABLE {table} (
            id {key_type} NOT NULL, created_at timestamptz DEFAULT now(), body text
        ) {"PARTITION BY RANGE (id)" if partitioned else ""};
        {f"CREATE TABLE part PARTITION OF {table} DEFAULT;" if partitioned else ""}
        INSERT INTO {table} (id) SELECT {key} FROM generate_series(1, {rows}) i;
        CREATE TABLE child AS SELECT id AS parent FROM {table};
        CREATE INDEX ON child (parent);
        VACUUM ANALYZE;
        {NANOSECONDS} ALTER TABLE {table} ADD PRIMARY KEY (id); {NANOSECONDS}
        ALTER TABLE child ADD FOREIGN KEY (parent) REFERENCES {table};
        {NANOSECONDS}\n{conversion}\n{NANOSECONDS}"""


@contextmanager
def scratch_database() -> Iterator[None]:
    subprocess.run(["createdb", DATABASE], check=True)
    try:
        yield
    finally:
        subprocess.run(["dropdb", "--force", DATABASE], check=True)


def psql(sql: str) -> str:
    return subprocess.check_output(
        ["psql", "-XAtq", "-v", "ON_ERROR_STOP=1", DATABASE],
        input=f"SET client_min_messages = warning;\n{sql}",
        text=True,
    )


def ratio(recipe: Recipe, rows: int) -> float:
    with scratch_database():
        output = psql(script(recipe, rows))
    times = [int(cpu) for cpu in re.findall(r"^cpu\|(\d+)", output, re.MULTILINE)]
    return (times[3] - times[2]) / (times[1] - times[0])


def busy_steps() -> list[str]:
    """The scripts that convert the busy table.  Its twin keeps the old ids."""
    scripts: list[str] = json.loads(
        psql(
            """\\i src/migration.sql
            SELECT json_agg(script ORDER BY step) FROM pg_temp.online_steps(
                'orders', 'id', 'ulid', 'gen_ulid_v7()', accept => '{links}')"""
        )
    )
    return scripts


def longest_write(steps: list[str], rows: int) -> float:
    """Runs the steps under writers, and gives the seconds of the slowest write."""
    with tempfile.TemporaryDirectory() as logs:
        with subprocess.Popen(
            [
                "pgbench",
                "-n",
                "-c4",
                "-T86400",
                f"-R{WRITES_A_SECOND}",
                f"-Drows={rows}",
                "-Dfirst=0",
            ]
            + [
                "-ftest/data/busy_writer.sql",
                "-l",
                f"--log-prefix={logs}/log",
                DATABASE,
            ],
            stdout=subprocess.DEVNULL,
        ) as writers:
            try:
                time.sleep(1)
                for step in steps:
                    psql(step)
                time.sleep(1)
            finally:
                # pgbench takes this signal for the end of its time.
                writers.send_signal(signal.SIGALRM)
        lines = next(Path(logs).iterdir()).read_text(encoding="utf-8").splitlines()

    # A line has the latency or the word "failed", and then the part of the latency
    # that passed before the transaction began.
    writes = [line.split() for line in lines]
    if writers.returncode != 0 or not all(write[2].isdigit() for write in writes):
        raise SystemExit("a writer failed")
    return max(int(write[2]) - int(write[6]) for write in writes) / 1e6


def stall(key_type: str, rows: int, other_tables: int) -> tuple[float, float]:
    """The seconds of the longest write, and of building the key's index."""
    with scratch_database():
        psql(
            f"""CREATE EXTENSION ulid;
            SELECT format('CREATE TABLE other_%s (id integer PRIMARY KEY, a text)', n)
            FROM generate_series(1, {other_tables}) n \\gexec
            \\set type {key_type}
            \\set rows {rows}
            \\i test/data/busy_rows.sql
            CHECKPOINT;"""
        )
        start = time.perf_counter()
        psql("SET max_parallel_maintenance_workers = 0; REINDEX INDEX orders_pkey")
        index_build = time.perf_counter() - start
        return longest_write(busy_steps(), rows), index_build


def spread(values: list[float], digits: int) -> str:
    middle, low, high = statistics.median(values), min(values), max(values)
    return f"{middle:.{digits}f} ({low:.{digits}f} to {high:.{digits}f})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=1_000_000)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--other-tables", type=int, default=2000)
    parser.add_argument("--only", choices=["in-place", "busy"])
    options = parser.parse_args()
    if options.rows < 4 or options.rounds < 1:
        parser.error("there must be at least 4 rows and 1 round")
    rounds = range(options.rounds)

    if options.only != "busy":
        for recipe in RECIPES:
            ratios = [ratio(recipe, options.rows) for _ in rounds]
            print(f"{recipe.heading}: {spread(ratios, 1)}", flush=True)
    if options.only != "in-place":
        for key_type, others in [
            ("text", 0),
            ("uuid", 0),
            ("text", options.other_tables),
        ]:
            stalls = [stall(key_type, options.rows, others) for _ in rounds]
            print(
                f"A busy table, {key_type}, with {others} other tables:"
                f" {spread([s for s, _ in stalls], 3)} s,"
                f" or {spread([s / build for s, build in stalls], 2)} index builds",
                flush=True,
            )


if __name__ == "__main__":
    main()
