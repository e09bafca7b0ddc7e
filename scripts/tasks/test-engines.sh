#!/usr/bin/env bash
# make test-engines: the extension beside Citus, TimescaleDB, pg_partman and HypoPG.
# It installs none of them, and skips the tests of any that $PG_CONFIG lacks.

source "$(dirname "$0")/../lib/suite.sh"

want_tap
open_sandbox

for file in "$tree"/test/engines/*.pl; do
	run_tap "${file#"$tree"/}" perl_test "$file"
done
finish
