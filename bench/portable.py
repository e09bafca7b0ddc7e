"""The plain SQL of src/portable.sql against the extension's C."""

from pathlib import Path

from measure import Group
from server import OURS, Server, series

# For each kind of work, the extension's call and the portable one.
CALLS = {
    "generate": (OURS, "portable.gen_ulid_v7()"),
    "to text": ("id::text", "portable.ulid_to_text(bits)"),
    "from text": ("ulid_from_text(digits)", "portable.ulid_from_text(digits)"),
    "time": ("ulid_timestamp(id)", "portable.ulid_timestamp(bits)"),
}


def groups(server: Server) -> list[Group]:
    rows = server.rows // 25
    setup = f"""DROP SCHEMA IF EXISTS portable CASCADE;
        CREATE SCHEMA portable;
        SET search_path = portable;
        {Path("src/portable.sql").read_text(encoding="utf-8")}
        RESET search_path;
        CREATE TABLE ids AS SELECT id, id::uuid AS bits, id::text AS digits
            FROM (SELECT {OURS} AS id FROM {series(rows)}) made;
        VACUUM (FREEZE, ANALYZE) ids"""
    return [
        Group(
            f"portable SQL, {work}",
            {c: server.timed(f"SELECT count({c}) FROM ids", rows) for c in calls},
            [calls],
            setup=setup,
        )
        for work, calls in CALLS.items()
    ]
