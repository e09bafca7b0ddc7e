"""What the Python tests share: TAP, the fixture, and the checks of a lookup."""

import json
import sys
from datetime import datetime
from pathlib import Path
from types import SimpleNamespace

from ulid import ULID

fixture = SimpleNamespace(
    **json.loads(Path("test/frameworks/fixture.json").read_text(encoding="utf-8"))
)
SINCE = datetime.fromisoformat(fixture.since)
TO_ULID = "ALTER TABLE twins ALTER id DROP DEFAULT, ALTER id TYPE ulid"
names = []


def check(found, expected, name):
    names.append(name)
    print(f"{'ok' if found == expected else 'not ok'} {len(names)} - {name}")
    if found != expected:
        print(f"found {found!r}, expected {expected!r}", file=sys.stderr)


def done():
    print(f"1..{len(names)}")


def raised(action, *arguments):
    """The class of the exception, or None."""
    try:
        action(*arguments)
    except Exception as error:
        return type(error)
    return None


def client_ids():
    return {"upper": str(ULID()), "lower": str(ULID()).lower()}.items()


def is_version_7(text):
    return ULID.from_str(text).to_uuid().version == 7


def check_lookups(rows_read, *, one, many, after, since):
    """Each is run often enough to be prepared.  Call this in a transaction."""
    wanted = [fixture.id.lower(), fixture.absent, fixture.next[0]]
    for name, query, argument, expected in [
        ("a lookup", one, fixture.id.lower(), [fixture.id]),
        ("a list of ids", many, wanted, [fixture.id, fixture.next[0]]),
        ("keyset paging", after, fixture.id, fixture.next),
        ("since a date", since, SINCE, fixture.recent),
    ]:
        before = rows_read()
        for _ in range(15):
            found = sorted(query(argument))
        read = rows_read() - before
        check((found, 0 < read < 1000), (expected, True), f"{name} uses the index")


def check_malformed(find_order, find_twin, error):
    for text in fixture.malformed:
        found = raised(find_order, text), raised(find_twin, text)
        check(found, (error, error), f"{text!r} raises {error.__name__}, as for uuid")
