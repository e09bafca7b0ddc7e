#!/usr/bin/env bash
# make test-valgrind: the SQL tests, with the server under Memcheck.

source "$(dirname "$0")/../lib/suite.sh"

want valgrind have valgrind
open_sandbox COPT='-include test/guarded_palloc.h'

server_program=$scratch/postgres-under-valgrind
cat >"$server_program" <<SCRIPT
#!/bin/sh
exec valgrind --quiet --leak-check=no --suppressions="$tree/test/valgrind.supp" \\
	--log-file="$scratch/home/valgrind.%p" "$bindir/postgres" "\$@"
SCRIPT
chmod +x "$server_program"

# Every process leaves a log, and it is empty if all was well.
no_reports() {
	local reports
	reports=$(cat "$scratch"/home/valgrind.*) && [[ -z $reports ]] && return
	say "$reports"
	return 1
}

start_server autovacuum=off jit=off
run_tap sql sql_tests
run_check 'Valgrind reports nothing' no_reports
finish
