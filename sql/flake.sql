-- ulid_flake: text, parts and casts.
\pset format unaligned
\pset tuples_only on
SET TimeZone = 'UTC';
SET DateStyle = 'ISO';

-- Computed by ulid-flake-go: every column is true.
SELECT id, id::bigint = value, value::ulid_flake = id,
	ulid_flake_timestamp(id) = at, id::timestamptz = at, ulid_flake_randomness(id) = plain,
	ulid_flake_randomness(id, scalable => true) = scalable, ulid_flake_node(id) = node,
	ulid_flake_from_parts(at, plain) = id, ulid_flake_from_parts(at, scalable, node) = id
FROM (VALUES
	(ulid_flake '08B2SN2464RYD', 300713855504507853, 286783080582, 156621, 4894, 13),
	('00000PXHYNXGQ', 787655357975, 751166, 718359, 22448, 23),
	('4J4DAGWM9SF9C', 5265176936851488044, 5021264016009, 834860, 26089, 12)
) t (id, value, ms, plain, scalable, node),
	LATERAL (SELECT timestamptz '2024-01-01' + ms / 1000 * interval '1 s' + ms % 1000 * interval '1 ms') l (at);

SELECT pg_column_size(gen_ulid_flake()), (typlen, typalign, typbyval) =
	(SELECT typlen, typalign, typbyval FROM pg_type WHERE oid = 'bigint'::regtype)
FROM pg_type WHERE oid = 'ulid_flake'::regtype;

SELECT outcomes(
	$$' 00cmxb6tak4sa '::ulid_flake$$,
	$$ulid_flake '00CMXB6TAK4SA'::bigint$$,
	$$ulid_flake_timestamp('00CMXB6TAK4SA')$$,
	$$ulid_flake '7ZZZZZZZZZZZZ'::bigint$$,
	$$ulid_flake_timestamp('7ZZZZZZZZZZZZ')$$,
	$$ulid_flake_lower_bound('2024-06-06 06:06:06.666999')$$,
	$$timestamptz '2024-06-06 06:06:06.666999'::ulid_flake$$,
	$$ulid_flake_upper_bound('2024-06-06 06:06:06.666')$$,
	$$(ulid_flake_is_valid('00cmxb6tak4sa'), ulid_flake_is_valid('42'), ulid_flake_is_valid('8000000000000'))$$);

-- A number of 14 to 19 digits is a flake too.  These pairs are ulid-flake-go's.
SELECT id, number::ulid_flake = id, ulid_flake_is_valid(number)
FROM (VALUES (ulid_flake '0000SGZH1R7J2', '28071404772930'), ('0005XCMWEWCTY', E' 208242444481374\r\n'),
	('08B2SN2464RYD', '300713855504507853'), ('4J4DAGWM9SF9C', '5265176936851488044')) t (id, number);

-- It may come as a parameter with no type, from COPY, or from JSON.
CREATE TEMP TABLE clicks (id ulid_flake);
PREPARE add AS INSERT INTO clicks VALUES ($1);
EXECUTE add('14246757444195114');
COPY clicks FROM STDIN (FORMAT csv);
14246757444195114
\.
INSERT INTO clicks SELECT * FROM json_populate_record(NULL::clicks, '{"id": 14246757444195114}');
SELECT id, count(*) FROM clicks WHERE id = '14246757444195114' GROUP BY id;

-- Thirteen digits are base32, in which 10 is 32.
SELECT outcomes(
	$$'0000000000010'::ulid_flake::bigint$$,
	$$'00000000000010'::ulid_flake::bigint$$,
	$$'0000000001E16'::ulid_flake$$,
	$$'9223372036854775807'::ulid_flake$$,
	$$'9223372036854775808'::ulid_flake$$,
	$$'18446744073709551617'::ulid_flake$$,
	$$'-14246757444195114'::ulid_flake$$,
	$$'14246757444195114.0'::ulid_flake$$);

-- A spreadsheet drops the zero of 0305512345678, and rounds a long number.
SELECT outcomes(
	$$'305512345678'::ulid_flake$$,
	$$'1.42468E+16'::ulid_flake$$,
	$$'1,42468E+16'::ulid_flake$$,
	$$'1.4246757444195114E16'::ulid_flake$$,
	$$'1e+16'::ulid_flake$$,
	$$'1E16'::ulid_flake$$,
	$$'1.5E'::ulid_flake$$);

-- Other epochs.  An epoch is floored to its millisecond.
SELECT outcomes(
	$$ulid_flake_timestamp('00CMXB6TAK4SA', '2020-01-01')$$,
	$$ulid_flake_from_parts('1960-01-01 00:00:00.001', 1, epoch => '1960-01-01 00:00:00.0009')$$,
	$$ulid_flake_lower_bound('2020-01-01', '2020-01-01')$$);

SELECT outcomes(
	$$'8000000000000'::ulid_flake$$,
	$$'00CMXB6TAK4SU'::ulid_flake$$,
	$$'00CMXB6TAK4S'::ulid_flake$$,
	$$'01ARZ3NDEKTSV4RRFFQ69G5FAV'::ulid_flake$$,
	$$'2026-01-01'::ulid_flake$$,
	$$(-1)::bigint::ulid_flake$$,
	$$(-1)::ulid_flake$$);

SELECT outcomes(
	$$ulid_flake_lower_bound('2023-12-31 23:59:59.9999')$$,
	$$timestamptz '2023-12-31 23:59:59.9999'::ulid_flake$$,
	$$ulid_flake_upper_bound('2302-09-27 15:10:22.208')$$,
	$$ulid_flake_lower_bound('infinity', '294276-01-01')$$,
	$$ulid_flake_lower_bound(now(), '-infinity')$$,
	$$ulid_flake_timestamp('7ZZZZZZZZZZZZ', '294276-01-01')$$,
	$$ulid_flake_from_parts(now(), 1048576)$$,
	$$ulid_flake_from_parts(now(), 32768, 0)$$,
	$$ulid_flake_from_parts(now(), 0, -1)$$,
	$$num_nulls(ulid_flake_from_parts(NULL, 0), ulid_flake_from_parts(now(), NULL), ulid_flake_from_parts(now(), 0, 0, NULL))$$);

-- Assignment.
CREATE TEMP TABLE assigned (id ulid_flake, as_bigint bigint);
INSERT INTO assigned VALUES (42);
INSERT INTO assigned VALUES (bigint '42');
INSERT INTO assigned VALUES (text '000000000001A');
INSERT INTO assigned VALUES (varchar '000000000001a');
UPDATE assigned SET as_bigint = id;
SELECT *, count(*) FROM assigned GROUP BY 1, 2;
