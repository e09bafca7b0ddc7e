// pgx with oklog's ULID, without examples/pgx and then with it.
package main

import (
	"context"
	"crypto/rand"
	"fmt"
	"strings"
	"time"

	pgxulid "../../../examples/pgx"
	"github.com/jackc/pgx/v5"
	"github.com/oklog/ulid/v2"
)

var (
	ctx   = context.Background()
	conn  = must(pgx.Connect(ctx, ""))
	known = readFixture()
)

func get[T any](sql string, arguments ...any) (value T, err error) {
	err = conn.QueryRow(ctx, sql, arguments...).Scan(&value)
	return value, err
}

func exec(sql string, arguments ...any) error {
	_, err := conn.Exec(ctx, sql, arguments...)
	return err
}

func load(columns []string, row ...any) error {
	_, err := conn.CopyFrom(ctx, pgx.Identifier{"orders"}, columns, pgx.CopyFromRows([][]any{row}))
	return err
}

func newID() ulid.ULID {
	return ulid.MustNew(ulid.Now(), rand.Reader)
}

func where(condition string, arguments ...any) (found []string) {
	rows := must(conn.Query(ctx, "SELECT id FROM orders WHERE "+condition, arguments...))
	for rows.Next() {
		var id string
		succeed(rows.Scan(&id))
		found = append(found, id)
	}
	succeed(rows.Err())
	return found
}

// lookup runs a query often enough for the server to try a generic plan.
func lookup(expected []string, condition string, arguments ...any) {
	var found []string
	succeed(exec("BEGIN"))
	before := must(get[int]("SELECT probe.rows_read()"))
	for i := 0; i < 15; i++ {
		found = where(condition, arguments...)
	}
	read := must(get[int]("SELECT probe.rows_read()")) - before
	succeed(exec("COMMIT"))
	check(found, expected, fmt.Sprintf("%s with %v finds its rows", condition, arguments))
	check(0 < read && read < 1000, true, condition+" uses the index")
}

func lookups() {
	id, one := ulid.MustParse(known.ID), []string{known.ID}
	lookup(one, "id = $1", id)
	lookup(one, "id = $1", strings.ToLower(known.ID))
	lookup(one, "id = $1", known.UUID)
	lookup(one, "id = ANY ($1)", []string{known.ID, known.Absent})
	lookup(known.Next, "id > $1 ORDER BY id LIMIT 2", id)
}

func dates() {
	const newest = " ORDER BY created_at DESC, id DESC LIMIT 2"
	lookup([]string{known.Recent[1], known.Recent[0]}, "true"+newest)
	lookup([]string{known.Next[0], known.ID}, "(created_at, id) < ($1, $2)"+newest,
		known.Time, known.Next[1])
	lookup(known.Recent, "created_at >= $1 ORDER BY id", known.Since.Truncate(time.Millisecond))
	lookup(append([]string{known.ID}, known.Next...),
		"created_at >= $1 AND created_at < $2 ORDER BY id", known.Window[0], known.Window[1])
}

func scans() {
	id := ulid.MustParse(known.ID)
	made := must(get[ulid.ULID]("INSERT INTO orders DEFAULT VALUES RETURNING id"))
	check(made[6]>>4, byte(7), "the database makes an id")
	check(must(get[ulid.ULID]("SELECT $1::text::ulid", known.ID)), id, "a ULID is scanned")
	check(must(get[*ulid.ULID]("SELECT $1::ulid", &id)), &id, "and a pointer to one")
	check(must(get[*ulid.ULID]("SELECT $1::ulid", nil)), (*ulid.ULID)(nil), "which NULL leaves nil")
	check(must(get[[]string]("SELECT $1::ulid[]", known.Next)), known.Next, "an array is a []string")
}

func inserts() {
	id := newID()
	made := must(get[string]("INSERT INTO orders (id) VALUES ($1) RETURNING id", id))
	check(made, id.String(), "a ULID inserts")
	for _, text := range []string{newID().String(), strings.ToLower(newID().String())} {
		succeed(load([]string{"id"}, text))
		check(where("id = $1", text), []string{strings.ToUpper(text)}, "CopyFrom loads a string")
	}
	copied := newID()
	succeed(load([]string{"id"}, copied))
	check(where("id = $1", copied), []string{copied.String()}, "and a ULID")
	succeed(load([]string{"id"}, "0123456789abcdef"))
	found := where("id = $1", "30313233-3435-3637-3839-616263646566")
	check(len(found), 1, "but takes a string of 16 bytes for the id's bytes")
	check(sqlstate(exec("INSERT INTO items VALUES ($1)", id)), "<nil>", "a ULID refers to a row")
	check(sqlstate(exec("INSERT INTO items VALUES ($1)", newID())), "23503", "the foreign key holds")
	for _, text := range known.Malformed {
		found := []string{
			sqlstate(exec("SELECT FROM orders WHERE id = $1", text)),
			sqlstate(exec("SELECT FROM twins WHERE id = $1", text)),
		}
		check(found, []string{"22P02", "22P02"}, fmt.Sprintf("%q raises 22P02, as for uuid", text))
	}
}

// common runs the checks that must pass with Register and without.
func common() {
	succeed(exec("TRUNCATE orders CASCADE; SELECT probe.seed('orders')"))
	lookups()
	dates()
	scans()
	inserts()
}

func withoutRegister() {
	_, err := get[[]ulid.ULID]("SELECT ARRAY[gen_ulid_v7()]")
	check(strings.Contains(fmt.Sprint(err), "unknown type"), true, "a []ULID needs Register")
}

func withRegister() {
	id, other := ulid.MustParse(known.ID), newID()
	lookup([]string{known.ID}, "id = ANY ($1)", []ulid.ULID{id, other})

	succeed(load([]string{"id", "replaces"}, other, []ulid.ULID{id, other}))
	const array = "SELECT replaces FROM orders WHERE id = $1"
	check(must(get[[]ulid.ULID](array, other)), []ulid.ULID{id, other}, "an array is a slice")
}

func main() {
	succeed(exec(`CREATE EXTENSION ulid;
		CREATE TABLE orders (id ulid PRIMARY KEY DEFAULT gen_ulid_v7(), replaces ulid[],
			created_at timestamptz GENERATED ALWAYS AS (ulid_timestamp(id)) STORED
				CHECK (created_at IS NOT DISTINCT FROM ulid_timestamp(id)));
		CREATE TABLE items (order_id ulid REFERENCES orders);
		SELECT probe.create_twins()`))
	common()
	withoutRegister()
	succeed(conn.Close(ctx))

	conn = must(pgx.Connect(ctx, ""))
	succeed(pgxulid.Register(ctx, conn))
	common()
	withRegister()
	done()
}
