-- ULIDs that are version 7 UUIDs.
\pset format unaligned
\pset tuples_only on
SET TimeZone = 'UTC';
SET DateStyle = 'ISO';

-- The first is the time of RFC 9562's example, 017f22e2-79b0.  Half a
-- millisecond is 800 of 1000 in hexadecimal.
SELECT at, left(gen_ulid_v7(at)::uuid::text, 18)
FROM unnest('{2022-02-22 19:22:22, 2022-02-22 19:22:22.0005, 1970-01-01,
	1999-12-31 23:59:59.99975, 10889-08-02 05:31:50.655999}'::timestamptz[]) at;

-- Each has the version and the variant, and all 62 other bits vary.
SELECT count(DISTINCT id), bool_and(id::text ~ '^.{14}7.{4}[89ab]'),
	bit_or(low) = (B'10' || repeat('1', 62)::bit(62)), bit_and(low) = B'10'::bit(64)
FROM (SELECT gen_ulid_v7(now())::uuid AS id FROM generate_series(1, 1000)) s,
	LATERAL (SELECT ('x' || right(replace(id::text, '-', ''), 16))::bit(64)) l (low);

-- A uuid column takes it as its default.
CREATE TEMP TABLE plain (id uuid PRIMARY KEY DEFAULT gen_ulid_v7());
INSERT INTO plain SELECT FROM generate_series(1, 10000);
SELECT count(*), bool_and(id::text ~ '^.{14}7.{4}[89ab]') FROM plain;

-- A future backfill leaves the live ids alone.
SELECT gen_ulid_v7('3000-01-01') > now(), gen_ulid_v7() <= clock_timestamp();

SELECT outcomes($$gen_ulid_v7('1969-12-31 23:59:59.9995')$$, $$gen_ulid_v7('infinity')$$, $$gen_ulid_v7(NULL)$$);

-- RFC 9562's example (appendix A.6) is 017f22e2-79b0-7cc3-98c4-dc0c0c07398f.
-- Whatever is given for the six bits of version and variant is overwritten.
SELECT randomness, ulid_v7_from_parts('2022-02-22 14:22:22-05', randomness)::uuid
FROM unnest(ARRAY['\x0cc318c4dc0c0c07398f', '\xfcc3d8c4dc0c0c07398f',
	'\x00000000000000000000', '\xffffffffffffffffffff']::bytea[]) randomness;

-- The time is floored to the millisecond, and its fraction is not stored.
SELECT at, ulid_v7_from_parts(at, '\x00000000000000000000')::uuid
FROM unnest('{1970-01-01 00:00:00.000999, 10889-08-02 05:31:50.655999}'::timestamptz[]) at;

SELECT outcomes($$ulid_v7_from_parts('1969-12-31', '\x00000000000000000000')$$,
	$$ulid_v7_from_parts('2022-02-22', '\x00')$$, $$ulid_v7_from_parts('2022-02-22', NULL)$$);

-- Of the 256 pairs of a version digit and a variant digit, four are version 7.
SELECT id, uuid_is_v7(id)
FROM generate_series(0, 15) version, generate_series(0, 15) variant,
	CAST(format('017f22e2-79b0-%scc3-%s8c4-dc0c0c07398f', to_hex(version), to_hex(variant)) AS uuid) id
WHERE uuid_is_v7(id) IS NOT FALSE ORDER BY id;
SELECT uuid_is_v7(NULL) IS NULL, bool_and(uuid_is_v7(id)) FROM plain;
