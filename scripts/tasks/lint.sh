#!/usr/bin/env bash
# make lint: formatters, linters and type checkers.  FIX=1 reformats first.
#
# ONLY names languages, as in ONLY=c or ONLY='perl|shell'.  Any other value is a
# regex for the checks' names.  Only what the chosen checks need is installed.

source "$(dirname "$0")/../lib/frameworks.sh"

cd "$root" || exit
shopt -s globstar
settings=scripts/lint
c_files=(src/**/*.c test/**/*.c bench/*.c)
c_headers=(src/**/*.h test/**/*.h)
shell_files=(.ci/run scripts/*/*.sh)
perl_files=(test/**/*.pl test/lib/*.pm scripts/*.pl)
python_files=(bench/*.py {examples,test}/**/*.py)
typescript_files=({examples,test}/**/*.ts)
frameworks=(examples test/frameworks)

# Calls its argument with each check's language, name, needs and command.  A need
# is a Debian package, or a word in capitals that want_needs knows.
each_check() {
	$1 c 'compiler, core' CC compile_core
	$1 c 'compiler, glue' POSTGRES compile_glue
	$1 c clang-format clang-format run_clang_format "${c_files[@]}" "${c_headers[@]}"
	$1 c clang-tidy 'clang-tidy POSTGRES' run_clang_tidy
	$1 shell shfmt shfmt run_shfmt
	$1 shell shellcheck shellcheck shellcheck "${shell_files[@]}"
	$1 perl perltidy perltidy run_perltidy
	$1 perl perlcritic libperl-critic-perl perlcritic -p "$settings/perlcriticrc" "${perl_files[@]}"
	$1 python black black run_black
	$1 python flake8 flake8 flake8 --max-line-length=88 "${python_files[@]}"
	$1 python mypy mypy mypy --strict --cache-dir=/dev/null bench
	$1 python 'mypy, examples' PYTHON framework_tool mypy --config-file="$settings/mypy-examples.ini"
	$1 node 'clang-format, JavaScript' clang-format run_clang_format test/drivers/*.js
	$1 node prettier NODE run_prettier
	$1 node eslint NODE in_copy eslint --config "$settings/eslint.config.mjs" examples test
	$1 node tsc NODE run_tsc
	$1 ruby rubocop rubocop run_rubocop
	$1 php phpcs php-codesniffer run_phpcs
	$1 go gofmt GO run_gofmt
	$1 go 'go vet' GO framework_tool go vet ./examples/pgx
	$1 java 'clang-format, Java' clang-format run_clang_format test/drivers/*.java
	$1 java javac 'JDK libpostgresql-jdbc-java' run_javac
	$1 cmake cmake-lint cmake-format cmake-lint packaging/CMakeLists.txt
	$1 metadata metadata perl perl scripts/check-metadata.pl
}

fixing() {
	[[ -n ${FIX:-} ]]
}

framework_tool() {
	PATH=$framework_path "$@"
}

# The npm packages are beside a copy of the tree, and Prisma writes its client into it.
in_copy() (
	copy_tree "$scratch/tree" && cd "$scratch/tree" && framework_tool "$@"
)

compile_core() {
	cc -fsyntax-only -std=c99 -pedantic -Wall -Wextra -Wconversion -Wshadow -Werror -Isrc src/core/*.c
}

compile_glue() {
	cc -fsyntax-only -Wall -Wextra -Wno-unused-parameter -Wshadow -Wdeclaration-after-statement \
		-Werror -Isrc "${server_headers[@]}" src/pg/**/*.c
}

run_clang_format() {
	! fixing || clang-format -i "$@"
	clang-format --dry-run --Werror "$@"
}

run_clang_tidy() {
	printf '%s\n' "${c_files[@]}" | xargs -P "$(nproc)" -I {} \
		clang-tidy --quiet {} -- -Isrc -Itest -DAGREES=agrees_ulid "${server_headers[@]}"
}

run_shfmt() {
	! fixing || shfmt -w "${shell_files[@]}"
	shfmt -d "${shell_files[@]}"
}

run_perltidy() {
	local perltidy=(perltidy --profile="$settings/perltidyrc" --standard-error-output)
	! fixing || "${perltidy[@]}" -b -bext=/ "${perl_files[@]}"
	"${perltidy[@]}" --assert-tidy -opath="$scratch/" "${perl_files[@]}"
}

run_black() {
	! fixing || black "${python_files[@]}"
	black --check "${python_files[@]}"
}

run_prettier() {
	local prettier=(framework_tool prettier --config "$settings/prettier.json")
	! fixing || "${prettier[@]}" --write "${typescript_files[@]}"
	"${prettier[@]}" --check "${typescript_files[@]}"
}

run_tsc() {
	in_copy prisma generate --config examples/prisma/prisma.config.ts && in_copy tsc -p examples
}

run_rubocop() {
	rubocop --config "$settings/rubocop.yml" --cache=false ${FIX:+--autocorrect} "${frameworks[@]}"
}

run_phpcs() {
	! fixing || phpcbf --standard="$settings/phpcs.xml" "${frameworks[@]}"
	phpcs --standard="$settings/phpcs.xml" "${frameworks[@]}"
}

run_gofmt() {
	! fixing || framework_tool gofmt -w "${frameworks[@]}"
	! framework_tool gofmt -d "${frameworks[@]}" 2>&1 | grep .
}

run_javac() {
	javac -Xlint:all -Werror -d "$scratch" test/drivers/*.java
}

note_language() {
	[[ ! $1 =~ ^($pattern)$ ]] || by_language=true
}

# is_chosen LANGUAGE NAME
is_chosen() {
	if $by_language; then [[ $1 =~ ^($pattern)$ ]]; else [[ $2 =~ $pattern ]]; fi
}

want_needs() {
	local need
	is_chosen "$@" || return 0
	for need in $3; do
		needs+="<$need>"
		case $need in
		CC) want_compiler ;;
		JDK) want default-jdk-headless have javac ;;
		POSTGRES | PYTHON | NODE | GO) ;; # These are fetched below.
		*) want_packages "$need" ;;
		esac
	done
}

is_needed() {
	[[ $needs == *"<$1>"* ]]
}

run_if_chosen() {
	! is_chosen "$@" || ONLY='' run_check "$1: $2" quietly "${@:4}"
}

pattern=${ONLY:-.*} by_language=false needs=
each_check note_language
each_check want_needs
[[ -n $needs ]] || die "ONLY=$pattern matches no language and no check in scripts/tasks/lint.sh"

if is_needed POSTGRES; then
	choose_postgres
	server_headers=(-D_GNU_SOURCE -DULID_RELEASE='"lint"' -isystem "$("$pg_config" --includedir-server)")
fi
install_wanted
make_scratch
mkdir "$scratch/tree"
PATH=/usr/bin:$PATH
framework_path=$PATH
! is_needed GO || fetch_go
! is_needed PYTHON || fetch_python
! is_needed NODE || fetch_node "$scratch/tree"

each_check run_if_chosen
finish
