#!/usr/bin/env bash
# make test-upgrade: what each release in test/releases stored, or the commit $FROM,
# survives new files, a dump, pg_upgrade from 16 to 18, and the update.

source "$(dirname "$0")/../lib/moves.sh"

want git have git
open_sandbox
data=$scratch/home/data
update='ALTER EXTENSION ulid UPDATE'
stagings=0

# stage_release COMMIT: as stage does for the tree.  Sets $release_files.
stage_release() {
	local source=$scratch/staged-$((++stagings))
	mkdir "$source"
	git -C "$root" archive "$1" | tar -C "$source" -xf -
	# As released, 2.0 does not load on a server that is older than its headers.
	find "$source/src" -name flake_node.c -exec perl -pi -e 's/heap_getattr/fastgetattr/' {} +
	release_files=$source-install
	return_borrowed
	# Building version 1.0 needs awk, and conda's PGXS would call gawk.
	stage "$source" "$release_files" AWK=awk COPT=-O0
}

stage_tree() {
	return_borrowed
	stage "$tree" "$scratch/staged-$((++stagings))"
}

# is_version_1 COMMIT: only 1.x had the implicit cast from text.
is_version_1() {
	git -C "$root" grep -q "^default_version = '1\." "$1" -- ulid.control
}

# store_sample COMMIT [PSQL-OPTION...]
store_sample() {
	run_sql "${@:2}" -f test/data/sample.sql
	if is_version_1 "$1"; then
		run_sql "${@:2}" -f test/data/sample_strings.sql
	else
		# From 2.0 on, a generated time column is made with its CHECK.
		manual_step CHANGELOG.md before-update "${@:2}"
	fi
}

# manual_step PAGE LABEL [PSQL-OPTION...]: runs the page's block of SQL that has this label.
manual_step() {
	manual_blocks "$1" "sql $2" | run_sql "${@:3}"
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

# catalog_is_fresh [DATABASE]: the catalog is that of a new install.
catalog_is_fresh() {
	new_database fresh && run_sql -d fresh -c 'CREATE SCHEMA ids; CREATE EXTENSION ulid SCHEMA ids' &&
		catalog fresh >"$scratch/fresh" && catalog "$@" >"$scratch/sample" &&
		diff "$scratch/fresh" "$scratch/sample" >&2
}

# catalog_notices CHANGE UNDO: checks that catalog_is_fresh notices the change.
catalog_notices() {
	run_sql -c "$1" && ! catalog_is_fresh 2>/dev/null && run_sql -c "$2" && catalog_is_fresh
}

refuses_unfit_objects() {
	local name
	run_sql -f test/data/unfit_for_update.sql || return
	for name in unfit_key unfit_check unfit_view unfit_index; do
		fails_with "$name" run_sql -c "$update" || return
	done
	run_sql -c 'DROP VIEW unfit_view; DROP TABLE unfit'
}

# drops_whole [PSQL-OPTION...]: dropping an index that is open calls its options function.
drops_whole() {
	run_sql "$@" -c 'SELECT FROM ulid_main, ulid_flake_main LIMIT 0' \
		-c 'SET client_min_messages = warning; DROP EXTENSION ulid CASCADE'
}

# The functions of text_arguments.sql are found before the update, and work once mended.
test_text_arguments() {
	local found="^time_of\(text\)\|ulid_timestamp
plpgsql_time_of\(text\)\|ulid_timestamp
calls_own\(text\)\|own_time_of$"
	local warned='time_of.text. would fail.*calls_own.text. would fail.*is_same.text,uuid. would fail[^W]*$'

	run_check "$1: the changelog lists the functions that may pass text" \
		prints "$found" manual_step CHANGELOG.md find-functions -d functions
	run_check "$1: its rehearsal warns of each SQL function that would fail" \
		prints "$warned" manual_step CHANGELOG.md rehearsal -d functions
	run_check "$1: the rehearsal changes nothing" run_sql -d functions -c 'INSERT INTO legacy DEFAULT VALUES'
	run_sql -d functions -v mended=true -f test/data/text_arguments.sql
	run_check "$1: with ::ulid, it is silent" prints '^$' manual_step CHANGELOG.md rehearsal -d functions
	run_check "$1: and the indexed table works after the update" prints '^2$' run_sql -d functions \
		-c "$update; INSERT INTO legacy DEFAULT VALUES; ANALYZE legacy; SELECT count(*) FROM legacy"
}

# What only the update from 1.x refuses, or warns of.
test_version_1_refusals() {
	run_check "$1: the update refuses what it would break" refuses_unfit_objects
	if [[ $(run_sql -c "SELECT extversion FROM pg_extension WHERE extname = 'ulid'") == 1.2 ]] &&
		(($(major_version "$pg_config") < 18)); then
		run_check "$1: the update refuses a library that it could not find again" \
			fails_with 'must lead to the same file' run_sql -c "SET dynamic_library_path = '/nowhere'; $update"
	fi
	run_check "$1: the update warns of columns that have no CHECK" \
		prints 'WARNING.*ulid_main[.]made, public[.]ulid_flake_main[.]made[.]' run_sql -d unchecked -c "$update"
}

# The first step passes at once, and can be run again, whichever way tables came to inherit.
first_step_handles_inheritance() {
	local unchecked="SELECT count(*) FROM pg_attribute WHERE attgenerated = 's' AND NOT EXISTS (
		SELECT FROM pg_constraint WHERE conrelid = attrelid AND conname = 'made_from_id' AND convalidated)"
	new_database inherited && run_sql -d inherited -f test/data/inherited_times.sql &&
		manual_step CHANGELOG.md before-update -d inherited && prints '^0$' run_sql -d inherited -c "$unchecked" &&
		manual_step CHANGELOG.md before-update -d inherited
}

# test_update COMMIT
test_update() {
	stage_release "$1"
	start_server
	store_sample "$1"
	remember stored
	in_sandbox pg_dump >"$scratch/released.sql"
	run_sql -d postgres -c "CREATE DATABASE unchecked TEMPLATE $(run_sql -c 'SELECT user')"
	run_check "$1: the changelog's step runs" manual_step CHANGELOG.md before-update
	remember checked
	run_check "$1: it also runs on tables that inherit" first_step_handles_inheritance
	if is_version_1 "$1"; then
		new_database functions
		run_sql -d functions -v mended=false -f test/data/text_arguments.sql
	fi

	stop
	stage_tree
	start
	run_check "$1, new files: the data is whole" sample_is checked
	run_check "$1, new files: every function is there, and writing works" \
		run_sql -f test/data/sample_write.sql
	run_check "$1: its dump restores" dump_restores "$scratch/released.sql"
	remember written

	if is_version_1 "$1"; then
		test_version_1_refusals "$1"
		test_text_arguments "$1"
	fi
	run_check "$1: after the changelog's step, the update is silent" prints '^$' run_sql -c "$update"
	run_check "$1, updated: the data is whole" sample_is written
	run_check "$1, updated: every function is there, and writing works" \
		run_sql -f test/data/sample_write.sql
	run_check "$1, updated: the catalog is that of a new install" catalog_is_fresh
	run_check "$1, updated: a first query on a generated column uses the key" \
		prints '^t$' run_sql -c "SELECT uses_key('made = now()')"
	run_sql -c 'REFRESH MATERIALIZED VIEW ulid_latest; REFRESH MATERIALIZED VIEW ulid_flake_latest'
	remember stored
	in_sandbox pg_dump >"$scratch/updated.sql"
	run_check "$1, updated: its dump restores" dump_restores "$scratch/updated.sql"

	run_check 'a changed function would show' catalog_notices \
		'ALTER FUNCTION ids.gen_ulid() STABLE' 'ALTER FUNCTION ids.gen_ulid() VOLATILE'
	run_check 'a changed operator would show' catalog_notices \
		'ALTER OPERATOR = (ids.ulid, uuid) SET (RESTRICT = neqsel)' \
		'ALTER OPERATOR = (ids.ulid, uuid) SET (RESTRICT = eqsel)'
	run_check "$1, updated: DROP EXTENSION takes the indexes" drops_whole
	stop
	rm -rf "$data"
}

# Runs clients in rounds until told to stop.  Each round has new connections, as a
# pool would give in time.
traffic() {
	until [[ -e $scratch/enough ]]; do
		quietly in_sandbox pgbench -n -M prepared -c 2 -t 100 -f test/data/update_traffic.sql || return
		echo >>"$scratch/rounds"
	done
}

# Returns once a whole round has begun and ended, so that no older connection is left.
next_round() {
	local goal=$(($(wc -l <"$scratch/rounds") + 2))
	until (($(wc -l <"$scratch/rounds") >= goal)); do
		kill -0 "$clients" 2>/dev/null || return
		sleep 0.05
	done
}

# Puts each of the tree's files in place by renaming it, as a package manager does.
replace_files() {
	local file
	quietly make -C "$tree" install PG_CONFIG="$pg_config" DESTDIR="$scratch/package"
	while IFS= read -r file; do
		mv "$file" "$release_files${file#"$scratch/package"}" || return
	done < <(find "$scratch/package" -type f)
}

follows_changelog() {
	next_round && manual_step CHANGELOG.md before-update &&
		next_round && replace_files &&
		next_round && manual_step CHANGELOG.md rehearsal &&
		next_round && run_sql -c "$update" &&
		next_round && touch "$scratch/enough" && wait "$clients"
}

# test_traffic COMMIT
test_traffic() {
	stage_release "$1"
	if [[ $bindir != "$release_files"/* ]]; then
		run_tap traffic skip 'replacing files under traffic needs a PostgreSQL that can be relocated'
		return
	fi
	start_server
	store_sample "$1"
	rm -f "$scratch/enough"
	: >"$scratch/rounds"
	traffic &
	clients=$!
	run_check "$1: the changelog's steps fail no transaction, and no query by time scans" follows_changelog
	touch "$scratch/enough"
	wait
	run_check "$1: they end in the catalog of a new install" catalog_is_fresh
	stop
	rm -rf "$data"
}

# use_conda MAJOR
use_conda() {
	quietly make -C "$tree" clean PG_CONFIG="$pg_config"
	fetch_postgres "$1"
}

# Makes two clusters of PostgreSQL 16, each with a database for every release.  They
# are as stored in $data.released, and have been updated in $data.updated.  The role
# "app" owns the extension of the database "postgres".
make_old_clusters() {
	local commit
	use_conda 16
	for commit in $commits; do
		stage_release "$commit"
		if [[ -d $data ]]; then start; else start_server; fi
		new_database "$commit"
		store_sample "$commit" -d "$commit"
		remember "$commit" -d "$commit"
		stop
	done
	cp -a "$data" "$data.released"

	stage_tree
	start
	for commit in $commits; do
		run_sql -d "$commit" -c "SET client_min_messages = error; $update"
	done
	run_sql -d postgres -c 'CREATE ROLE app; GRANT CREATE ON DATABASE postgres TO app' \
		-c 'SET ROLE app; CREATE EXTENSION ulid'
	stop
	mv "$data" "$data.updated"
}

# check_upgraded NAME FUNCTION: checks each database that pg_upgrade has moved, before
# and after calling the function with its name.
check_upgraded() {
	local commit
	for commit in $commits; do
		run_check "$commit, $1: the data is whole" sample_is "$commit" -d "$commit"
		run_check "$commit, $1: writing works" run_sql -d "$commit" -f test/data/sample_write.sql
		"$2" "$commit"
		run_check "$commit, $1: the catalog ends as that of a new install" catalog_is_fresh "$commit"
		run_check "$commit, $1: DROP EXTENSION takes the indexes" drops_whole -d "$commit"
	done
	stop
	rm -rf "$data"
}

add_what_18_offers() {
	manual_step docs/install.md after-pg_upgrade -d "$1"
}

# The update from 1.x adds that by itself.
update_on_18() {
	run_sql -d "$1" -c "SET client_min_messages = error; $update"
	is_version_1 "$1" || add_what_18_offers "$1"
}

test_pg_upgrade() {
	local old_bindir
	make_old_clusters
	old_bindir=$bindir

	use_conda 18
	bindir=$("$pg_config" --bindir)
	lock_installation
	quietly make -C "$tree" -j 4 install PG_CONFIG="$pg_config" \
		DESTDIR="$scratch/folder" datadir=/share pkglibdir=/lib
	create_cluster --no-data-checksums
	mount_folder
	run_check 'pg_upgrade to a folder, after the update' upgrade_from "$old_bindir" "$data.updated"
	start
	run_check 'the role that created the extension no longer owns it' \
		fails_with 'must be owner' run_sql -d postgres -c 'SET ROLE app; DROP EXTENSION ulid'
	check_upgraded 'updated first' add_what_18_offers

	# The old server keeps its files too, since pg_upgrade starts it.
	stage "$tree" "$scratch/conda-18"
	create_cluster --no-data-checksums
	run_check 'pg_upgrade to an ordinary install, before the update' \
		upgrade_from "$old_bindir" "$data.released"
	start
	check_upgraded 'updated afterwards' update_on_18
}

last_of_each_major() {
	awk '!/^#/ { last[int($2)] = $1 } END { for (major in last) print last[major] }' "$root/test/releases"
}

# The steps of a part depend on each other, so ONLY chooses whole parts.
parts=${ONLY:-.}
ONLY=
commits=${FROM:-$(sed '/^#/d; s/ .*//' "$root/test/releases")}
git -C "$root" rev-parse --git-dir >/dev/null 2>&1 || die 'building a release needs a git checkout'
[[ update =~ $parts || traffic =~ $parts || pg_upgrade =~ $parts ]] ||
	die 'ONLY must match "update", "traffic" or "pg_upgrade"'

if [[ update =~ $parts ]]; then
	for commit in $commits; do
		test_update "$commit"
	done
fi
if [[ traffic =~ $parts ]]; then
	for commit in ${FROM:-$(last_of_each_major)}; do
		test_traffic "$commit"
	done
fi
if [[ pg_upgrade =~ $parts ]]; then
	test_pg_upgrade
fi
finish
