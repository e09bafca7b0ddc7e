#!/usr/bin/env bash
# make deb: a package for each PostgreSQL version that this Debian supports.

source "$(dirname "$0")/../lib/common.sh"
source "$root/scripts/lib/packages.sh"

is_debian || die 'make deb needs Debian or Ubuntu'
want_packages build-essential debhelper fakeroot postgresql-server-dev-all
install_wanted

umask 022
make_scratch
copy_tree "$scratch/ulid"
cd "$scratch/ulid"
quietly pg_buildext updatecontrol
DEB_BUILD_OPTIONS='nocheck noautodbgsym' quietly dpkg-buildpackage --build=binary --build-profiles=nocheck --no-sign

mkdir -p "$root/dist"
for package in "$scratch"/*.deb; do
	cp "$package" "$root/dist"
	echo "dist/${package##*/}"
done
