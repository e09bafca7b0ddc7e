#!/usr/bin/env bash
# make test-upgrade: programs and stored data survive an update from each release
# in test/releases, or from the commit $FROM, and pg_upgrade from 16 to 18.

source "$(dirname "$0")/../lib/moves.sh"

want git have git
open_sandbox
data=$scratch/home/data

# restart_with SOURCE PLACE
restart_with() {
	stop
	return_borrowed
	stage "$1" "$2"
	start
}

# manual_step PAGE LABEL: runs the page's block of SQL that has this label.
manual_step() {
	manual_blocks "$1" "sql $2" | run_sql
}

plans_with_index() {
	[[ $(run_sql -c 'SET enable_seqscan = off' -c "EXPLAIN $1") == *'Index Cond'* ]]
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

# catalog_is_fresh VERSION [SED-SCRIPT]: the sample's catalog, as edited by the
# script, is that of a new install.
catalog_is_fresh() {
	new_database fresh &&
		run_sql -d fresh -c "CREATE SCHEMA ids; CREATE EXTENSION ulid SCHEMA ids VERSION '$1'" &&
		catalog fresh >"$scratch/fresh" && catalog | sed "${2:-}" >"$scratch/sample" &&
		diff "$scratch/fresh" "$scratch/sample" >&2
}

# catalog_notices CHANGE UNDO: checks that catalog_is_fresh notices the change.
catalog_notices() {
	run_sql -c "$1" && ! catalog_is_fresh "$newest" 2>/dev/null &&
		run_sql -c "$2" && catalog_is_fresh "$newest"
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
	run_check "$1, new files: version $version installs as released, but for the library's name" \
		catalog_is_fresh "$version" "s|'[$]libdir/ulid'|'ulid'|"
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

	if [[ $version == 1.[01] ]]; then
		manual_step CHANGELOG.md after-update
	fi
	run_check "$1, updated: the catalog is that of $newest" catalog_is_fresh "$newest"
	run_check "$1, updated: a first query on a generated column uses the key" \
		plans_with_index "SELECT * FROM ulid_main WHERE made = now()"
	run_check "$1: its dump restores" dump_restores "$scratch/released.sql"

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
}

# Makes two clusters of PostgreSQL 16 with the sample: $data.released has the
# catalog of 1.2, the last release to name its library $libdir/ulid, and
# $data.updated has been updated since.  The role "app" owns a second extension.
make_old_clusters() {
	local as_app=(-d postgres -c 'SET ROLE app')
	use_conda 16
	# The scripts are frozen, so 1.2's control file makes 1.2's catalog.
	sed "s|^default_version.*|default_version = '1.2'|; s|= 'ulid'|= '\$libdir/ulid'|" \
		"$root/ulid.control" >"$tree/ulid.control"
	stage "$tree" "$scratch/conda-16"
	start_server
	run_sql -f test/data/sample.sql -c 'CREATE ROLE app; GRANT CREATE ON DATABASE postgres TO app'
	run_sql "${as_app[@]}" -c 'CREATE EXTENSION ulid'
	remember stored
	stop
	cp -a "$data" "$data.released"

	return_borrowed
	cp "$root/ulid.control" "$tree"
	stage "$tree" "$scratch/conda-16"
	start
	run_sql -c 'ALTER EXTENSION ulid UPDATE'
	run_sql "${as_app[@]}" -c 'ALTER EXTENSION ulid UPDATE'
	stop
	mv "$data" "$data.updated"
}

# check_upgraded NAME: checks the cluster that pg_upgrade made, and removes it.
check_upgraded() {
	start
	run_check "$1: the data is whole" sample_is stored
	run_check "$1: writing works" run_sql -f test/data/sample_write.sql
	run_check "$1: the role that created the extension no longer owns it" \
		fails_with 'must be owner' run_sql -d postgres -c 'SET ROLE app; DROP EXTENSION ulid'
	run_sql -c 'SET client_min_messages = warning; ALTER EXTENSION ulid UPDATE'
	manual_step docs/install.md after-pg_upgrade
	run_check "$1: after the manual's step, the catalog is that of $newest" catalog_is_fresh "$newest"
	run_check "$1: DROP EXTENSION takes indexes that the connection has opened" run_sql \
		-c 'SELECT FROM ulid_main, ulid_flake_main LIMIT 0' \
		-c 'SET client_min_messages = warning; DROP EXTENSION ulid CASCADE'
	stop
	rm -rf "$data"
}

test_pg_upgrade() {
	local old_bindir
	return_borrowed
	make_old_clusters
	old_bindir=$bindir

	use_conda 18
	bindir=$("$pg_config" --bindir)
	lock_installation
	quietly make -C "$tree" -j 4 install PG_CONFIG="$pg_config" \
		DESTDIR="$scratch/folder" datadir=/share pkglibdir=/lib
	create_cluster --no-data-checksums
	mount_folder
	run_check 'pg_upgrade to a folder is refused before the update' \
		fails_with 'loadable libraries that are missing' upgrade_from "$old_bindir" "$data.released"
	run_check 'pg_upgrade to a folder, after the update' upgrade_from "$old_bindir" "$data.updated"
	check_upgraded 'in a folder'

	stage "$tree" "$scratch/conda-18"
	create_cluster --no-data-checksums
	run_check 'pg_upgrade to an ordinary install, before the update' \
		upgrade_from "$old_bindir" "$data.released"
	check_upgraded 'installed'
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
