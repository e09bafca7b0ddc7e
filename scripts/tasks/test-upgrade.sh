#!/usr/bin/env bash
# make test-upgrade: stored data survives pg_upgrade from 16 to 18, and an update
# from the commit $FROM (by default HEAD) to this tree.

source "$(dirname "$0")/../lib/suite.sh"

PG=16 open_sandbox
data=$scratch/home/data

run_sql() {
	in_sandbox psql -XAtq -v ON_ERROR_STOP=1 "$@"
}

store_sample() {
	run_sql -f test/data/sample.sql
	run_sql -f test/data/sample_state.sql >"$scratch/before"
}

sample_is_unchanged() {
	run_sql -f test/data/sample_state.sql >"$scratch/after" &&
		diff "$scratch/before" "$scratch/after" >&2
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

# A fresh install beside the sample, whose tables are in another schema.
catalog_is_fresh() {
	in_sandbox dropdb --if-exists fresh 2>/dev/null
	in_sandbox createdb fresh && run_sql -d fresh -c 'CREATE SCHEMA ids; CREATE EXTENSION ulid SCHEMA ids' &&
		catalog fresh >"$scratch/fresh" && catalog >"$scratch/updated" &&
		diff "$scratch/fresh" "$scratch/updated" >&2
}

# Shows that the comparison reaches each kind of object.
catalog_notices() {
	run_sql -c "$1" && ! catalog_is_fresh 2>/dev/null && run_sql -c "$2" && catalog_is_fresh
}

test_update() {
	local commit=${FROM:-HEAD}
	mkdir "$scratch/released"
	git -C "$root" archive "$commit" | tar -C "$scratch/released" -xf -

	return_borrowed
	stage "$scratch/released" "$scratch/released-install"
	start_server
	store_sample
	quietly in_sandbox pg_ctl stop -D "$data"

	return_borrowed
	stage "$tree" "$scratch/updated-install"
	quietly in_sandbox pg_ctl start -D "$data" -l "$data.log"
	run_sql -c 'ALTER EXTENSION ulid UPDATE'

	run_check "data from $commit is whole" sample_is_unchanged
	run_check 'the updated catalog equals a fresh one' catalog_is_fresh
	run_check 'a changed function would show' catalog_notices \
		'ALTER FUNCTION ids.gen_ulid() STABLE' 'ALTER FUNCTION ids.gen_ulid() VOLATILE'
	run_check 'a changed operator would show' catalog_notices \
		'ALTER OPERATOR = (ids.ulid, uuid) SET (RESTRICT = neqsel)' \
		'ALTER OPERATOR = (ids.ulid, uuid) SET (RESTRICT = eqsel)'
	quietly in_sandbox pg_ctl stop -D "$data"
	rm -rf "$data"
}

test_pg_upgrade() {
	local old_bindir=$bindir
	start_server
	store_sample
	quietly in_sandbox pg_ctl stop -D "$data"
	mv "$data" "$data.old"

	fetch_postgres 18
	quietly make -C "$tree" clean PG_CONFIG="$pg_config"
	stage "$tree" "$scratch/install-18"
	create_cluster --no-data-checksums
	run_check 'pg_upgrade from 16 to 18' quietly in_sandbox pg_upgrade --no-sync \
		-b "$old_bindir" -B "$bindir" -d "$data.old" -D "$data" --socketdir "$scratch/home"
	quietly in_sandbox pg_ctl start -D "$data" -l "$data.log"

	run_check 'its data is whole' sample_is_unchanged
	run_check 'the generators work' run_sql -c \
		'INSERT INTO ulid_main DEFAULT VALUES; INSERT INTO ulid_flake_main DEFAULT VALUES'
	# shellcheck disable=SC2016 # the backquotes are Markdown's
	sed -n '/^```sql after-pg_upgrade/,/^```$/ { /^```/!p; }' "$tree/docs/install.md" | run_sql
	run_check "after the manual's step, its catalog equals a fresh one" catalog_is_fresh
}

if git -C "$root" rev-parse --git-dir >/dev/null 2>&1; then
	test_update
else
	run_tap update skip 'updating from a commit needs a git checkout'
fi
test_pg_upgrade
finish
