#!/usr/bin/env bash
# make test-asserts: "make test" on a server with assertions, which is built from the
# newest source package in a release of Debian.

source "$(dirname "$0")/../lib/debian.sh"

release=${DEBIAN:-trixie}
options=(--enable-cassert --enable-tap-tests --with-uuid=e2fs
	--without-icu --without-readline --without-zlib 'CFLAGS=-O0 -pipe')

build_server() {
	say "Building PostgreSQL $version with assertions in $fetched; this takes some minutes."
	# Builds of earlier minor releases are no longer needed.
	rm -rf "$(cache_folder)/asserts-$release-"*[0-9]
	quietly archive_apt get source --download-only libpq5
	mkdir "$scratch/source"
	cd "$scratch/source"
	tar -xf "$archive"/archives/*.orig.tar.bz2 --strip-components=1
	quietly ./configure --prefix="$fetched" "${options[@]}"
	quietly make -j "$(nproc)" install
	quietly make -j "$(nproc)" -C contrib install
}

[[ -z ${PG:-} ]] || die 'make test-asserts builds its own PostgreSQL, so leave PG unset'
open_archive deb-src "$release"
want_compiler
want_tap
want_packages bison bzip2 flex uuid-dev
install_wanted

# Each major version's source package has another name, but all of them build libpq5.
version=$(archive_apt get source --download-only --print-uris libpq5 |
	sed -n 's/.* postgresql-[0-9]*_\([^ ]*\)\.orig\.tar\.bz2 .*/\1/p')
[[ -n $version ]] || die "Debian's $release has no source package of PostgreSQL"
cache "asserts-$release-$version-$(cksum <<<"${options[*]}" | cut -d ' ' -f 1)" build_server

PG_CONFIG=$fetched/bin/pg_config ONLY=${ONLY:-^sql|differential|policies} bash "$root/scripts/tasks/test.sh"
