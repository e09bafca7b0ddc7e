"""asyncpg alone, without examples/asyncpg and then with it."""

import asyncio

import asyncpg
from checks import check, check_dates, check_lookups, check_malformed, client_ids
from checks import TIME, done, fixture, is_version_7, raised
from ulid import ULID

from examples.asyncpg.codec import register_ulid

run = asyncio.new_event_loop().run_until_complete
connection = run(asyncpg.connect())
UUID = ULID.from_str(fixture.id).to_uuid()
COLUMNS = ["id", "replaces"]
NEWEST = "ORDER BY created_at DESC, id DESC LIMIT 2"


def value(sql, *arguments):
    return run(connection.fetchval(sql, *arguments))


def where(condition, table="orders"):
    sql = f"SELECT id FROM {table} WHERE {condition}"
    return lambda *values: [row[0] for row in run(connection.fetch(sql, *values))]


def rows_read():
    return value("SELECT probe.rows_read()")


def copy(*records):
    run(connection.copy_records_to_table("orders", records=records, columns=COLUMNS))


def queries():
    value("BEGIN")
    value("SELECT probe.seed('orders')")
    check_lookups(
        rows_read,
        one=where("id = $1"),
        many=where("id = ANY ($1)"),
        after=where("id > $1 ORDER BY id LIMIT 2"),
    )
    page = where(f"(created_at, id) < ($1, $2) {NEWEST}")
    check_dates(
        rows_read,
        newest=where(f"true {NEWEST}"),
        page_after=lambda key: page(TIME, key),
        since=where("created_at >= date_trunc('milliseconds', $1::timestamptz)"),
        between=where("created_at >= $1 AND created_at < $2"),
    )
    check(where("id = $1::uuid")(UUID), [fixture.id], "a UUID works with a cast")
    made = value("INSERT INTO orders DEFAULT VALUES RETURNING id")
    check(is_version_7(made), True, "the database makes an id")
    check(value("SELECT $1::ulid[]", fixture.next), fixture.next, "an array is a list")
    value("ROLLBACK")


value("CREATE EXTENSION ulid")
value(
    """CREATE TABLE orders (id ulid PRIMARY KEY DEFAULT gen_ulid_v7(), replaces ulid[],
    created_at timestamptz GENERATED ALWAYS AS (ulid_timestamp(id)) STORED
    CHECK (created_at IS NOT DISTINCT FROM ulid_timestamp(id)))"""
)
value("SELECT probe.create_twins()")
queries()
check(raised(where("id = $1"), UUID), asyncpg.DataError, "a UUID needs the cast")
found = raised(copy, (fixture.id, None))
check(found, asyncpg.InternalClientError, "copy_records_to_table needs the codec")

run(register_ulid(connection))
queries()
for case, key in client_ids():
    copy((key, [key]))
    found = value("SELECT id::text || replaces::text FROM orders WHERE id = $1", key)
    check(found, f"{key}{{{key}}}".upper(), f"copy_records_to_table loads {case} case")
check_malformed(where("id = $1"), where("id = $1", "twins"), asyncpg.DataError)
run(connection.close())
done()
