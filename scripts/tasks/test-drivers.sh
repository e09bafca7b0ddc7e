#!/usr/bin/env bash
# make test-drivers: node-postgres, psycopg, JDBC, change streams, and other
# libraries' reading of our formats.
#
# JDBC cannot use a Unix socket, so this server also listens on loopback, where
# it asks for a password that is made for this run.

source "$(dirname "$0")/../lib/suite.sh"

want nodejs have node
want npm have npm
want default-jdk-headless have javac
want_packages python3-psycopg libpostgresql-jdbc-java
open_sandbox
quietly npm ci --ignore-scripts --prefix "$tree/test/drivers"

# Node.js is copied, since it may be in a home that the sandbox's user cannot enter.
cp "$(node -p process.execPath)" "$scratch/node"

password=$(od -An -N16 -tx1 /dev/urandom | tr -d ' ')
server_port=$(/usr/bin/python3 -c 'import socket; print(socket.create_server(("127.0.0.1", 0)).getsockname()[1])')
start_server "listen_addresses = '127.0.0.1'" wal_level=logical
in_sandbox psql -Xq -v ON_ERROR_STOP=1 postgres <<SQL
CREATE ROLE driver LOGIN PASSWORD '$password';
\i test/drivers/setup.sql
GRANT ALL ON items, twins TO driver;
SQL

# driver_test INTERPRETER FILE
driver_test() {
	in_sandbox PGHOST=127.0.0.1 PGUSER=driver PGDATABASE=postgres PGPASSWORD="$password" \
		"${prove[@]}" --exec "$1" "$2"
}

run_tap node-postgres driver_test "$scratch/node" test/drivers/node_test.js
run_tap formats driver_test "$scratch/node" test/drivers/formats_test.js
run_tap psycopg driver_test /usr/bin/python3 test/drivers/psycopg_test.py
run_tap JDBC driver_test 'java -cp /usr/share/java/postgresql.jar' test/drivers/JdbcTest.java
run_tap streams in_sandbox PGDATABASE=postgres "${prove[@]}" test/drivers/streams.pl
finish
