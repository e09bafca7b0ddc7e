#!/usr/bin/env bash
# make test-packages: each way of installing works, and uninstalls cleanly.
#
# Unlike the other tasks, this one does install into the system's PostgreSQL.  A
# copy that is there already is set aside until the end.

source "$(dirname "$0")/../lib/suite.sh"

((EUID == 0)) || die 'make test-packages installs into the system, so it must run as root'
want_packages git pgxnclient unzip
choose_postgres
major=$(major_version "$pg_config")
package=postgresql-$major-ulid
! is_installed "$package" 2>/dev/null || die "remove the package $package first"

umask 022
make_scratch
tree=$scratch/tree
bindir=$("$pg_config" --bindir)
mkdir "$tree"
at_exit return_borrowed
at_exit stop_servers

installed_files() {
	find "$("$pg_config" --pkglibdir)" "$("$pg_config" --sharedir)" \
		-name '.*' -prune -o -name 'ulid*' -prune -print
}

for file in $(installed_files); do
	set_aside "$file"
done
start_server

archive=$root/$(bash "$root/scripts/tasks/dist.sh")
deb=$root/$(bash "$root/scripts/tasks/deb.sh" | grep "$package")
unzip -q "$archive" -d "$scratch/unpacked"
git clone -q "file://$root" "$scratch/clone"

from_archive() { make -C "$scratch"/unpacked/* "$1" PG_CONFIG="$pg_config"; }
from_clone() { make -C "$scratch/clone" "$1" PG_CONFIG="$pg_config"; }
with_pgxn() { pgxn "$1" --pg_config "$pg_config" "$archive"; }
with_dpkg() { if [[ $1 == install ]]; then dpkg --install "$deb"; else dpkg --purge "$package"; fi; }

works() {
	[[ $(in_sandbox psql -XAtq -c "BEGIN; CREATE EXTENSION ulid;
		CREATE TABLE t (id ulid PRIMARY KEY DEFAULT gen_ulid_monotonic());
		INSERT INTO t SELECT FROM generate_series(1, 1000)" \
		-c "SELECT count(*) FROM t WHERE id >= now() - interval '1 hour'") == 1000 ]]
}

is_gone() {
	[[ -z $(installed_files) ]]
}

for way in from_archive from_clone with_pgxn with_dpkg; do
	run_check "$way: installs" quietly "$way" install
	run_check "$way: works" works
	run_check "$way: uninstalls" quietly "$way" uninstall
	run_check "$way: leaves nothing" is_gone
done
finish
