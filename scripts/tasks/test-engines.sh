#!/usr/bin/env bash
# make test-engines: the extension beside Citus, TimescaleDB, pg_partman and HypoPG.
# It installs none of them, and skips the tests of any that $PG_CONFIG lacks.

source "$(dirname "$0")/../lib/suite.sh"

want_tap
want git have git
open_sandbox

# With the install script of version 2.0, a test can store data and then update.
git -C "$root" archive "$(awk '$2 == "2.0.0" { print $1 }' "$root/test/releases")" src/sql/install |
	tar -xOf - >"$tree/src/sql/updates/ulid--2.0.sql"
return_borrowed
stage "$tree" "$scratch/with-2.0"

for file in "$tree"/test/engines/*.pl; do
	run_tap "${file#"$tree"/}" perl_test "$file"
done
finish
