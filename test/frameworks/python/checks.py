"""What the Python tests share: TAP, the fixture, and the checks that are alike."""

import json
import re
import sys
from datetime import datetime
from pathlib import Path
from types import SimpleNamespace

from ulid import ULID

fixture = SimpleNamespace(
    **json.loads(Path("test/frameworks/fixture.json").read_text(encoding="utf-8"))
)
SINCE = datetime.fromisoformat(fixture.since)
BACKDATED = datetime.fromisoformat(fixture.backdated)
TIME = datetime.fromisoformat(fixture.time)
WINDOW = [datetime.fromisoformat(time) for time in fixture.window]
IN_WINDOW = [fixture.id, *fixture.next]
TO_ULID = "ALTER TABLE twins ALTER id DROP DEFAULT, ALTER id TYPE ulid"
names = []


def read(path):
    return Path(path).read_text(encoding="utf-8")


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


def backdate(framework, **names):
    """Runs the manual's line for a backdated row, with SINCE as its time."""
    manual = read("docs/frameworks.md")
    line = re.search(rf"^\| {framework} \| `(.*?)` \|", manual, re.M)[1]
    return eval(line, {"t": SINCE, **names})


def client_ids():
    return {"upper": str(ULID()), "lower": str(ULID()).lower()}.items()


def is_version_7(text):
    return ULID.from_str(text).to_uuid().version == 7


def check_by_index(rows_read, name, query, expected):
    """Runs the query often enough for it to be prepared.  Call it in a transaction."""
    before = rows_read()
    found = [query() for _ in range(15)]
    read = rows_read() - before
    check(found[-1], expected, f"{name} finds its rows")
    check(0 < read < 1000 or read, True, f"{name} uses the index")


def check_lookups(rows_read, *, one, many, after):
    """Each function gives a list of ids."""
    wanted = [fixture.id.lower(), fixture.absent, fixture.next[0]]
    for name, query, expected in [
        ("a lookup", lambda: one(fixture.id.lower()), [fixture.id]),
        ("a lookup by UUID text", lambda: one(fixture.uuid), [fixture.id]),
        ("a lookup with white space", lambda: one(f" {fixture.id}\n"), [fixture.id]),
        ("a list of ids", lambda: sorted(many(wanted)), [fixture.id, fixture.next[0]]),
        ("keyset paging", lambda: after(fixture.id), fixture.next),
    ]:
        check_by_index(rows_read, name, query, expected)


def check_dates(rows_read, *, newest, page_after, since, between):
    """Each function gives a list of ids.  The first two give pages of two."""
    last = fixture.next[1]
    for name, query, expected in [
        ("newest first", newest, fixture.recent[::-1]),
        ("paging by cursor", lambda: page_after(last), [fixture.next[0], fixture.id]),
        ("since a date", lambda: sorted(since(SINCE)), fixture.recent),
        ("between two dates", lambda: sorted(between(*WINDOW)), IN_WINDOW),
    ]:
        check_by_index(rows_read, name, query, expected)


def check_malformed(find_order, find_twin, error):
    for text in fixture.malformed:
        found = raised(find_order, text), raised(find_twin, text)
        check(found, (error, error), f"{text!r} raises {error.__name__}, as for uuid")
