# shellcheck shell=bash
# Chooses a PostgreSQL installation, and gets one if there is none.

# Sets $pg_config from $PG or $PG_CONFIG, and installs all that is wanted.
choose_postgres() {
	want_compiler
	if [[ -n ${PG:-} ]]; then
		install_wanted
		fetch_postgres "$PG"
	else
		find_postgres "${PG_CONFIG:-pg_config}"
	fi
}

major_version() {
	"$1" --version | sed 's/^PostgreSQL \([0-9]*\).*/\1/'
}

# Prints the first pg_config that belongs to a server.  Clients have one too, as
# conda's libpq does, and Debian's /usr/bin/pg_config stands for the newest client.
first_with_server() {
	local pg_config
	while IFS= read -r pg_config; do
		if has_file --bindir postgres 2>/dev/null; then
			echo "$pg_config"
			return
		fi
	done < <(cat <(type -aP pg_config) <(debian_pg_configs))
	return 1
}

# The newest is first.
debian_pg_configs() {
	compgen -G '/usr/lib/postgresql/*/bin/pg_config' | sort -rV
}

# Where there is no server, this sets $pg_config and $major to the one that Debian's
# package will bring: that of the installed client, or else the default.
plan_for_server() {
	pg_config=$(debian_pg_configs | head -n 1) || true
	if [[ -n $pg_config ]]; then
		major=$(major_version "$pg_config")
		return
	fi
	say 'No PostgreSQL server is installed.'
	if can_install; then in_turn /var/lib/apt apt_get update || true; fi
	major=$(debian_major_version)
	pg_config=/usr/lib/postgresql/$major/bin/pg_config
}

find_postgres() {
	local major
	if [[ $1 != pg_config ]]; then
		"$1" --version >/dev/null 2>&1 || die "PG_CONFIG=$1 cannot be run"
		pg_config=$(command -v "$1")
		major=$(major_version "$pg_config")
	elif pg_config=$(first_with_server); then
		major=$(major_version "$pg_config")
	else
		plan_for_server
	fi
	[[ -z $major ]] || ((major >= $(supported OLDEST))) ||
		die "ulid needs PostgreSQL $(supported OLDEST) or later, not $major"

	# Debian's packages cannot complete an installation that came from elsewhere.
	if ! is_debian || [[ ! -x $pg_config || $("$pg_config" --bindir) == /usr/lib/postgresql/* ]]; then
		want "postgresql${major:+-$major}" has_file --bindir postgres
		want "postgresql-server-dev-${major:-all}" has_file --includedir-server postgres.h
	fi
	install_wanted
	has_file --bindir postgres || die "$pg_config belongs to no server; set PG_CONFIG to a server's pg_config"
	has_file --includedir-server postgres.h || die "the server of $pg_config has no headers; install them, or set PG_CONFIG"
	pg_config=$("$pg_config" --bindir)/pg_config

	# conda's builds name a compiler of their own.
	[[ $("$pg_config" --cc) != *-conda-* ]] || have "$("$pg_config" --cc)" || fetch_compiler
}

has_file() {
	[[ -f $("$pg_config" "$1")/$2 ]]
}

# The version that Debian's "postgresql" stands for; nothing if it is unknown.
debian_major_version() {
	apt-cache depends postgresql 2>/dev/null | sed -n 's/.*Depends: postgresql-\([0-9]*\)$/\1/p' || true
}

cache_folder() {
	# root's home is closed to the user that the server runs as.
	if ((EUID == 0)); then
		echo /var/cache/ulid-servers
	else
		echo "${XDG_CACHE_HOME:-$HOME/.cache}/ulid-servers"
	fi
}

# cache NAME COMMAND...: sets $fetched to a folder in the cache.  Unless an earlier task
# has filled that folder, the command does.
cache() {
	fetched=$(cache_folder)/$1
	[[ ! -f $fetched/.complete ]] || return 0
	(umask 022 && mkdir -p "${fetched%/*}" && touch "$fetched.lock")
	in_turn "$fetched.lock" fill_cache "${@:2}"
}

fill_cache() {
	[[ ! -f $fetched/.complete ]] || return 0
	umask 022
	rm -rf "$fetched"
	"$@"
	touch "$fetched/.complete"
}

# expire NAME: a folder that stands for the newest minor release is kept for a week.
expire() {
	find "$(cache_folder)/$1/.complete" -mtime +6 -delete 2>/dev/null || true
}

# fetch NAME PACKAGE...: sets $fetched to a cached conda-forge environment.
fetch() {
	cache "$1" create_environment "${@:2}"
}

create_environment() {
	have micromamba || die "install micromamba, which is needed to fetch $* from conda-forge"
	say "Fetching from conda-forge into $fetched: $*"
	in_turn "$(cache_folder)" quietly micromamba create -y -p "$fetched" -c conda-forge "$@" ||
		die "could not fetch $*"
}

fetch_compiler() {
	fetch cc gcc_linux-64=14 sysroot_linux-64=2.17
	PATH=$PATH:$fetched/bin
}

# fetch_postgres VERSION: a major version stands for its newest minor release.
fetch_postgres() {
	if [[ ! $1 =~ ^[1-9][0-9](\.[0-9]+)?$ ]] || ((${1%.*} < $(supported OLDEST) || ${1%.*} > $(supported NEWEST))); then
		die "PG must be a version from $(supported OLDEST) to $(supported NEWEST), such as 17 or 17.0, not $1"
	fi
	fetch_compiler
	[[ $1 == *.* ]] || expire "$1"
	fetch "$1" "postgresql=$1"
	pg_config=$fetched/bin/pg_config
}
