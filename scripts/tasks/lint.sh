#!/usr/bin/env bash
# make lint: formatters, linters and type checkers.  FIX=1 reformats first.

source "$(dirname "$0")/../lib/suite.sh"

want_packages clang-format clang-tidy shellcheck shfmt perltidy libperl-critic-perl \
	black flake8 mypy libpostgresql-jdbc-java
want npm have npm
want default-jdk-headless have javac
choose_postgres
make_scratch
cd "$root" || exit

PATH=/usr/bin:$PATH
server_headers=(-D_GNU_SOURCE -DULID_RELEASE='"lint"' -isystem "$("$pg_config" --includedir-server)")
shopt -s globstar
c_files=(src/**/*.c test/*/*.c bench/*.c)
formatted=("${c_files[@]}" src/**/*.h test/*.h test/*/*.h test/drivers/*.java test/drivers/*.js)
shell_files=(.ci/run scripts/*/*.sh)
perl_files=(test/*.pl test/t/*.pl test/lib/*.pm scripts/*.pl)
python_files=(bench/*.py test/drivers/*.py)

if [[ -n ${FIX:-} ]]; then
	clang-format -i "${formatted[@]}"
	shfmt -w "${shell_files[@]}"
	perltidy -b -bext=/ "${perl_files[@]}"
	black -q "${python_files[@]}"
fi

perl_is_tidy() {
	perltidy --assert-tidy --standard-error-output -opath="$scratch/" "${perl_files[@]}"
}

javascript_lint() {
	cp -R test/drivers "$scratch/drivers" && cd "$scratch/drivers" &&
		quietly npm ci --ignore-scripts && npx --no-install eslint .
}

run_check 'compiler, core' cc -fsyntax-only -std=c99 -pedantic -Wall -Wextra -Wconversion \
	-Wshadow -Werror -Isrc src/core/*.c
run_check 'compiler, glue' cc -fsyntax-only -Wall -Wextra -Wno-unused-parameter -Wshadow \
	-Wdeclaration-after-statement -Werror -Isrc "${server_headers[@]}" src/pg/**/*.c
run_check clang-format clang-format --dry-run --Werror "${formatted[@]}"
run_check clang-tidy quietly clang-tidy --quiet "${c_files[@]}" -- -Isrc -Itest \
	-DAGREES=agrees_ulid "${server_headers[@]}"
run_check shellcheck quietly shellcheck "${shell_files[@]}"
run_check shfmt quietly shfmt -d "${shell_files[@]}"
run_check perlcritic quietly perlcritic "${perl_files[@]}"
run_check perltidy perl_is_tidy
run_check black black -q --check "${python_files[@]}"
run_check flake8 quietly flake8 --max-line-length=88 "${python_files[@]}"
run_check mypy quietly mypy --strict --cache-dir=/dev/null bench
run_check eslint quietly javascript_lint
run_check javac javac -Xlint:all -Werror -d "$scratch" test/drivers/*.java
run_check metadata perl scripts/check-metadata.pl
finish
