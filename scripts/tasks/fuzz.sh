#!/usr/bin/env bash
# make fuzz: each parser against the naive model, under libFuzzer, and random
# queries against twin tables.

source "$(dirname "$0")/../lib/suite.sh"

seconds=${SECONDS_EACH:-600}
[[ $seconds =~ ^[1-9][0-9]*$ ]] || die "SECONDS_EACH must be a positive number, not $seconds"
want clang have clang
! is_debian || want_packages libclang-rt-dev
want_tap
open_sandbox
cd "$root" || exit

# An input that fails is left in results/.
fuzz() {
	local program=$scratch/$1 corpus=$scratch/$1.corpus line count=0
	mkdir -p "$corpus" results
	while IFS= read -r line; do
		count=$((count + 1))
		printf %s "$line" >"$corpus/$count"
	done <test/fuzz/seeds.txt

	clang -O1 -g -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all -Isrc -Itest \
		-DAGREES="agrees_$1" src/core/*.c test/model/*.c test/fuzz/target.c -o "$program" || return
	if ! "$program" -max_total_time="$seconds" -max_len=200 -use_value_profile=1 \
		-artifact_prefix="results/fuzz-$1-" "$corpus" 2>"$scratch/log"; then
		tail -n 40 "$scratch/log" >&2
		return 1
	fi
	rmdir results 2>/dev/null || true
	say "    $(tail -n 1 "$scratch/log")"
}

for parser in ulid repair flake uuid typeid; do
	run_check "$parser" fuzz "$parser"
done

# The test has four cases, which share the time.
SECONDS_EACH=$(((seconds + 3) / 4)) SEED=${SEED:-$RANDOM} run_tap queries perl_test test/t/planner/differential.pl
finish
