#!/usr/bin/env bash
# make demo: a tour on a throwaway server, then psql if there is a terminal.

source "$(dirname "$0")/../lib/sandbox.sh"
open_sandbox
start_server
in_sandbox psql -Xq --echo-all -v ON_ERROR_STOP=1 -P pager=off -P footer=off -f scripts/tour.sql

if [[ -t 0 && -t 1 ]]; then
	echo 'The server is yours. \q stops it and removes it.'
	in_sandbox psql -X
fi
