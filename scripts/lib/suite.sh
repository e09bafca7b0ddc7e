# shellcheck shell=bash
# Runs the kinds of test inside an open sandbox, and keeps their score.

source "$(dirname "${BASH_SOURCE[0]}")/sandbox.sh"

# Ctrl-C ends the run even if the test that it hits takes it for a failure.
trap 'exit 130' INT

passed=0
failed=0
skipped=0

# tally COUNTER PATTERN LOG: adds the number of lines that match.
tally() {
	local count
	count=$(grep -cE "$2" "$3") || true
	printf -v "$1" %d $((${!1} + count))
}

# score STATUS LOG: counts the TAP lines of a run.  A run that fails with no
# failed test, as when it dies, or that tests nothing, counts as one failure.
score() {
	local passed_before=$passed failed_before=$failed skipped_before=$skipped
	tally passed '^ok [0-9]+ +- |^ok [0-9]+$' "$2"
	tally failed '^not ok ' "$2"
	tally skipped '^(ok [0-9]+|1\.\.0) # [Ss][Kk][Ii][Pp]' "$2"
	grep -iE '^(ok [0-9]+|1\.\.0) # skip' "$2" | sed 's/^[^#]*# [A-Za-z]* */    skipped: /' || true
	if ((failed == failed_before)) &&
		(($1 != 0 || passed + skipped == passed_before + skipped_before)); then
		failed=$((failed + 1))
	fi
	((failed == failed_before)) || grep -hE '^(not ok|Bail out)' "$2" || true
}

# run_tap NAME COMMAND...: runs a command that prints TAP, if NAME matches $ONLY.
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

skip() {
	echo "1..0 # SKIP $*"
}

# unit_tests [COMPILER-OPTION...]
unit_tests() {
	(cd "$tree" && cc -std=c99 -O1 -g -Isrc -Itest "$@" \
		src/core/*.c test/model/*.c test/unit/*.c -o "$scratch/unit") && "$scratch/unit"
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
		((${test:2:2} <= major)) || skip "${test%.sql} needs PostgreSQL ${test:2:2}"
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

# PostgreSQL's TAP modules can drive a server of another version, so those of
# any installation serve for one that comes without.
tap_modules() {
	local folder
	for folder in "$(dirname "$("$pg_config" --pgxs)")/../test/perl" \
		/usr/lib/postgresql/*/lib/pgxs/src/test/perl; do
		if [[ -f $folder/PostgreSQL/Test/Cluster.pm && -f $folder/PostgreSQL/Test/BackgroundPsql.pm ]]; then
			echo "$folder"
			return
		fi
	done
}

want_tap() {
	want libipc-run-perl perl -MIPC::Run -e 1
	! is_debian || want libfaketime is_installed libfaketime
}

# perl_test FILE
perl_test() {
	local file=$1 modules status=0
	modules=$(tap_modules)
	if [[ -z $modules ]]; then
		skip "PostgreSQL's TAP modules are not installed"
		return
	fi
	in_sandbox TESTDIR="$tree" \
		PG_REGRESS="$(dirname "$("$pg_config" --pgxs)")/../test/regress/pg_regress" \
		perl -I "$modules" -I test/lib "$file" || status=$?
	((status == 0)) || keep "$tree/tmp_check/log"
	return "$status"
}

finish() {
	((skipped == 0)) || echo "$skipped skipped, as listed above"
	echo "$passed passed, $failed failed"
	((failed == 0 && passed > 0))
}
