# shellcheck shell=bash
# Runs the kinds of test inside an open sandbox, and keeps their score.

source "$(dirname "${BASH_SOURCE[0]}")/sandbox.sh"

# Ctrl-C ends the whole run, not just the test that is running.
trap 'exit 130' INT

want perl have prove

passed=0
failed=0
skipped=0

# Only cross.sh sets these two.
compiler=cc
emulator=

# Installing a package cannot avoid these skips.  In CI any other is a failure.
expected_skips='^needs (PostgreSQL|AVX2)'

# tally COUNTER PATTERN LOG: adds the number of lines that match.
tally() {
	local count
	count=$(grep -cE "$2" "$3") || true
	printf -v "$1" %d $((${!1} + count))
}

# score STATUS LOG: counts the TAP lines of a run.  A run that fails with no
# failed test, as when it stops early, or that tests nothing, is one failure.
score() {
	local passed_before=$passed failed_before=$failed skipped_before=$skipped reason
	tally passed '^ok [0-9]+ +- |^ok [0-9]+$' "$2"
	tally failed '^not ok ' "$2"
	while IFS= read -r reason; do
		skipped=$((skipped + 1))
		echo "    skipped: $reason"
		if [[ -n ${CI:-} && ! $reason =~ $expected_skips ]]; then
			echo 'not ok - CI allows no such skip'
			failed=$((failed + 1))
		fi
	done < <(sed -En 's/^((ok [0-9]+|1\.\.0) # (skip|SKIP)|.* \.+ skipped:) *//p' "$2")
	if ((failed == failed_before)) &&
		(($1 != 0 || passed + skipped == passed_before + skipped_before)); then
		failed=$((failed + 1))
	fi
	((failed == failed_before)) || grep -hE '^(not ok|Bail out|Dubious|  Parse errors)' "$2" || true
}

# Programs that print TAP run under prove, which fails those that stop early.
prove=(prove --norc --verbose --nocolor)

# run_tap NAME COMMAND...: scores a command's TAP lines, if NAME matches $ONLY.
run_tap() {
	local name=$1 status=0 log=$scratch/tap.log
	shift
	[[ $name =~ ${ONLY:-.} ]] || return 0
	echo "== $name"
	"$@" >"$log" </dev/null || status=$?
	score "$status" "$log"
}

# run_check NAME COMMAND...: one test, which passes if the command does.
run_check() {
	run_tap "$1" as_tap "$@"
}

as_tap() {
	if "${@:2}" >&2; then echo "ok 1 - $1"; else echo "not ok 1 - $1"; fi
}

# prints PATTERN COMMAND...: the command succeeds, and its output and messages match the pattern.
prints() {
	local output
	output=$("${@:2}" 2>&1) && [[ $output =~ $1 ]] && return
	say "expected $1, but got: $output"
	return 1
}

# fails_with TEXT COMMAND...
fails_with() {
	local output
	! output=$("${@:2}" 2>&1) && [[ $output == *"$1"* ]] && return
	say "expected a failure that says $1, but got: $output"
	return 1
}

skip() {
	echo "1..0 # SKIP $*"
}

# unit_tests [COMPILER-OPTION...]
unit_tests() {
	(cd "$tree" && "$compiler" -std=c99 -O1 -g -Isrc -Itest "$@" \
		src/core/*.c test/model/*.c test/unit/*.c -o "$scratch/unit") &&
		"${prove[@]}" --exec "$emulator" "$scratch/unit"
}

# pg_regress against the running server.  It prints TAP only from version 16 on.
sql_tests() {
	local status=0 test major
	in_sandbox make -s installcheck PG_CONFIG="$pg_config" >"$scratch/regress.log" 2>&1 || status=$?
	sed -E 's/^test ([^ ]+) +\.\.\. ok.*/ok 1 - \1/; s/^test ([^ ]+) +\.\.\. FAILED.*/not ok 1 - \1/' \
		"$scratch/regress.log"

	major=$(major_version "$pg_config")
	for test in "$tree"/sql/pg[0-9][0-9]_*.sql; do
		test=${test##*/}
		((${test:2:2} <= major)) || skip "needs PostgreSQL ${test:2:2}: ${test%.sql}"
	done

	if ((status != 0)); then
		cat "$tree/regression.diffs" >&2 || cat "$scratch/regress.log" >&2
		keep "$tree/results/."
	fi
	return "$status"
}

# Copies evidence of a failure out of the sandbox.
keep() {
	if mkdir -p "$root/results" && cp -R "$@" "$root/results"; then
		say "The output is kept in $root/results"
	fi
}

# PostgreSQL's TAP modules can drive a server of another version, so Debian's
# serve for an installation that comes without.
tap_modules() {
	local folder
	for folder in "$@" /usr/lib/postgresql/*/lib/pgxs/src/test/perl; do
		if [[ -f $folder/PostgreSQL/Test/Cluster.pm && -f $folder/PostgreSQL/Test/BackgroundPsql.pm ]]; then
			echo "$folder"
			return
		fi
	done
	return 1
}

want_tap() {
	want libipc-run-perl perl -MIPC::Run -e 1
	if is_debian; then
		want_packages libfaketime
		want postgresql-client tap_modules
	fi
}

# perl_test FILE
perl_test() {
	local file=$1 pgxs_tests modules status=0
	pgxs_tests=$(dirname "$("$pg_config" --pgxs)")/../test
	if ! modules=$(tap_modules "$pgxs_tests/perl"); then
		skip "PostgreSQL's TAP modules are not installed"
		return
	fi
	in_sandbox TESTDIR="$tree" TESTDATADIR="$tree/tmp_check" TESTLOGDIR="$tree/tmp_check/log" \
		PG_REGRESS="$pgxs_tests/regress/pg_regress" \
		"${prove[@]}" -I "$modules" -I test/lib "$file" || status=$?
	((status == 0)) || keep "$tree/tmp_check/log"
	return "$status"
}

finish() {
	((skipped == 0)) || echo "$skipped skipped, as listed above"
	echo "$passed passed, $failed failed"
	((failed == 0 && passed > 0))
}
