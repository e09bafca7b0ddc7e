#!/usr/bin/env bash
# make bench: see docs/performance.md.

source "$(dirname "$0")/../lib/sandbox.sh"

want python3 test -x /usr/bin/python3
open_sandbox
quietly make -C "$tree/bench" PG_CONFIG="$pg_config"

# Everything stays in memory and in one process, so that only the types differ.
start_server shared_buffers=2GB work_mem=1GB maintenance_work_mem=1GB max_wal_size=20GB \
	checkpoint_timeout=1h autovacuum=off jit=off \
	max_parallel_workers_per_gather=0 max_parallel_maintenance_workers=0

if [[ ${ONLY:-} == infer ]]; then
	in_sandbox psql -Xq -v ON_ERROR_STOP=1 -f bench/uuid_infer.sql
else
	in_sandbox PYTHONUTF8=1 /usr/bin/python3 bench/run.py
	[[ -z ${CHART:-} ]] || cp "$tree/chart.svg" "$CHART"
fi
