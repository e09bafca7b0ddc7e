-- Version 1 UUIDs.
\pset format unaligned
\pset tuples_only on
SET TimeZone = 'UTC';
SET DateStyle = 'ISO';

SELECT outcomes(
	$$uuid_v1_timestamp('77b99cea-8ab4-11e8-96a8-185e0fad6335')$$,
	$$uuid_v1_timestamp('c232ab00-9414-11ec-b3c8-9f6bdeced846')$$,
	$$uuid_v1_timestamp('00000009-0000-1000-8000-000000000000')$$,
	$$uuid_v1_timestamp('919108f7-52d1-4320-9bac-f847db4148a8')$$,
	$$uuid_v1_timestamp('77b99cea-8ab4-11e8-c6a8-185e0fad6335')$$,
	$$ulid_from_uuid_v1('77b99cea-8ab4-11e8-96a8-185e0fad6335')$$,
	$$ulid_to_uuid_v1('01CJQ8T0NBJKMPN0C5W3XDCCTG')$$);

SELECT outcomes(
	$$ulid_from_uuid_v1('919108f7-52d1-4320-9bac-f847db4148a8')$$,
	$$ulid_from_uuid_v1('77b99cea-8ab4-11e8-c6a8-185e0fad6335')$$,
	$$ulid_from_uuid_v1('13813fff-1dd2-11b2-8000-000000000000')$$,
	$$ulid_to_uuid_v1('01CJQ8T0NBJKMPN0C5W3XDCCTH')$$,
	$$ulid_to_uuid_v1('01CJQ8T0NBZZZZZ0C5W3XDCCTG')$$,
	$$ulid_to_uuid_v1('7ZZZZZZZZZ0000000000000000')$$);

-- Rising, on the clock, of version 1, with one multicast node, and reversible.
SELECT bool_and(uuid_to_bytes(id, 'dense') > uuid_to_bytes(previous, 'dense')),
	bool_and(ulid_from_uuid_v1(id) > ulid_from_uuid_v1(previous)),
	bool_and(uuid_v1_timestamp(id) BETWEEN before AND after),
	bool_and(id::text ~ '^.{14}1.{4}[89ab].{4}.[13579bdf]'),
	count(DISTINCT right(id::text, 17)),
	bool_and(ulid_to_uuid_v1(ulid_from_uuid_v1(id)) = id),
	bool_and(ulid_timestamp(ulid_from_uuid_v1(id)) = date_trunc('milliseconds', uuid_v1_timestamp(id)))
FROM (SELECT *, lag(id) OVER () AS previous
	  FROM (SELECT clock_timestamp() AS before, gen_uuid_v1() AS id, clock_timestamp() AS after
			FROM generate_series(1, 5000)) s) s;

-- A tight loop does not run ahead of the clock.
SELECT count(gen_uuid_v1()) FROM generate_series(1, 100000);
SELECT uuid_v1_timestamp(gen_uuid_v1()) <= clock_timestamp();

-- Beside uuid-ossp, whose library has a uuid_parse() too, loaded first or second.
CREATE EXTENSION "uuid-ossp";
\connect
SELECT abs(extract(epoch FROM uuid_v1_timestamp(uuid_generate_v1()) - clock_timestamp())) < 10,
	uuid_parse('@EeiKtHe5nOqWqBheD61jNQ');
\connect
SELECT uuid_parse('@EeiKtHe5nOqWqBheD61jNQ');
SELECT uuid_generate_v5(uuid_ns_dns(), 'www.example.com');
DROP EXTENSION "uuid-ossp";
