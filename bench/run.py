"""make bench: compares ulid with what PostgreSQL has, on the server at $PGHOST."""

import os
import re
import sys
from pathlib import Path

import by_time
import generators
import portable
import report
import same_bits
import whole_table
from measure import measure
from server import Server


def number(name: str, default: int, least: int) -> int:
    text = os.environ.get(name, "")
    if text and (not text.isdigit() or int(text) < least):
        sys.exit(f"{name} must be a whole number, at least {least}, not {text!r}")
    return int(text or default)


def main() -> None:
    rows = number("ROWS", 1_000_000, 1000)
    rounds = number("ROUNDS", 0, 2)
    only = os.environ.get("ONLY", "")
    server = Server(rows)
    every = [
        *whole_table.groups(server),
        *by_time.groups(server),
        *generators.groups(server),
        *same_bits.groups(server),
        *portable.groups(server),
    ]
    groups = [group for group in every if re.search(only, group.name)]
    if not groups:
        sys.exit(f"ONLY={only} matches no work")

    results = [
        result
        for group in groups
        for result in measure(group, server, rounds or group.rounds)
    ]
    print(f"\nPostgreSQL {server.run('SHOW server_version')}, {rows:,} rows.")
    print("A ratio is their cost over ours: above 1, we are ahead.\n")
    print(report.table(results))
    Path("chart.svg").write_text(report.chart(results), encoding="utf-8")


if __name__ == "__main__":
    main()
