"""The server under test, and the ways to time work on it."""

import os
import re
import subprocess
import sys
import time
from typing import Callable

# One run of a contender.  It gives its cost for one row, in its group's unit.
Trial = Callable[[], float]

V7 = "uuidv7()"
OURS = "gen_ulid_v7()"
GENERATED = """created_at timestamptz GENERATED ALWAYS AS (ulid_timestamp(id)) STORED
    CHECK (created_at IS NOT DISTINCT FROM ulid_timestamp(id))"""

# The two tables of "On a uuid column" in docs/time.md, as a default and a column.
UUID_STORED = "uuid, stored column"
UUID_VIRTUAL = "uuid, virtual column"
UUID_TABLES = {
    UUID_STORED: (
        OURS,
        """GENERATED ALWAYS AS (ulid_timestamp(id::ulid)) STORED
        CHECK (created_at IS NOT DISTINCT FROM ulid_timestamp(id::ulid))""",
    ),
    UUID_VIRTUAL: (V7, "GENERATED ALWAYS AS (uuid_extract_timestamp(id)) VIRTUAL"),
}


def uuid_table(contender: str, table: str) -> str:
    """Creates one of the manual's tables with a uuid key, and adds an integer."""
    default, column = UUID_TABLES[contender]
    return f"""CREATE TABLE {table} (
            id uuid PRIMARY KEY DEFAULT {default} CHECK (uuid_is_v7(id)),
            created_at timestamptz {column}, n int);
        CREATE STATISTICS {table}_time ON (ulid_timestamp(id::ulid)) FROM {table}"""


def series(rows: int) -> str:
    """A FROM item that counts i up, without storing the numbers first."""
    return f"(SELECT generate_series(1, {rows}) AS i) s"


def pgbench(script: str, *options: str) -> float:
    """Microseconds for a transaction."""
    report = subprocess.run(
        ["pgbench", "-n", "-f-", *options],
        input=script,
        stdout=subprocess.PIPE,
        text=True,
        check=True,
    ).stdout
    return 1e6 / float(re.findall(r"tps = ([\d.]+)", report)[0])


class Server:
    """One psql, so that a timing holds no connection or process start."""

    def __init__(self, rows: int) -> None:
        self.rows = rows
        self._setup = ""
        self._psql = subprocess.Popen(
            ["psql", "-XAtq", "-v", "ON_ERROR_STOP=1"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )
        self.run(
            f"""SET client_min_messages = warning;
            CREATE EXTENSION ulid;
            CREATE EXTENSION btree_gist;
            CREATE EXTENSION btree_gin;
            CREATE FUNCTION floor_id() RETURNS uuid VOLATILE STRICT
                AS '{os.path.abspath("bench/floor")}' LANGUAGE C"""
        )
        self.has_v7 = int(self.run("SHOW server_version_num")) >= 180000

    def run(self, sql: str) -> str:
        assert self._psql.stdin and self._psql.stdout
        self._psql.stdin.write(f"{sql};\n\\echo --done\n")
        self._psql.stdin.flush()
        output = ""
        while (line := self._psql.stdout.readline()) != "--done\n":
            if not line:
                sys.exit(f"this failed: {sql}")
            output += line
        return output.strip()

    def set_up(self, sql: str) -> None:
        """Starts from an empty schema, unless the last group had the same setup."""
        if sql != self._setup:
            self.run(
                f"""RESET ALL; SET client_min_messages = warning;
                DROP SCHEMA IF EXISTS "{self.run("SELECT user")}" CASCADE;
                CREATE SCHEMA AUTHORIZATION CURRENT_USER; {sql}; CHECKPOINT"""
            )
        self._setup = sql

    def timed(self, sql: str, units: float, before: str = "") -> Trial:
        """Nanoseconds for each of the statement's units of work."""

        def trial() -> float:
            self.run(before)
            start = time.perf_counter()
            self.run(sql)
            return (time.perf_counter() - start) * 1e9 / units

        return trial

    def counted(self, expression: str, units: int) -> Trial:
        return lambda: float(self.run(f"SELECT {expression}")) / units
