# shellcheck shell=bash
# What every task starts with: strict mode, the tree's root, and tidying up.

set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
cleanups=()
scratch=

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

# in_turn PATH COMMAND...: runs the command in a subshell, once no other task is
# running one for that path.  Where there is no flock, as on macOS, it does not wait.
in_turn() (
	exec 9<"$1"
	! have flock || flock 9
	"${@:2}" 9<&-
)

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

# Sets $scratch, once.  It is in /tmp, and not in $TMPDIR, because another user may have
# to reach it, and because the path of a socket must be short.
make_scratch() {
	local parent=${ULID_SCRATCH:-/tmp}
	[[ -z $scratch ]] || return 0
	[[ $parent == /* && -d $parent ]] || die "ULID_SCRATCH must be the absolute path of a folder, not $parent"
	scratch=$(mktemp -d "${parent%/}/ulid.XXXXXX")
	at_exit remove_scratch
	chmod 755 "$scratch"

	install -m 755 /dev/null "$scratch/program"
	[[ -x $scratch/program ]] || die "programs cannot be run in $parent, because it is mounted noexec.
Name a folder that allows them, and that every user can enter.  For example:
    make $(basename "$0" .sh) ULID_SCRATCH=/var/tmp"
	rm "$scratch/program"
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
