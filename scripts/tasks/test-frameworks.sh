#!/usr/bin/env bash
# make test-frameworks: runs examples/, and loads src/portable.sql, with the real frameworks.

source "$(dirname "$0")/../lib/frameworks.sh"

want git have git
want_packages ruby ruby-nokogiri ruby-pg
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

for name in django django_migrations sqlalchemy_psycopg sqlalchemy_asyncpg asyncpg; do
	run_framework "$name" python "python/${name}_test.py"
done
run_framework activerecord ruby ruby/activerecord_test.rb
run_framework rails_links ruby ruby/rails_links_test.rb
run_framework eloquent "php -d display_errors=stderr -d include_path=$PHP_LIBRARIES" php/eloquent_test.php
tsx='tsx --tsconfig test/frameworks/tsconfig.json'
for name in prisma drizzle typeorm; do
	run_framework "$name" "$tsx" "node/${name}_test.ts"
done
run_tap pgx pgx_test

# The manual's form for a migration, with the file in it.
# shellcheck disable=SC2016 # The backquotes are Markdown's.
sed -n '/^```sql migration-tool$/,/^```$/ { /^```/!p; }' "$tree/docs/portable.md" |
	sed "/-- src\/portable.sql/r $tree/src/portable.sql" >"$tree/portable_migration.sql"

for name in django sqlalchemy; do
	run_framework "portable_$name" python "python/portable_${name}_test.py"
done
run_framework portable_activerecord ruby ruby/portable_test.rb
for name in knex pglite; do
	run_framework "portable_$name" "$tsx" "node/portable_${name}_test.ts"
done
if git -C "$root" rev-parse --git-dir >/dev/null 2>&1; then
	git -C "$root" show 1165665:src/portable.sql >"$tree/portable_1.2.sql"
	run_framework portable_update "$tsx" node/portable_update_test.ts
else
	run_tap portable_update skip 'loading over the file of 1.2 needs a git checkout'
fi
finish
