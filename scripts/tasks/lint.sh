#!/usr/bin/env bash
# make lint: formatters, linters and type checkers.  FIX=1 reformats first.

source "$(dirname "$0")/../lib/frameworks.sh"

want_packages clang-format clang-tidy shellcheck shfmt perltidy libperl-critic-perl \
	black flake8 mypy libpostgresql-jdbc-java rubocop php-codesniffer
want_go
want default-jdk-headless have javac
choose_postgres
make_scratch
mkdir "$scratch/tree"
fetch_frameworks "$scratch/tree"
cd "$root" || exit

PATH=/usr/bin:$PATH
server_headers=(-D_GNU_SOURCE -DULID_RELEASE='"lint"' -isystem "$("$pg_config" --includedir-server)")
shopt -s globstar
c_files=(src/**/*.c test/*/*.c bench/*.c)
formatted=("${c_files[@]}" src/**/*.h test/*.h test/*/*.h test/drivers/*.java test/drivers/*.js)
shell_files=(.ci/run scripts/*/*.sh)
perl_files=(test/*.pl test/*/*.pl test/lib/*.pm scripts/*.pl)
python_files=(bench/*.py {examples,test}/**/*.py)
typescript_files=({examples,test}/**/*.ts)
frameworks=(examples test/frameworks)

framework_tool() {
	PATH=$framework_path quietly "$@"
}

if [[ -n ${FIX:-} ]]; then
	clang-format -i "${formatted[@]}"
	shfmt -w "${shell_files[@]}"
	perltidy -b -bext=/ "${perl_files[@]}"
	black -q "${python_files[@]}"
	framework_tool prettier --write "${typescript_files[@]}"
	gofmt -w "${frameworks[@]}"
	# These two also fail for what they cannot mend, which the checks will show.
	rubocop --cache=false --autocorrect "${frameworks[@]}" >/dev/null || true
	phpcbf -q >/dev/null || true
fi

# The npm packages are beside this copy, and Prisma writes its client into it.
copy_tree "$scratch/tree"

c_is_tidy() {
	printf '%s\n' "${c_files[@]}" | xargs -P "$(nproc)" -I {} \
		clang-tidy --quiet {} -- -Isrc -Itest -DAGREES=agrees_ulid "${server_headers[@]}"
}

perl_is_tidy() {
	perltidy --assert-tidy --standard-error-output -opath="$scratch/" "${perl_files[@]}"
}

in_copy() (
	cd "$scratch/tree" && framework_tool "$@"
)

typescript_types() {
	in_copy prisma generate --config test/frameworks/node/prisma.config.ts && in_copy tsc -p examples
}

go_is_formatted() {
	! gofmt -d "${frameworks[@]}" 2>&1 | grep .
}

run_check 'compiler, core' cc -fsyntax-only -std=c99 -pedantic -Wall -Wextra -Wconversion \
	-Wshadow -Werror -Isrc src/core/*.c
run_check 'compiler, glue' cc -fsyntax-only -Wall -Wextra -Wno-unused-parameter -Wshadow \
	-Wdeclaration-after-statement -Werror -Isrc "${server_headers[@]}" src/pg/**/*.c
run_check clang-format clang-format --dry-run --Werror "${formatted[@]}"
run_check clang-tidy quietly c_is_tidy
run_check shellcheck quietly shellcheck "${shell_files[@]}"
run_check shfmt quietly shfmt -d "${shell_files[@]}"
run_check perlcritic quietly perlcritic "${perl_files[@]}"
run_check perltidy perl_is_tidy
run_check black black -q --check "${python_files[@]}"
run_check flake8 quietly flake8 --max-line-length=88 "${python_files[@]}"
run_check mypy quietly mypy --strict --cache-dir=/dev/null bench
run_check 'mypy, examples' framework_tool mypy --config-file=.mypy-examples.ini
run_check prettier framework_tool prettier --check "${typescript_files[@]}"
run_check eslint in_copy eslint examples test
run_check tsc typescript_types
run_check rubocop quietly rubocop --cache=false "${frameworks[@]}"
run_check phpcs quietly phpcs
run_check gofmt go_is_formatted
run_check 'go vet' go vet ./examples/pgx
run_check javac javac -Xlint:all -Werror -d "$scratch" test/drivers/*.java
run_check metadata perl scripts/check-metadata.pl
finish
