#!/usr/bin/env bash
# make test-ubsan: the SQL tests, with a library that aborts on undefined behaviour.

source "$(dirname "$0")/../lib/suite.sh"

# PostgreSQL's -fwrapv would hide signed overflow.
open_sandbox COPT='-fsanitize=undefined -fno-sanitize-recover=all -fno-wrapv'
start_server
run_tap sql sql_tests
grep 'runtime error' "$scratch/home/server.log" >&2 || true
finish
