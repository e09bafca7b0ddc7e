#!/usr/bin/env bash
# make test-fresh: the README's commands work in a new, minimal Debian that has only make,
# and go on working in the states that a machine in use gets into.
#
# The new system is a chroot, so nothing here touches this machine's PostgreSQL.

source "$(dirname "$0")/../lib/debian.sh"

# inside COMMANDS: runs them in the new system's copy of the tree.  Their mounts and
# processes end with them.
inside() {
	unshare --pid --ipc --fork --kill-child --mount-proc="$system/proc" chroot "$system" \
		env -i HOME=/root PATH=/usr/sbin:/usr/bin DEBIAN_FRONTEND=noninteractive \
		CI="${CI:-}" COPT="${COPT:-}" bash -ec "cd /ulid; $1" </dev/null
}

create_system() {
	local sources mirror
	sources=$(debian_sources deb "$release")
	read -r _ mirror _ <<<"$sources"
	say "Installing Debian's $release in $system"
	quietly debootstrap --variant=minbase --include=make "$release" "$system" "$mirror"
	echo "$sources" >"$system/etc/apt/sources.list"
	apt-config dump | grep -E '^Acquire::(http|Check-)' >"$system/etc/apt/apt.conf.d/network" || true
	echo force-unsafe-io >"$system/etc/dpkg/dpkg.cfg.d/throwaway"
	chmod 1777 "$system/dev/shm"

	# The chroot shares this machine's network, so its packages may start no service.
	add_program /usr/sbin/policy-rc.d 'exit 101'
	copy_tree "$system/ulid"
}

# add_program PATH COMMANDS
add_program() {
	mkdir -p "$system${1%/*}"
	printf '#!/bin/sh\n%s\n' "$2" >"$system$1"
	chmod 755 "$system$1"
}

# shellcheck disable=SC2016 # dpkg-query expands this.
version_of() {
	dpkg-query --admindir="$system/var/lib/dpkg" -W -f '${Version}' "$1"
}

test_new_system() {
	run_check 'new system: make demo says how much it installs, and runs' \
		prints 'of additional disk space.*Building for' inside 'make demo'
	run_check 'new system: make test names the service that it starts, and passes' \
		prints 'pgbouncer starts a service' inside "make test ONLY='${TESTS:-unit|clock|pooled}'"
	major=$(ls "$system/usr/lib/postgresql")
	server=postgresql-$major
	headers=postgresql-server-dev-$major
}

# A machine in use has a server that is older than what apt offers.
test_older_server() {
	local oldest
	oldest=$(inside "apt-cache madison $server" | awk 'END { print $3 }')
	if [[ $oldest == "$(version_of "$server")" ]]; then
		run_tap 'older server' skip "needs PostgreSQL $major in two versions, and $release has one"
		return
	fi
	quietly inside "apt-get install -y --allow-downgrades $server=$oldest postgresql-client-$major=$oldest"
	run_check 'older server: the headers are newer' \
		dpkg --compare-versions "$(version_of "$headers")" gt "$(version_of "$server")"
	run_check 'older server: make demo runs' quietly inside 'make demo'
	run_check 'older server: make test passes' quietly inside 'make test ONLY=^sql'
	run_check 'older server: a package that would upgrade it is refused' \
		fails_with "would upgrade or remove $server" inside "source scripts/lib/sandbox.sh
			want_packages postgresql-plperl-$major; install_wanted"
}

test_faults() {
	local version
	version=$(version_of "$server")
	run_check 'noexec /tmp: make demo names the cause and the cure' \
		fails_with 'make demo ULID_SCRATCH=/var/tmp' inside 'mount -t tmpfs -o noexec tmpfs /tmp; make demo'

	quietly inside "dpkg --remove $headers"
	run_check 'no headers: make names their package' fails_with "$headers" inside make
	add_program /refusing/sudo 'exit 1'
	run_check "no headers, and sudo refuses: make demo gives root's command" \
		fails_with "Upgrade-By-Source-Package=false $headers=$version" \
		inside 'PATH=/refusing:/usr/bin setpriv --reuid=nobody make demo'

	# This stands for a client of another version, such as conda's libpq.
	# shellcheck disable=SC2016 # the new program expands this.
	add_program /client/pg_config 'if [ "$1" = --version ]; then echo PostgreSQL 18.0; else echo /nowhere; fi'
	run_check "no headers, a client's pg_config first, and noexec /tmp: make demo runs on the server" \
		prints "Building for PostgreSQL $major" inside 'mount -t tmpfs -o noexec tmpfs /tmp
			PATH=/client:/usr/sbin:/usr/bin make demo ULID_SCRATCH=/var/tmp'
	run_check "it took the headers of the server's version" test "$(version_of "$headers")" = "$version"
	run_check 'it did not upgrade the server' test "$(version_of "$server")" = "$version"
}

test_packages() {
	local version
	version=$(version_of "$server")
	quietly inside 'apt-get install -y --no-install-recommends git
		git init; git add .; git -c user.name=test -c user.email=test@localhost commit -m "The tree under test"'
	run_check 'packages: make test-packages passes' quietly inside 'make test-packages'
	run_check 'packages: it did not upgrade the server' test "$(version_of "$server")" = "$version"
}

test_packager() {
	run_check "packager: dpkg-buildpackage passes the package's tests" prints 'All [0-9]+ tests passed' \
		inside 'apt-get install -y --no-install-recommends build-essential debhelper postgresql-all
			pg_buildext updatecontrol; dpkg-buildpackage --build=binary --no-sign'
}

((EUID == 0)) || die 'make test-fresh uses chroot, so it must run as root'
is_debian || die 'make test-fresh needs Debian'
release=${DEBIAN:-$(this_release)}

# The steps of a part depend on each other, so ONLY chooses whole parts.
parts=${ONLY:-.}
ONLY=
umask 022
make_scratch
system=$scratch/system
want_packages debootstrap
install_wanted

create_system
test_new_system
for part in older_server faults packages packager; do
	if [[ $part =~ $parts ]]; then "test_$part"; fi
done
finish
