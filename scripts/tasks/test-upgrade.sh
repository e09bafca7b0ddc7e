#!/usr/bin/env bash
# make test-upgrade: programs and stored data survive an update from each release
# in test/releases, or from the commit $FROM, and pg_upgrade from 16 to 18.

source "$(dirname "$0")/../lib/suite.sh"

want git have git
open_sandbox
data=$scratch/home/data

run_sql() {
	in_sandbox psql -XAtq -v ON_ERROR_STOP=1 "$@"
}

start() {
	quietly in_sandbox pg_ctl start -D "$data" -l "$data.log"
}

stop() {
	quietly in_sandbox pg_ctl stop -D "$data"
}

# restart_with SOURCE PLACE
restart_with() {
	stop
	return_borrowed
	stage "$1" "$2"
	start
}

# manual_step PAGE LABEL: runs the page's block of SQL that has this label.
manual_step() {
	sed -n "/^ *\`\`\`sql $2/,/^ *\`\`\`$/ { /\`\`\`/!p; }" "$tree/$1" | run_sql
}

plans_with_index() {
	[[ $(run_sql -c 'SET enable_seqscan = off' -c "EXPLAIN $1") == *'Index Cond'* ]]
}

# remember NAME: keeps the sample's state for sample_is.
remember() {
	run_sql -f test/data/sample_state.sql >"$scratch/$1"
}

# sample_is NAME [PSQL-OPTION...]
sample_is() {
	run_sql "${@:2}" -f test/data/sample_state.sql >"$scratch/now" &&
		diff "$scratch/$1" "$scratch/now" >&2
}

# The definition of each of the extension's objects in a database, without OIDs.
# The members of a family come in no fixed order, so they are sorted.
catalog() {
	local member='^    (FUNCTION|OPERATOR) [0-9]'
	in_sandbox pg_dump --binary-upgrade --schema-only --exclude-schema=public --extension=ulid "$@" \
		>"$scratch/dump" || return
	grep -vE "$member"'|^\\|binary_upgrade_set_next' "$scratch/dump"
	grep -E "$member" "$scratch/dump" | tr -d ' ,;' | sort
}

new_database() {
	in_sandbox dropdb --if-exists "$1" 2>/dev/null
	in_sandbox createdb "$1"
}

# catalog_is_fresh VERSION: the sample's catalog is that of a new install.
catalog_is_fresh() {
	new_database fresh &&
		run_sql -d fresh -c "CREATE SCHEMA ids; CREATE EXTENSION ulid SCHEMA ids VERSION '$1'" &&
		catalog fresh >"$scratch/fresh" && catalog >"$scratch/sample" &&
		diff "$scratch/fresh" "$scratch/sample" >&2
}

# catalog_notices CHANGE UNDO: checks that catalog_is_fresh notices the change.
catalog_notices() {
	run_sql -c "$1" && ! catalog_is_fresh "$newest" 2>/dev/null &&
		run_sql -c "$2" && catalog_is_fresh "$newest"
}

dump_restores() {
	new_database restored && run_sql -d restored <"$scratch/released.sql" >/dev/null &&
		sample_is stored -d restored
}

# test_update COMMIT
test_update() {
	local released=$scratch/released-$1 version
	mkdir "$released"
	git -C "$root" archive "$1" | tar -C "$released" -xf -
	version=$(root=$released extension_version)

	return_borrowed
	# Building version 1.0 needs awk, and conda's PGXS would call gawk.
	stage "$released" "$released-install" AWK=awk
	start_server
	run_sql -f test/data/sample.sql
	remember stored
	in_sandbox pg_dump >"$scratch/released.sql"

	restart_with "$tree" "$released-replaced"
	run_check "$1, new files: the data is whole" sample_is stored
	run_check "$1, new files: every function is there, and writing works" \
		run_sql -f test/data/sample_write.sql
	run_check "$1, new files: version $version installs as released" catalog_is_fresh "$version"
	remember written

	run_check "$1: the update runs" run_sql -c 'ALTER EXTENSION ulid UPDATE'
	run_check "$1, updated: the data is whole" sample_is written
	run_check "$1, updated: every function is there, and writing works" \
		run_sql -f test/data/sample_write.sql

	# A standby, or a connection that stays open, has the old library with the
	# new catalog.  The library of 1.0 cannot serve that.
	if [[ $version != 1.0 ]]; then
		restart_with "$released" "$released-again"
		run_check "$1, updated, old library: writing works" \
			run_sql -v old_library=on -f test/data/sample_write.sql
		remember by_old_library
		restart_with "$tree" "$released-final"
		run_check "$1, updated, old library: the data is whole" sample_is by_old_library
	fi

	manual_step CHANGELOG.md after-update
	run_check "$1, updated: the catalog is that of $newest" catalog_is_fresh "$newest"
	run_check "$1, updated: a first query on a generated column uses the key" \
		plans_with_index "SELECT * FROM ulid_main WHERE made = now()"
	run_check "$1: its dump restores" dump_restores

	run_check 'a changed function would show' catalog_notices \
		'ALTER FUNCTION ids.gen_ulid() STABLE' 'ALTER FUNCTION ids.gen_ulid() VOLATILE'
	run_check 'a changed operator would show' catalog_notices \
		'ALTER OPERATOR = (ids.ulid, uuid) SET (RESTRICT = neqsel)' \
		'ALTER OPERATOR = (ids.ulid, uuid) SET (RESTRICT = eqsel)'
	stop
	rm -rf "$data"
}

# use_conda MAJOR
use_conda() {
	quietly make -C "$tree" clean PG_CONFIG="$pg_config"
	fetch_postgres "$1"
	stage "$tree" "$scratch/conda-$1"
}

test_pg_upgrade() {
	local old_bindir
	return_borrowed
	use_conda 16
	old_bindir=$bindir
	start_server
	run_sql -f test/data/sample.sql
	remember stored
	stop
	mv "$data" "$data.old"

	use_conda 18
	create_cluster --no-data-checksums
	run_check 'pg_upgrade from 16 to 18' quietly in_sandbox pg_upgrade --no-sync \
		-b "$old_bindir" -B "$bindir" -d "$data.old" -D "$data" --socketdir "$scratch/home"
	start

	run_check 'its data is whole' sample_is stored
	run_check 'writing works' run_sql -f test/data/sample_write.sql
	manual_step docs/install.md after-pg_upgrade
	run_check "after the manual's step, its catalog equals a fresh one" catalog_is_fresh "$newest"
}

# The steps of a part depend on each other, so ONLY chooses whole parts.
parts=${ONLY:-.}
ONLY=
newest=$(extension_version)

if [[ update =~ $parts ]]; then
	if git -C "$root" rev-parse --git-dir >/dev/null 2>&1; then
		for commit in ${FROM:-$(sed '/^#/d; s/ .*//' "$root/test/releases")}; do
			test_update "$commit"
		done
	else
		run_tap update skip 'updating from a release needs a git checkout'
	fi
fi
if [[ pg_upgrade =~ $parts ]]; then
	test_pg_upgrade
fi
[[ update =~ $parts || pg_upgrade =~ $parts ]] || die 'ONLY must match "update" or "pg_upgrade"'
finish
