"""How long the manual's conversions lock their tables, beside building the key's index.

Run it from the root of the tree, as a superuser of a Linux server that has the
extension's files.  It compares the CPU time of one backend, in a scratch database.
"""

import re
import statistics
import subprocess
from pathlib import Path
from typing import NamedTuple

ROWS = 1_000_000
ROUNDS = 3
DATABASE = "ulid_lock_times"
NANOSECONDS = r"SELECT 'cpu', split_part(pg_read_file('/proc/self/schedstat'), ' ', 1);"


class Recipe(NamedTuple):
    page: str
    heading: str
    table: str
    key_type: str
    key: str


RECIPES = [
    Recipe("migration", "From uuid", "customers", "uuid", "gen_random_uuid()"),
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


def script(recipe: Recipe) -> str:
    """A parent and a child of equal size, the index build, and then the recipe."""
    page, heading, table, key_type, key = recipe
    partitioned = "partitioned" in heading
    # These tables have no array and no grant, unlike the manual's.
    conversion = re.sub(
        r".*('tags'|GRANT SELECT).*", "", block(page, heading, "convert_key")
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
        INSERT INTO {table} (id) SELECT {key} FROM generate_series(1, {ROWS}) i;
        CREATE TABLE child AS SELECT id AS parent FROM {table};
        CREATE INDEX ON child (parent);
        VACUUM ANALYZE;
        {NANOSECONDS} ALTER TABLE {table} ADD PRIMARY KEY (id); {NANOSECONDS}
        ALTER TABLE child ADD FOREIGN KEY (parent) REFERENCES {table};
        {NANOSECONDS}\n{conversion}\n{NANOSECONDS}"""


def ratio(recipe: Recipe) -> float:
    subprocess.run(["createdb", DATABASE], check=True)
    try:
        output = subprocess.check_output(
            ["psql", "-XAtq", "-v", "ON_ERROR_STOP=1", DATABASE],
            input=script(recipe),
            text=True,
        )
    finally:
        subprocess.run(["dropdb", DATABASE], check=True)
    times = [int(time) for time in re.findall(r"^cpu\|(\d+)", output, re.MULTILINE)]
    return (times[3] - times[2]) / (times[1] - times[0])


if __name__ == "__main__":
    for each in RECIPES:
        ratios = sorted(ratio(each) for _ in range(ROUNDS))
        print(
            f"{each.heading}: {statistics.median(ratios):.1f}"
            f" ({ratios[0]:.1f} to {ratios[-1]:.1f})",
            flush=True,
        )
