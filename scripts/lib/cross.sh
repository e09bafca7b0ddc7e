# shellcheck shell=bash
# Gets a compiler, an emulator and Debian's PostgreSQL for another CPU.
#
# The server is unpacked into the cache, and its programs are started through
# scripts.  So dpkg needs no foreign architecture, and the kernel no binfmt entry.

source "$(dirname "${BASH_SOURCE[0]}")/debian.sh"

# choose_cpu ARCH: sets $compiler, and $emulator unless an x86-64 runs the code itself.
choose_cpu() {
	arch=$1
	case $arch in
	arm64) triplet=aarch64-linux-gnu emulator=qemu-aarch64 ;;
	s390x) triplet=s390x-linux-gnu emulator=qemu-s390x ;;
	i386) triplet=i686-linux-gnu emulator= ;;
	*) die "ARCH must be arm64, s390x or i386, not \"$arch\"" ;;
	esac
	is_debian || die 'building for another CPU needs Debian'
	compiler=$triplet-gcc

	# apt would remove it without asking.
	! is_installed gcc-multilib 2>/dev/null ||
		die "Debian's cross compilers conflict with gcc-multilib; remove that package first"
	want_packages "gcc-$triplet" "libc6-dev-$arch-cross" ${emulator:+qemu-user}
	install_wanted
}

# Moves a program aside, and leaves a script that runs it.  The program sees the
# script's path as its own, so a copy of the script relocates PostgreSQL.
wrap_program() {
	local real=$fetched/programs/${1##*/} launcher
	if [[ -n $emulator ]]; then
		launcher="$emulator -L '$fetched' -0"
	else
		launcher="'$fetched/lib/ld-linux.so.2' --library-path"
		launcher+=" '$fetched/lib/i386-linux-gnu:$fetched/usr/lib/i386-linux-gnu' --argv0"
	fi
	mv "$1" "$real"
	cat >"$1" <<SCRIPT
#!/bin/sh
exec $launcher "\$0" '$real' "\$@"
SCRIPT
	chmod 755 "$1"
}

# unpack_postgres MAJOR
unpack_postgres() {
	local program home=$fetched/usr/lib/postgresql/$1
	say "Fetching Debian's PostgreSQL $1 for $arch into $fetched"
	open_archive deb "$(this_release)" "$arch"
	quietly archive_apt get install -y --download-only --no-install-recommends "postgresql-$1"
	# The headers come alone, since their package depends on a compiler.
	quietly archive_apt get download "postgresql-server-dev-$1"
	mkdir -p "$fetched/programs"
	unpack_downloads "$fetched"
	for program in "$home"/bin/* "$home/lib/pgxs/src/test/regress/pg_regress"; do
		wrap_program "$program"
	done
}

# Sets $PG_CONFIG to that of Debian's PostgreSQL for the chosen CPU.
fetch_foreign_postgres() {
	local major
	major=$(debian_major_version)
	[[ -n $major ]] || die "apt does not know the package postgresql; run apt-get update"
	expire "debian-$major-$arch"
	cache "debian-$major-$arch" unpack_postgres "$major"
	PG_CONFIG=$fetched/usr/lib/postgresql/$major/bin/pg_config
}
