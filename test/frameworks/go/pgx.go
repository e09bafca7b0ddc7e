// pgx with oklog's ULID, without examples/pgx and then with it.
package main

import (
	"context"
	"crypto/rand"
	"fmt"
	"sort"
	"strings"

	pgxulid "../../../examples/pgx"
	"github.com/jackc/pgx/v4"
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

func where(condition string, argument any) (found []string) {
	rows := must(conn.Query(ctx, "SELECT id FROM orders WHERE "+condition, argument))
	for rows.Next() {
		var id string
		succeed(rows.Scan(&id))
		found = append(found, id)
	}
	succeed(rows.Err())
	sort.Strings(found)
	return found
}

// lookup runs a query often enough for the server to try a generic plan.
func lookup(condition string, argument any, expected ...string) {
	var found []string
	succeed(exec("BEGIN"))
	before := must(get[int]("SELECT probe.rows_read()"))
	for i := 0; i < 15; i++ {
		found = where(condition, argument)
	}
	read := must(get[int]("SELECT probe.rows_read()")) - before
	succeed(exec("COMMIT"))
	check([]any{found, 0 < read && read < 1000}, []any{expected, true},
		fmt.Sprintf("%s with a %T uses the index", condition, argument))
}

func lookups() {
	id := ulid.MustParse(known.ID)
	lookup("id = $1", id, known.ID)
	lookup("id = $1", strings.ToLower(known.ID), known.ID)
	lookup("id = ANY ($1::text[])", []string{known.ID, known.Absent}, known.ID)
	lookup("id > $1 ORDER BY id LIMIT 2", id, known.Next...)
	lookup("ulid_timestamp(id) >= $1", known.Since, known.Recent...)
}

func scans() {
	id := ulid.MustParse(known.ID)
	made := must(get[ulid.ULID]("INSERT INTO orders DEFAULT VALUES RETURNING id"))
	check(made[6]>>4, byte(7), "the database makes an id")
	check(must(get[ulid.ULID]("SELECT $1::text::ulid", known.ID)), id, "a ULID is scanned")
	check(must(get[*ulid.ULID]("SELECT $1::ulid", &id)), &id, "and a pointer to one")
	check(must(get[*ulid.ULID]("SELECT $1::ulid", nil)), (*ulid.ULID)(nil), "which NULL leaves nil")
}

func inserts() {
	id := newID()
	made := must(get[string]("INSERT INTO orders (id) VALUES ($1) RETURNING id", id))
	check(made, id.String(), "a ULID inserts")
	for _, text := range []string{newID().String(), strings.ToLower(newID().String())} {
		succeed(load([]string{"id"}, text))
		check(where("id = $1", text), []string{strings.ToUpper(text)}, "CopyFrom loads a string")
	}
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
	scans()
	inserts()
}

func withoutRegister() {
	_, err := get[[]string]("SELECT ARRAY[gen_ulid_v7()]")
	check(strings.Contains(fmt.Sprint(err), "unknown oid"), true, "an array needs Register")
	err = load([]string{"id"}, newID())
	check(strings.Contains(fmt.Sprint(err), "Cannot encode"), true, "as does CopyFrom with a ULID")
}

func withRegister() {
	id, other := ulid.MustParse(known.ID), newID()
	lookup("id = ANY ($1)", []ulid.ULID{id, other}, known.ID)
	lookup("id = ANY ($1)", []string{strings.ToLower(known.ID)}, known.ID)

	succeed(load([]string{"id", "replaces"}, other, []ulid.ULID{id, other}))
	const array = "SELECT replaces FROM orders WHERE id = $1"
	check(must(get[[]ulid.ULID](array, other)), []ulid.ULID{id, other}, "an array is a slice")
	check(must(get[[]string](array, other)), []string{known.ID, other.String()}, "of strings too")
}

func main() {
	succeed(exec(`CREATE EXTENSION ulid;
		CREATE TABLE orders (id ulid PRIMARY KEY DEFAULT gen_ulid_v7(), replaces ulid[]);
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
