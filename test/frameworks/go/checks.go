package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"reflect"
	"time"

	"github.com/jackc/pgx/v5/pgconn"
)

type fixture struct {
	ID, UUID, Absent        string
	Next, Recent, Malformed []string
	Time, Since             time.Time
	Window                  []time.Time
}

var tests int

func readFixture() (read fixture) {
	succeed(json.Unmarshal(must(os.ReadFile("test/frameworks/fixture.json")), &read))
	return read
}

// check prints a line of TAP.
func check(found, expected any, name string) {
	tests++
	if !reflect.DeepEqual(found, expected) {
		fmt.Fprintf(os.Stderr, "found %v, expected %v\n", found, expected)
		fmt.Print("not ")
	}
	fmt.Printf("ok %d - %s\n", tests, name)
}

func done() {
	fmt.Printf("1..%d\n", tests)
}

func succeed(err error) {
	if err != nil {
		panic(err)
	}
}

func must[T any](value T, err error) T {
	succeed(err)
	return value
}

// sqlstate gives the server's code for an error, or else the error's text.
func sqlstate(err error) string {
	var server *pgconn.PgError
	if errors.As(err, &server) {
		return server.Code
	}
	return fmt.Sprint(err)
}
