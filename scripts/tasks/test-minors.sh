#!/usr/bin/env bash
# make test-minors: a library that is built for one minor release fits every other one of
# its major version.  This builds it for the oldest and for the newest that can be had.

source "$(dirname "$0")/../lib/debian.sh"

# These are the oldest that conda-forge installs.
oldest_minors=(14.1 15.1 16.0 17.0 18.0)

# Debian's minor releases are newer than conda-forge's, where it has the major version.
debian_release_of=([15]=bookworm [17]=trixie)

sources=("$root"/src/*/*.c "$root"/src/pg/*/*.c)

# use_conda VERSION: sets $headers and $server.
use_conda() {
	fetch_postgres "$1"
	headers=$("$pg_config" --includedir-server)
	server=$("$pg_config" --bindir)/postgres
}

# use_debian MAJOR: sets $headers and $server.
use_debian() {
	open_archive deb "${debian_release_of[$1]}"
	quietly archive_apt get download "postgresql-$1" "postgresql-server-dev-$1"
	unpack_downloads "$archive/files"
	headers=$archive/files/usr/include/postgresql/$1/server
	server=$archive/files/usr/lib/postgresql/$1/bin/postgres
}

# build LIBRARY: without optimization, which could drop a call in an inline function.
build() {
	quietly "$("$pg_config" --cc)" -shared -fPIC -pipe -O0 -g -Wall -Werror -Wfatal-errors -D_GNU_SOURCE \
		-DULID_RELEASE='""' -I"$root/src" -isystem "$headers" "${sources[@]}" -o "$1"
}

# finds_symbols LIBRARY SERVER: the C library's symbols have an @, and the rest are the server's.
finds_symbols() {
	local needed missing
	needed=$(nm -D "$1" | awk '$1 == "U" && $2 !~ /@/ { print $2 }' | sort | grep .) || return
	missing=$(nm -D --defined-only "$2" | awk '{ print $3 }' | sort | comm -13 - <(echo "$needed"))
	[[ -z $missing ]] && return
	say "the server lacks: $missing"
	return 1
}

# test_major OLDEST-MINOR
test_major() {
	local major=${1%.*} old=$scratch/$1-old.so new=$scratch/$1-new.so old_server newest
	use_conda "$1"
	old_server=$server
	run_check "$1: the source builds" build "$old"

	if [[ -n ${debian_release_of[major]:-} ]]; then use_debian "$major"; else use_conda "$major"; fi
	newest=$(sed -n 's/^#define PG_VERSION "\([0-9.]*\).*/\1/p' "$headers/pg_config.h")
	run_check "$newest: the source builds" build "$new"

	run_check "$1 has each symbol that a build for $newest needs" finds_symbols "$new" "$old_server"
	run_check "$newest has each symbol that a build for $1 needs" finds_symbols "$old" "$server"
	run_check "$1 and $newest lay out their structs alike" \
		perl "$root/scripts/compare-layouts.pl" "$old" "$new" "${sources[@]}"
}

want_packages binutils
install_wanted
make_scratch

# The checks of a major version depend on each other, so ONLY chooses whole versions.
majors=${ONLY:-.}
ONLY=
for minor in "${oldest_minors[@]}"; do
	if [[ ${minor%.*} =~ $majors ]]; then test_major "$minor"; fi
done
finish
