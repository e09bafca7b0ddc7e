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

find_postgres() {
	local major
	if "$1" --version >/dev/null 2>&1; then
		pg_config=$(command -v "$1")
		major=$(major_version "$pg_config")
	elif [[ $1 == pg_config ]]; then
		if can_install; then
			say 'PostgreSQL is not installed; looking for it with apt-get update.'
			apt_get update || true
		fi
		major=$(debian_major_version)
		pg_config=/usr/lib/postgresql/$major/bin/pg_config
	else
		die "PG_CONFIG=$1 cannot be run"
	fi
	[[ -z $major ]] || ((major >= $(supported OLDEST))) ||
		die "ulid needs PostgreSQL $(supported OLDEST) or later, not $major"

	want "postgresql${major:+-$major}" has_file --bindir postgres
	want "postgresql-server-dev-${major:-all}" has_file --includedir-server postgres.h
	install_wanted
	has_file --bindir postgres || die "$pg_config belongs to no server; set PG_CONFIG"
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

# fetch NAME PACKAGE...: sets $fetched to a cached conda-forge environment.
fetch() {
	fetched=$(cache_folder)/$1
	shift
	[[ ! -f $fetched/.complete ]] || return 0

	have micromamba || die "install micromamba, which is needed to fetch $* from conda-forge"
	say "Fetching from conda-forge into $fetched: $*"
	rm -rf "$fetched"
	(umask 022 && quietly micromamba create -y -p "$fetched" -c conda-forge "$@") ||
		die "could not fetch $*"
	touch "$fetched/.complete"
}

fetch_compiler() {
	fetch cc gcc_linux-64=14 sysroot_linux-64=2.17
	PATH=$PATH:$fetched/bin
}

fetch_postgres() {
	if [[ ! $1 =~ ^[1-9][0-9]$ ]] || (($1 < $(supported OLDEST) || $1 > $(supported NEWEST))); then
		die "PG must be a major version from $(supported OLDEST) to $(supported NEWEST), not $1"
	fi
	fetch_compiler
	fetch "$1" "postgresql=$1"
	pg_config=$fetched/bin/pg_config
}
