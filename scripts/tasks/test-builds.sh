#!/usr/bin/env bash
# make test-builds: the builds in packaging/ install what "make install" does,
# and a server can load it.  No container is run, and nothing for Windows: the
# Dockerfile's make commands and the CMake build run on this system.

source "$(dirname "$0")/../lib/moves.sh"

want cmake have cmake
want git have git

# With --just-print, make installs nothing, so a server sees only what the
# builds under test have made.
open_sandbox --just-print

# dockerfile_stage NAME: prints that stage, with each instruction on one line.
dockerfile_stage() {
	perl -0pe 's/\\\n//g' "$tree/packaging/Dockerfile" |
		awk -v name="$1" '$1 == "FROM" { inside = $4 == name } inside'
}

# Runs the make commands of the first stage on the files that .dockerignore lets
# through.  $scratch/build stands for that stage's root folder.
run_build_stage() {
	local commands
	commands=$(dockerfile_stage build | sed -n "/^RUN make/ { s/^RUN //; s|DESTDIR=|&$scratch/build|gp; }")
	mkdir "$scratch/context"
	sed -n 's/^!//p' "$tree/.dockerignore" | tar -C "$tree" -cf - -T - | tar -C "$scratch/context" -xf -
	(cd "$scratch/context" && PG_CONFIG=$pg_config MAKEFLAGS=-j4 sh -ec "$commands")
}

# copy_into STAGE: makes $scratch/STAGE of all that the stage copies.
copy_into() {
	local from to
	while read -r _ _ from to; do
		mkdir -p "$scratch/$1$to" && cp -R "$scratch/build$from/." "$scratch/$1$to" || return
	done < <(dockerfile_stage "$1" | grep '^COPY --from=build ')
}

build_with_cmake() {
	CC=$("$pg_config" --cc) cmake -S "$tree/packaging" -B "$scratch/cmake-build" -DPG_CONFIG="$pg_config" \
		-DCMAKE_C_FLAGS="${COPT:-}" -DCMAKE_BUILD_TYPE=Debug &&
		cmake --build "$scratch/cmake-build" -j 4 &&
		DESTDIR=$scratch/cmake cmake --install "$scratch/cmake-build"
}

# serve PLACE: starts a server that sees the files in PLACE as installed.
serve() {
	stage "$tree" "$1" --just-print
	start_server
}

clear_away() {
	stop
	rm -rf "$scratch/home/data"
	return_borrowed
}

readme_runs() {
	new_database readme && manual_blocks README.md sql | run_sql -d readme >/dev/null
}

checks_out_with_lf() {
	local git=(git -C "$scratch/crlf" -c core.autocrlf=true -c core.safecrlf=false)
	copy_tree "$scratch/crlf" && "${git[@]}" init -q && "${git[@]}" add . &&
		"${git[@]}" checkout-index --prefix=out/ .ci/run && cmp "$tree/.ci/run" "$scratch/crlf/out/.ci/run"
}

test_folder() {
	mkdir "$scratch/nothing"
	serve "$scratch/nothing"
	run_check 'folder: the server has no copy of its own' \
		fails_with 'extension "ulid" is not available' run_sql -c 'CREATE EXTENSION ulid'
	stop
	mount_folder
	start
	run_check "folder: the README's queries run" readme_runs
	run_sql -f test/data/sample.sql
	remember stored
	in_sandbox pg_dump >"$scratch/dump.sql"
	run_check 'folder: a dump restores' dump_restores "$scratch/dump.sql"
	run_sql -c 'DROP DATABASE readme' -c 'DROP DATABASE restored'
	stop

	mv "$scratch/home/data" "$scratch/home/old"
	create_cluster
	mount_folder
	run_check 'folder: pg_upgrade runs' upgrade_from "$bindir" "$scratch/home/old"
	start
	run_check 'folder: the upgraded data is whole' sample_is stored
	run_check 'folder: every function is there, and writing works' run_sql -f test/data/sample_write.sql
}

# The checks depend on each other, so none can be chosen alone.
ONLY=
quietly run_build_stage || die "the Dockerfile's commands failed"
copy_into server
copy_into folder
quietly build_with_cmake || die 'the CMake build failed'

run_check 'CMake: it installs the same files as make' diff -r -x ulid.so "$scratch/server" "$scratch/cmake"
run_check 'a checkout with core.autocrlf keeps LF' checks_out_with_lf

for build in server cmake; do
	serve "$scratch/$build"
	run_check "$build: every function is there, and writing works" \
		run_sql -f test/data/sample.sql -f test/data/sample_write.sql
	clear_away
done

if (($(major_version "$pg_config") >= 18)); then
	test_folder
else
	run_tap folder skip 'needs PostgreSQL 18, for extension_control_path'
fi
finish
