# shellcheck shell=bash
# A built copy of the tree beside a private PostgreSQL that can load it.
#
# A task sources this file, calls open_sandbox and then in_sandbox.  When it
# ends, however it ends, its servers are stopped and the copy is removed.

source "$(dirname "${BASH_SOURCE[0]}")/common.sh"
source "$root/scripts/lib/packages.sh"
source "$root/scripts/lib/postgres.sh"

borrowed=()
locked=

# The arguments are passed to make.  Sets $tree and $bindir.
open_sandbox() {
	umask 022
	want procps have pgrep
	make_scratch
	choose_postgres
	tree=$scratch/tree
	copy_tree "$tree"
	at_exit return_borrowed
	at_exit stop_servers
	say "Building for $("$pg_config" --version)"
	stage "$tree" "$scratch/install" "$@"
}

# stage SOURCE PLACE [MAKE-ARGUMENT...]: builds SOURCE for $pg_config, and sets
# $bindir to programs that see the result as installed.
#
# PostgreSQL finds its files relative to its executable.  So PLACE gets the
# extension, copies of the programs that look for files, and links to the rest.
stage() {
	local source=$1 place=$2 folder program
	shift 2
	quietly make -C "$source" -j 4 install PG_CONFIG="$pg_config" \
		DESTDIR="$place" "$@" || die 'the build failed'

	bindir=$("$pg_config" --bindir)
	mkdir -p "$place$bindir"
	for program in postgres initdb pg_ctl pg_config; do
		cp "$bindir/$program" "$place$bindir"
	done
	if [[ $("$place$bindir/pg_config" --sharedir 2>&1) != "$(cd "$place" && pwd -P)"/* ]]; then
		borrow "$place"
		return
	fi
	for folder in --bindir --pkglibdir --sharedir --libdir; do
		link_missing "$("$pg_config" "$folder")" "$place"
	done
	bindir=$place$bindir
}

# link_missing FOLDER PLACE: links each entry of FOLDER into PLACE, unless it is
# there already, or is the script of a ulid that the system has installed.
link_missing() {
	local entry links=()
	mkdir -p "$2$1"
	for entry in "$1"/*; do
		if [[ -d $2$entry && ! -L $2$entry ]]; then
			link_missing "$entry" "$2"
		elif [[ ! -e $2$entry && ! -L $2$entry && $entry != */ulid--* ]]; then
			links+=("$entry")
		fi
	done
	((${#links[@]} == 0)) || ln -s "${links[@]}" "$2$1"
}

# conda's builds cannot be relocated, so the extension is copied into the
# installation itself, and removed when the task ends.
borrow() {
	local file target
	say "This PostgreSQL cannot be relocated, so it holds the build until the task ends."
	lock_installation
	while IFS= read -r file; do
		target=${file#"$1"}
		[[ -w ${target%/*} ]] || die "cannot write to ${target%/*}"
		if [[ -e $target ]] && pgrep -f "^$bindir/postgres" >/dev/null; then
			die "a running server may be using $target; stop it, or choose another PG_CONFIG"
		fi
		set_aside "$target"
		cp "$file" "$target"
	done < <(find "$1" -type f -name 'ulid*')
}

# Tasks that borrow one installation take turns.  The lock lasts until exit.
lock_installation() {
	local descriptor
	[[ $locked != *"<$bindir>"* ]] && have flock || return 0
	locked+="<$bindir>"
	exec {descriptor}<"$bindir"
	flock --nonblock "$descriptor" || { say 'Waiting for another task.' && flock "$descriptor"; }
}

aside() {
	echo "${1%/*}/.${1##*/}.aside"
}

# Moves a file out of the way until return_borrowed puts it back.  If a task was
# killed and left one aside, that one is the original, so it is not overwritten.
set_aside() {
	if [[ -e $1 && ! -e $(aside "$1") ]]; then
		mv "$1" "$(aside "$1")"
	fi
	borrowed+=("$1")
}

return_borrowed() {
	local path
	for path in ${borrowed[@]+"${borrowed[@]}"}; do
		rm -f "$path"
		[[ ! -e $(aside "$path") ]] || mv "$(aside "$path")" "$path"
	done
	borrowed=()
}

# Runs a command in the copy, with no way to reach any other server by default.
# The server refuses to run as root, so root hands over to nobody.
in_sandbox() (
	local become=()
	mkdir -p "$scratch/home"
	chmod 700 "$scratch/home"
	if ((EUID == 0)); then
		have setpriv || die 'setpriv is needed to run as root; run as an ordinary user'
		chown -R nobody "$tree" "$scratch/home"
		become=(setpriv --reuid=nobody --regid="$(id -g nobody)" --clear-groups)
	fi
	cd "$tree" || exit
	unset "${!PG@}" "${!LC_@}" LANGUAGE PSQLRC
	exec ${become[@]+"${become[@]}"} env HOME="$scratch/home" TMPDIR="$scratch/home" \
		PGHOST="$scratch/home" ${server_port:+PGPORT=$server_port} \
		PG_CONFIG="$pg_config" PATH="$bindir:$PATH" LANG=C "$@"
)

# create_cluster [INITDB-OPTION...]: the cluster listens only on a private socket.
create_cluster() {
	local data=$scratch/home/data
	quietly in_sandbox initdb -D "$data" --auth-local=trust --auth-host=scram-sha-256 \
		--encoding=UTF8 --no-locale --no-sync "$@"
	printf '%s\n' "listen_addresses = ''" "unix_socket_directories = '$scratch/home'" \
		"port = ${server_port:-5432}" fsync=off >>"$data/postgresql.conf"
}

# start_server [SETTING=VALUE...]: starts the server that in_sandbox commands reach.
start_server() {
	local data=$scratch/home/data
	create_cluster
	printf '%s\n' "$@" >>"$data/postgresql.conf"
	if ! quietly in_sandbox pg_ctl start -D "$data" -l "$scratch/home/server.log" \
		-p "${server_program:-$bindir/postgres}"; then
		die "the server did not start: $(cat "$scratch/home/server.log")"
	fi
	quietly in_sandbox createdb
}

stop_servers() {
	local pid_file
	[[ -n ${bindir:-} ]] || return 0
	while IFS= read -r pid_file; do
		in_sandbox pg_ctl stop -D "${pid_file%/*}" -m immediate >/dev/null 2>&1 || true
	done < <(find "$scratch" -name postmaster.pid 2>/dev/null)
}
