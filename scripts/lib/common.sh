# shellcheck shell=bash
# What every task starts with: strict mode, the tree's root, and tidying up.

set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
cleanups=()

say() {
	printf '%s\n' "$*" >&2
}

die() {
	say "error: $*"
	exit 1
}

have() {
	command -v "$1" >/dev/null
}

# Runs a command, and shows its output only if it fails.
quietly() {
	local output
	output=$("$@" 2>&1) && return
	say "$output"
	return 1
}

# Registers a function to call when the script ends, for any reason.  The last one
# registered is called first.
at_exit() {
	cleanups=("$1" ${cleanups[@]+"${cleanups[@]}"})
	trap run_cleanups EXIT
}

run_cleanups() {
	local cleanup
	trap '' INT TERM HUP
	for cleanup in "${cleanups[@]}"; do
		"$cleanup" || true
	done
}

# Sets $scratch.  It is in /tmp because another user may have to reach it, and
# because the path of a socket must be short.
make_scratch() {
	scratch=$(mktemp -d /tmp/ulid.XXXXXX)
	at_exit remove_scratch
	chmod 755 "$scratch"
}

remove_scratch() {
	rm -rf "$scratch"
}

# Copies the sources, without anything built from them, to a new folder.
copy_tree() {
	mkdir -p "$1"
	tar -C "$root" -cf - --exclude=./.git --exclude=./dist --exclude=./results \
		--exclude=./tmp_check --exclude=node_modules \
		--exclude='./ulid--*.sql' --exclude='./ulid_*.sql' --exclude=./src/migration.sql \
		--exclude='*.o' --exclude='*.bc' --exclude='*.so' --exclude='*.dylib' . |
		tar -C "$1" -xf - --no-same-owner
}

# The version of the SQL objects, such as 1.1.
extension_version() {
	sed -n "s/^default_version = '\(.*\)'/\1/p" "$root/ulid.control"
}

# The version of the files, such as 1.1.0.
release_version() {
	sed -n 's/^  "version": "\(.*\)",/\1/p' "$root/META.json"
}

# supported OLDEST|NEWEST: prints that end of the supported PostgreSQL versions.
supported() {
	sed -n "s/^#define $1_POSTGRES //p" "$root/src/pg/compat.h"
}
