#!/usr/bin/env bash
# make test-cross: the unit and SQL tests for the CPU that $ARCH names.

source "$(dirname "$0")/../lib/cross.sh"

[[ -z ${PG:-} ]] || die "make test-cross runs Debian's PostgreSQL only, so leave PG unset"
make_scratch
choose_cpu "${ARCH:-}"

if [[ sql =~ ${ONLY:-.} ]]; then
	fetch_foreign_postgres
	open_sandbox CC="$compiler"
	start_server jit=off
else
	tree=$root
fi

# Linked statically, the unit tests need no libraries of that CPU.
run_tap unit unit_tests -static
run_tap sql sql_tests
finish
