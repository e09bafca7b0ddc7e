-- Each spelling of a key's time is served as an indexed time column is.
\pset format unaligned
\pset tuples_only on
\set ECHO none
\i test/data/beside_twin.sql
\set ECHO all

CREATE DOMAIN order_id AS ulid;
CREATE DOMAIN order_uuid AS uuid;
CALL add_kind('of_ulid', 'ulid', :ulid_of, computed => 'ulid_timestamp(id)');
CALL add_kind('of_flake', 'ulid_flake', :flake_of, computed => 'ulid_flake_timestamp(id)');
CALL add_kind('of_domain', 'order_id', :ulid_of, computed => 'id::timestamptz');
CALL add_kind('of_uuid', 'uuid', :uuid_of, computed => 'ulid_timestamp(id::ulid)');
CALL add_kind('stored_ulid', 'ulid', :ulid_of, 'timestamptz GENERATED ALWAYS AS (ulid_timestamp(id)) STORED
	CHECK (c IS NOT DISTINCT FROM ulid_timestamp(id))');
CALL add_kind('stored_flake', 'ulid_flake', :flake_of, 'timestamptz(3) GENERATED ALWAYS AS (ulid_flake_timestamp(id)) STORED
	CHECK (c IS NOT DISTINCT FROM ulid_flake_timestamp(id))');
CALL add_kind('stored_uuid', 'order_uuid', :uuid_of, 'timestamptz GENERATED ALWAYS AS (ulid_timestamp(id::ulid)) STORED
	CHECK (c IS NOT DISTINCT FROM ulid_timestamp(id::ulid))');
CALL add_kind('tied_ulid', 'ulid NOT NULL', :ulid_of, 'timestamptz NOT NULL CHECK (c = ulid_timestamp(id))');
CALL add_kind('tied_flake', 'ulid_flake NOT NULL', :flake_of, 'timestamptz(3) NOT NULL CHECK (ulid_flake_timestamp(id) = c)');
CALL add_kind('tied_uuid', 'order_uuid NOT NULL', :uuid_of, 'timestamptz NOT NULL CHECK (n >= 0 AND c = id::ulid::timestamptz)');
VACUUM twin.t_rows, of_ulid.t_rows, of_flake.t_rows, of_domain.t_rows, of_uuid.t_rows,
	stored_ulid.t_rows, stored_flake.t_rows, stored_uuid.t_rows, tied_ulid.t_rows, tied_flake.t_rows, tied_uuid.t_rows;

\set ECHO none
\i test/data/served_queries.sql
\set ECHO all

-- A connection's first query, which calls nothing of ours.
\connect
SELECT nodes('SELECT n FROM stored_ulid.t ORDER BY c DESC LIMIT 20');
\connect
SELECT nodes($$SELECT n FROM moments JOIN stored_flake.t ON tenant <> k WHERE c = '2026-01-10 00:00+00'$$) ~ 'Index Scan t_rows_id_idx';
\connect
SELECT nodes('SELECT max(c) FROM stored_ulid.p');
\connect
SELECT nodes($$SELECT n FROM tied_ulid.p WHERE c = '2026-01-10 00:00+00'$$);

SET client_min_messages = warning;
CALL drop_kinds();
DROP DOMAIN order_id, order_uuid;
