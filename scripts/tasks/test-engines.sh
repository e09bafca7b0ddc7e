#!/usr/bin/env bash
# make test-engines: the manual's recipes for Citus, TimescaleDB and pg_partman.
# It gets none of them: the tests of one that $PG_CONFIG lacks are skipped.

source "$(dirname "$0")/../lib/suite.sh"

want_tap
open_sandbox

for file in "$tree"/test/engines/*.pl; do
	run_tap "${file#"$tree"/}" perl_test "$file"
done
finish
