-- src/portable.sql gives the same answers as the extension.
\pset format unaligned
\pset tuples_only on
SET TimeZone = 'UTC';
SET DateStyle = 'ISO';

CREATE SCHEMA portable;
SET search_path = portable;
\set ECHO none
\i src/portable.sql
\set ECHO all
RESET search_path;

-- Each function has a comment, and the arguments and labels of its namesake.
-- The exception is gen_ulid_v7(), which keeps no state and so is parallel safe.
CREATE TEMP VIEW declared AS
	SELECT pronamespace, proname, proparallel, obj_description(oid, 'pg_proc') AS comment,
		replace(format('(%s) %s %s %s', pg_get_function_arguments(oid), prorettype::regtype,
			provolatile, proisstrict), 'ulid', 'uuid') AS signature
	FROM pg_proc;
SELECT p.proname, signature, p.proparallel, e.proparallel, p.comment IS NOT NULL
FROM (SELECT * FROM declared WHERE pronamespace = 'portable'::regnamespace) p
	LEFT JOIN (SELECT * FROM declared WHERE pronamespace = 'public'::regnamespace) e
	USING (proname, signature)
ORDER BY 1, signature COLLATE "C";

-- These were computed by oklog/ulid.
SELECT portable.ulid_to_text(id) = text, portable.ulid_from_text(text) = id,
	extract(epoch FROM portable.ulid_timestamp(id)) * 1000 = ms
FROM (VALUES ('01EWZCKGGX0DY4TYXV0G3X3RP6', 1611666145821, uuid '01773ec9c21d037c4d7bbb0407d1e2c6'),
	('000000000Y960RAPMMTB225B6J', 30, '00000000001e4981855a94d2c422acd2'),
	('01JYGQ778410KMDTCNNXD2ADKS', 1750760398084, '0197a1739d04082746e995af5a253679')) t (text, ms, id);

-- The ends of the range, each single bit, and ids from all over.
CREATE TEMP TABLE ids (id) AS
	SELECT repeat(digit, 32)::uuid FROM unnest('{0,f}'::text[]) digit
	UNION ALL SELECT encode(set_bit(decode(repeat('0', 32), 'hex'), n, 1), 'hex')::uuid
		FROM generate_series(0, 127) n
	UNION ALL SELECT md5(n::text)::uuid FROM generate_series(1, 1000) n;
CREATE TEMP VIEW id_agreement AS
	SELECT count(*),
		bool_and(portable.ulid_to_text(id) = id::ulid::text) AS to_text,
		bool_and(portable.ulid_from_text(lower(id::ulid::text)) = id) AS from_text,
		bool_and(portable.ulid_is_valid(id::ulid::text)) AS is_valid,
		bool_and(portable.ulid_from_text(E'\\x' || replace(id::text, '-', '')) = id) AS from_bytes,
		bool_and(portable.ulid_timestamp(id) = at) AS time,
		bool_and(ulid_lower_bound(at) = portable.ulid_lower_bound(at + '999 us')) AS lower,
		bool_and(ulid_upper_bound(at) = portable.ulid_upper_bound(at + '999 us')) AS upper,
		bool_and(portable.uuid_is_v7(id) = uuid_is_v7(id)) AS is_v7,
		bool_and(portable.ulid_to_typeid(id, 'a_b') = ulid_to_typeid(id::ulid, 'a_b')) AS to_typeid,
		bool_and(portable.ulid_from_typeid(ulid_to_typeid(id::ulid, 'a_b'), 'a_b') = id) AS from_typeid
	FROM ids, ulid_timestamp(id::ulid) at;
TABLE id_agreement;

-- The value of a call, or its SQLSTATE.
CREATE FUNCTION pg_temp.result(call text, first text, second text) RETURNS text
LANGUAGE plpgsql AS $$
DECLARE
	result text;
BEGIN
	EXECUTE 'SELECT ' || call INTO result USING first, second;
	RETURN coalesce(result, 'NULL');
EXCEPTION WHEN others THEN
	RETURN SQLSTATE;
END $$;

-- Makes the call in both schemas with each row of "inputs".  It gives the kinds
-- of result that were seen, and the inputs on which the two differ.
CREATE TEMP TABLE inputs (first text, second text);
CREATE FUNCTION pg_temp.compare(call text, OUT seen text, OUT differ text) LANGUAGE sql AS $$
	SELECT string_agg(DISTINCT coalesce(substring(c FROM '^(?:NULL|true|false|.{5})$'), 'value'), ' '),
		coalesce(string_agg(format('%L, %L: %s for %s', first, second, p, c), E'\n')
			FILTER (WHERE p <> c), 'none differ')
	FROM inputs, pg_temp.result('public.' || replace(call, '::id', '::ulid'), first, second) c,
		pg_temp.result('portable.' || replace(call, '::id', '::uuid'), first, second) p $$;

-- Every form of text, with a character dropped, added or replaced at each
-- place, and with every ASCII character and some others at its ends.
INSERT INTO inputs
WITH forms (form) AS (VALUES ('01ARZ3NDEKTSV4RRFFQ69G5FAV'), ('01563e3a-b5d3-d676-4c61-efb99302bd5b'),
	('{01563E3AB5D3D6764C61EFB99302BD5B}'), ('\x01563e3ab5d3d6764c61efb99302bd5b'))
SELECT overlay(form PLACING mark FROM place FOR width)
	FROM forms, generate_series(1, length(form) + 1) place,
		unnest('{"", -, X}'::text[]) mark, generate_series(0, 1) width
UNION SELECT overlay('01ARZ3NDEKTSV4RRFFQ69G5FAV' PLACING chr(code) FROM place FOR 1)
	FROM unnest('{1, 26, 27}'::int[]) place,
		(SELECT generate_series(1, 127) UNION VALUES (133), (160), (383), (8490), (65279)) c (code)
UNION SELECT format(wrapping, form) FROM forms,
	unnest(ARRAY[E' \t\n\r\f\013%s\013\f\r\n\t ', '{%s}', '{%s', '%s}', 'urn:uuid:%s', 'a_%s']) wrapping
UNION VALUES (''), (' '), (NULL), (repeat('0', 10000)), ('0156-3e3a-b5d3-d676-4c61-efb9-9302-bd5b');
SELECT * FROM pg_temp.compare('ulid_from_text($1)::uuid');
SELECT * FROM pg_temp.compare('ulid_is_valid($1)');

-- Good and bad prefixes: written, found, and expected.
CREATE TEMP TABLE prefixes (prefix) AS
	SELECT unnest(ARRAY['', 'a', 'a__b', '_', '_a', 'a_', 'A', 'a1', 'é', ' a', E'a\n',
		repeat('z', 63), repeat('z', 64), NULL]);
TRUNCATE inputs;
INSERT INTO inputs SELECT id, prefix
FROM unnest('{01563e3a-b5d3-d676-4c61-efb99302bd5b, NULL}'::text[]) id, prefixes;
SELECT * FROM pg_temp.compare('ulid_to_typeid($1::id, $2)');

TRUNCATE inputs;
INSERT INTO inputs SELECT found || '_01jgj4zp00x5t3m8rw1kd7qh9c', expected
	FROM prefixes f (found), prefixes e (expected)
UNION SELECT '01jgj4zp00x5t3m8rw1kd7qh9c', prefix FROM prefixes
UNION SELECT overlay('ab_01jgj4zp00x5t3m8rw1kd7qh9c' PLACING mark FROM place FOR width), NULL
	FROM generate_series(1, 30) place, unnest('{"", _, 8, u, A, " "}'::text[]) mark,
		generate_series(0, 1) width
UNION VALUES ('', NULL), ('a_01563e3ab5d3d6764c61efb99302bd5b', NULL);
SELECT * FROM pg_temp.compare('ulid_from_typeid($1, $2)::uuid');

-- Times at and beyond the ends of the range, and each microsecond's fraction.
TRUNCATE inputs;
INSERT INTO inputs SELECT unnest('{-infinity, 4713-01-01 BC, 1969-12-31 23:59:59.999999, 1970-01-01,
	1999-12-31 23:59:59.9995, 10889-08-02 05:31:50.655999, 10889-08-02 05:31:50.656,
	294276-12-31, infinity, NULL}'::text[]);
SELECT * FROM pg_temp.compare('ulid_lower_bound($1::timestamptz)::uuid');
SELECT * FROM pg_temp.compare('ulid_upper_bound($1::timestamptz)::uuid');
SELECT * FROM pg_temp.compare('gen_ulid_v7($1::timestamptz)::uuid::text::char(18)');
SELECT count(*) FILTER (WHERE left(portable.gen_ulid_v7(at)::text, 18) = left(gen_ulid_v7(at)::uuid::text, 18))
FROM generate_series(timestamptz '9999-01-01', '9999-01-01 00:00:00.000999', '1 us') at;

-- Each pair of a version digit and a variant digit.
SELECT count(*) FILTER (WHERE portable.uuid_is_v7(id) = uuid_is_v7(id))
FROM generate_series(0, 15) version, generate_series(0, 15) variant,
	CAST(format('017f22e2-79b0-%scc3-%s8c4-dc0c0c07398f', to_hex(version), to_hex(variant)) AS uuid) id;

-- A new id lies between the clock's readings before and after it, to the
-- microsecond.  It is of version 7, and all its 62 random bits vary.
CREATE TEMP TABLE made AS
	SELECT clock_timestamp() AS before, portable.gen_ulid_v7() AS id, clock_timestamp() AS after
	FROM generate_series(1, 1000);
SELECT count(DISTINCT id), bool_and(uuid_is_v7(id)),
	bool_and(left(id::text, 18)
		BETWEEN left(gen_ulid_v7(before)::uuid::text, 18) AND left(gen_ulid_v7(after)::uuid::text, 18)),
	bit_or(low) = (B'10' || repeat('1', 62)::bit(62)), bit_and(low) = B'10'::bit(64)
FROM made, LATERAL (SELECT ('x' || right(replace(id::text, '-', ''), 16))::bit(64)) l (low);

-- The errors name their causes.
SELECT outcomes(
	$$portable.ulid_from_text('01ARZ3NDEITSV4RRFFQ69G5FAV')$$,
	$$portable.ulid_from_text('01ARZ3NDEKTSV4RRFFQ69G5FA')$$,
	$$portable.ulid_from_text('81ARZ3NDEKTSV4RRFFQ69G5FAV')$$,
	$$portable.ulid_from_text('01563e3a-b5d3-d676-4c61-efb99302bd5g')$$,
	$$portable.ulid_lower_bound('1969-12-31')$$,
	$$portable.ulid_to_typeid(gen_random_uuid(), 'Order')$$,
	$$portable.ulid_from_typeid('order_01JGJ4ZP00X5T3M8RW1KD7QH9C')$$,
	$$portable.ulid_from_typeid('user_01jgj4zp00x5t3m8rw1kd7qh9c', 'order')$$);

-- Bounds and lookups use the key.
ALTER TABLE made ADD PRIMARY KEY (id);
SET enable_seqscan = off;
SET enable_bitmapscan = off;
SELECT nodes($$SELECT * FROM made WHERE id >= portable.ulid_lower_bound(now() - interval '1 hour')
	AND id <= portable.ulid_upper_bound(now()) AND portable.uuid_is_v7(id)$$);
SELECT nodes($$SELECT * FROM made WHERE id = portable.ulid_from_typeid((SELECT 'a'), 'a')$$);

-- The planner inlines the SQL functions, so only PL/pgSQL ones are left to call.
SELECT DISTINCT called[1] COLLATE "C"
FROM plan_of($$SELECT portable.gen_ulid_v7(), portable.gen_ulid_v7(before), portable.ulid_timestamp(id),
		portable.ulid_lower_bound(before), portable.ulid_upper_bound(before), portable.uuid_is_v7(id),
		portable.ulid_from_typeid(portable.ulid_to_typeid(id, 'a')) FROM made$$, ', VERBOSE') plan,
	regexp_matches(plan->>'Output', 'portable\.(\w+)', 'g') called
ORDER BY 1;

-- No setting changes a result, nor do names that hide those of pg_catalog.
CREATE SCHEMA shadows;
CREATE DOMAIN shadows.uuid AS integer;
CREATE DOMAIN pg_temp.varbit AS integer;
CREATE FUNCTION shadows.to_hex(bigint) RETURNS text RETURN '0';
CREATE FUNCTION shadows.chr(integer) RETURNS text RETURN '0';
CREATE FUNCTION shadows.length(text) RETURNS integer RETURN 100;
SET search_path = shadows, pg_catalog;
SET bytea_output = escape;
SET TimeZone = 'Asia/Kathmandu';
SET DateStyle = 'SQL, DMY';
SET IntervalStyle = sql_standard;
TABLE id_agreement;

RESET ALL;
SET client_min_messages = warning;
DROP SCHEMA portable, shadows CASCADE;
