#!/usr/bin/env bash
# make test: the core's unit tests, pg_regress, and the tests in test/t.

source "$(dirname "$0")/../lib/suite.sh"

want_tap
if is_debian; then want_packages pgbouncer; fi
open_sandbox

scripts_are_frozen() {
	(cd "$tree" && shasum --check --quiet src/sql/released.sha256)
}

run_check 'released scripts are unchanged' scripts_are_frozen
run_tap unit unit_tests -fsanitize=address,undefined -fno-sanitize-recover=all

start_server
run_tap sql sql_tests

for file in "$tree"/test/t/*/*.pl; do
	run_tap "${file#"$tree"/}" perl_test "$file"
done
finish
