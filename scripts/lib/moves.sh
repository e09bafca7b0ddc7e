# shellcheck shell=bash
# Moves the sample database to another cluster, or to a server that has the
# extension in a folder, and checks that it arrives whole.

source "$(dirname "${BASH_SOURCE[0]}")/suite.sh"

run_sql() {
	in_sandbox psql -XAtq -v ON_ERROR_STOP=1 "$@"
}

start() {
	quietly in_sandbox pg_ctl start -D "$scratch/home/data" -l "$scratch/home/server.log"
}

stop() {
	quietly in_sandbox pg_ctl stop -D "$scratch/home/data"
}

# manual_blocks PAGE FENCE: prints the page's blocks whose fence says this, and
# fails if there is none.
manual_blocks() {
	sed -n "/^\`\`\`$2$/,/^\`\`\`/ { /^\`\`\`/!p; }" "$tree/$1" | grep .
}

# remember NAME [PSQL-OPTION...]: keeps the sample's state for sample_is.
remember() {
	run_sql "${@:2}" -f test/data/sample_state.sql >"$scratch/$1"
}

# sample_is NAME [PSQL-OPTION...]
sample_is() {
	run_sql "${@:2}" -f test/data/sample_state.sql >"$scratch/now" &&
		diff "$scratch/$1" "$scratch/now" >&2
}

new_database() {
	in_sandbox dropdb --if-exists "$1" 2>/dev/null
	in_sandbox createdb "$1"
}

# dump_restores FILE: the dump gives the sample as it was remembered under "stored".
dump_restores() {
	new_database restored && run_sql -d restored <"$1" >/dev/null &&
		sample_is stored -d restored
}

# upgrade_from BINDIR DATA: runs pg_upgrade into the cluster that create_cluster made.
upgrade_from() {
	quietly in_sandbox pg_upgrade --no-sync -b "$1" -B "$bindir" -d "$2" \
		-D "$scratch/home/data" --socketdir "$scratch/home"
}

# Makes $scratch/folder read-only, and gives the cluster the manual's settings for it.
mount_folder() {
	chmod -R a-w "$scratch/folder"
	at_exit unmount_folder
	manual_blocks docs/install.md ini | sed "s|/extensions/ulid|$scratch/folder|" \
		>>"$scratch/home/data/postgresql.conf"
}

unmount_folder() {
	chmod -R u+w "$scratch/folder"
}
