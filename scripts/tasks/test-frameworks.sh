#!/usr/bin/env bash
# make test-frameworks: runs examples/ with the real frameworks.

source "$(dirname "$0")/../lib/frameworks.sh"

want_packages ruby ruby-pg
open_sandbox
fetch_frameworks "$tree"

# With the whole tree on Python's path, "import ulid" would find our ulid.so.
ln -s "$tree/examples" "$tree/test/frameworks/python"

# A time that is sent without its zone gives the wrong rows here.
start_server "timezone = 'America/St_Johns'"
in_sandbox psql -Xq -v ON_ERROR_STOP=1 -f test/frameworks/probe.sql template1

# framework_test NAME INTERPRETER FILE: in the database NAME, with NAME_copy to
# load a dump into.
framework_test() {
	in_sandbox createdb "$1" && in_sandbox createdb "$1_copy" &&
		in_sandbox PATH="$bindir:$framework_path" PGDATABASE="$1" \
			PGUSER="$(in_sandbox id -un)" "${prove[@]}" --exec "$2" "test/frameworks/$3"
}

# The build is outside the sandbox, so that Go's cache outlasts the task.
pgx_test() {
	(cd "$root" && PATH=$framework_path go build -o "$tree/test/frameworks/go/pgx" test/frameworks/go/*.go) &&
		framework_test pgx '' go/pgx
}

run_framework() {
	run_tap "$1" framework_test "$@"
}

for name in django sqlalchemy_psycopg sqlalchemy_asyncpg asyncpg; do
	run_framework "$name" python "python/${name}_test.py"
done
run_framework activerecord ruby ruby/activerecord_test.rb
run_framework eloquent "php -d include_path=$PHP_LIBRARIES" php/eloquent_test.php
for name in prisma drizzle typeorm; do
	run_framework "$name" 'tsx --tsconfig test/frameworks/tsconfig.json' "node/${name}_test.ts"
done
run_tap pgx pgx_test
finish
