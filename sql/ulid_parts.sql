-- The parts of a ulid, and its casts.
\pset format unaligned
\pset tuples_only on
SET TimeZone = 'UTC';
SET DateStyle = 'ISO';

-- Computed by oklog/ulid: every column is true.
SELECT id, ulid_unix_ms(id) = ms, ulid_randomness(id) = randomness, id::bytea = bytes,
	bytes::ulid = id, ulid_from_parts(ulid_timestamp(id), randomness) = id
FROM (VALUES
	(ulid '01EWZCKGGX0DY4TYXV0G3X3RP6', 1611666145821, bytea '\x037c4d7bbb0407d1e2c6', bytea '\x01773ec9c21d037c4d7bbb0407d1e2c6'),
	('000000000Y960RAPMMTB225B6J', 30, '\x4981855a94d2c422acd2', '\x00000000001e4981855a94d2c422acd2'),
	('02D2V8WTHZ26E1C3R70BTGB63N', 2648762640959, '\x119c160f0702f5059875', '\x0268b68e6a3f119c160f0702f5059875')
) t (id, ms, randomness, bytes);

SELECT pg_column_size(gen_ulid()), typlen, typalign, typbyval FROM pg_type WHERE oid = 'ulid'::regtype;

SELECT outcomes(
	$$ulid_timestamp('01ARZ3NDEKTSV4RRFFQ69G5FAV')$$,
	$$ulid_timestamp('7ZZZZZZZZZZZZZZZZZZZZZZZZZ')$$,
	$$ulid_lower_bound('2016-07-30 23:54:10.259999+00')$$,
	$$ulid_upper_bound('2016-07-30 23:54:10.259+00')$$,
	$$ulid_lower_bound('1970-01-01 00:00:00.0009+00')$$,
	$$ulid_upper_bound('10889-08-02 05:31:50.655999+00')$$,
	$$timestamptz '2004-03-23 00:00:00.001+00'::ulid$$,
	$$ulid_increment('01BX5ZZKBKACTAV9WEVGEMMVRZ')$$,
	$$ulid_increment('01BX5ZZKBK000FZZZZZZZZZZZZ')$$);

SELECT outcomes(
	$$ulid_increment('01BX5ZZKBKZZZZZZZZZZZZZZZZ')$$,
	$$ulid_lower_bound('1969-12-31 23:59:59.999999+00')$$,
	$$ulid_upper_bound('10889-08-02 05:31:50.656+00')$$,
	$$timestamp '-infinity'::ulid$$,
	$$ulid_from_parts(now(), '\x0102')$$,
	$$bytea '\x0102'::ulid$$);

-- timestamp is UTC in every time zone.
SET TimeZone = 'Asia/Tokyo';
SELECT id::timestamp, id::timestamptz, id::timestamp::ulid, id::timestamptz::ulid
FROM CAST('01ARZ3NDEKTSV4RRFFQ69G5FAV' AS ulid) id;
SET TimeZone = 'UTC';

-- pgx_ulid's names.
SELECT ulid_to_uuid(id), ulid_from_uuid(ulid_to_uuid(id)), ulid_to_bytea(id),
	ulid_to_timestamp(id), ulid_to_timestamptz(id),
	timestamp_to_ulid(ulid_to_timestamp(id)), timestamptz_to_ulid(ulid_to_timestamptz(id))
FROM CAST('01ARZ3NDEKTSV4RRFFQ69G5FAV' AS ulid) id \gx

-- Assignment.
CREATE TEMP TABLE assigned (id ulid, as_uuid uuid, as_text text);
INSERT INTO assigned (id) VALUES (uuid '01563e3a-b5d3-d676-4c61-efb99302bd5b');
INSERT INTO assigned (id) VALUES (varchar '01ARZ3NDEKTSV4RRFFQ69G5FAV');
INSERT INTO assigned (id) VALUES (char(30) '01ARZ3NDEKTSV4RRFFQ69G5FAV');
UPDATE assigned SET as_uuid = id, as_text = id;
SELECT *, count(*) FROM assigned GROUP BY 1, 2, 3;

-- Every id of a millisecond is partitioned by its middle.
SELECT ulid_partition_time(ulid_lower_bound(at)), ulid_partition_time(ulid_upper_bound(at))
FROM unnest('{1970-01-01, 2016-07-30 23:54:10.259, 10889-08-02 05:31:50.655}'::timestamptz[]) at;
