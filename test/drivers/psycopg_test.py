"""psycopg 3, with text and with binary parameters and results.  Prints TAP."""

import datetime
import itertools
import runpy
import sys
import uuid

import psycopg

ID = "01ARZ3NDEKTSV4RRFFQ69G5FAV"
UUID = uuid.UUID("01563e3a-b5d3-d676-4c61-efb99302bd5b")
numbers = itertools.count(1)


class Test:
    def __init__(self, conn, binary):
        self.conn = conn
        self.binary = binary

    def check(self, found, expected, name):
        verdict = "ok" if found == expected else "not ok"
        mode = "binary" if self.binary else "text"
        print(f"{verdict} {next(numbers)} - {mode}: {name}")
        if found != expected:
            print(f"found {found!r}, expected {expected!r}", file=sys.stderr)

    def column(self, sql, *values):
        sql = sql.replace("?", "%b" if self.binary else "%t")
        return [row[0] for row in self.conn.execute(sql, values, binary=self.binary)]

    def lookup(self, condition, value, expected):
        """Often enough for psycopg to prepare it, and the server to go generic."""
        [before] = self.column("SELECT rows_read()")
        for _ in range(15):
            found = self.column(
                f"SELECT id::text AS t FROM items WHERE {condition}", value
            )
        read = self.column("SELECT rows_read()")[0] - before
        name = f"{condition} with {value!r} uses an index"
        self.check((found, 0 < read < 1000), (expected, True), name)

    def lookups(self):
        page = self.column(
            "SELECT id::text AS t FROM items ORDER BY id LIMIT 2 OFFSET 1"
        )
        for value in ID, UUID:
            self.lookup("id = ?", value, [ID])
            self.lookup("id = ANY (?)", [value], [ID])
            self.lookup("id > ? ORDER BY id LIMIT 2", value, page)
        for condition in "id < ?::timestamptz", "ulid_timestamp(id) < ?":
            self.lookup(condition, datetime.datetime(2017, 1, 1), [ID])
        self.lookup("flake = ?", 14246757444195114, [ID])

    def inserts(self):
        insert = "INSERT INTO items (parent) VALUES (?) RETURNING parent"
        for value in ID, UUID:
            expected = UUID.bytes if self.binary else ID
            self.check(self.column(insert, value), [expected], f"insert {value!r}")
        self.check(self.column(insert, None), [None], "insert None")

    def copy(self):
        options = "(FORMAT binary)" if self.binary else ""
        with self.conn.cursor().copy(
            f"COPY items (parent) FROM STDIN {options}"
        ) as copy:
            copy.set_types(["text"])
            copy.write_row(["7zzzzzzzzzzzzzzzzzzzzzzzzz"])
        found = self.column("SELECT max(parent)::uuid FROM items")
        self.check(found, [uuid.UUID(int=2**128 - 1)], "COPY loads a string")

    def arrays(self):
        query = "SELECT ARRAY[?::ulid]"
        [raw] = self.column(query, ID)
        self.check(type(raw), bytes if self.binary else str, "an array is not parsed")
        runpy.run_path("examples/psycopg/loader.py")["register_ulid"](self.conn)
        self.check(self.column(query, ID), [[ID]], "the example makes it a list")
        self.check(self.column("SELECT ?::ulid", UUID), [ID], "and an id a string")

    def bad_id(self):
        try:
            found = self.column("SELECT 1 FROM items WHERE id = ?", "01ARZ")
        except psycopg.errors.InvalidTextRepresentation as error:
            found = error.diag.message_detail
        self.check(found, "Expected 26 characters, found 5.", "a bad id is named")


for binary in False, True:
    with psycopg.connect() as connection:
        test = Test(connection, binary)
        test.lookups()
        test.inserts()
        test.copy()
        test.arrays()
        test.bad_id()
        connection.rollback()
print(f"1..{next(numbers) - 1}")
