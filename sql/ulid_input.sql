-- Text input and output of ulid.
\pset format unaligned
\pset tuples_only on

-- Each of these is 01ARZ3NDEKTSV4RRFFQ69G5FAV.
SELECT input::ulid, ulid_is_valid(input), format('%L', input)
FROM unnest(ARRAY[
	'01ARZ3NDEKTSV4RRFFQ69G5FAV', '01arz3ndektsv4rrffq69g5fav', '01ArZ3nDeKtSv4RrFfQ69g5FaV',
	'  01ARZ3NDEKTSV4RRFFQ69G5FAV ', '01563e3a-b5d3-d676-4c61-efb99302bd5b',
	'01563E3AB5D3D6764C61EFB99302BD5B', '{01563e3a-b5d3-d676-4c61-efb99302bd5b}',
	' {0156-3e3a-b5d3-d676-4c61-efb9-9302-bd5b} ',
	'\x01563e3ab5d3d6764c61efb99302bd5b', ' \x01563E3AB5D3D6764C61EFB99302BD5B ']) input;
SELECT E' \t\n\r\f\01301ARZ3NDEKTSV4RRFFQ69G5FAV\013\f\r\n\t '::ulid;
SELECT '00000000000000000000000000'::ulid, '7ZZZZZZZZZZZZZZZZZZZZZZZZZ'::ulid::uuid;

-- Too large: an error, never a wrapped value.
SELECT outcomes($$'80000000000000000000000000'::ulid$$, $$repeat('Z', 26)::ulid$$);

-- Bad characters.  The position counts from the start of the input.
SELECT outcomes(
	$$'01ARZ3NDEITSV4RRFFQ69G5FAV'::ulid$$,
	$$'  01arz3ndeltsv4rrffq69g5fav'::ulid$$,
	$$'O1ARZ3NDEKTSV4RRFFQ69G5FAV'::ulid$$,
	$$'01ARZ3NDEK-TSV4RRFFQ69G5FAV'::ulid$$,
	$$'01ARZ3NDEKTSV4RRFFQ69G5FAU'::ulid$$,
	$$'01ARZ3NDEK SV4RRFFQ69G5FAV'::ulid$$,
	$$'01ARZ3NDEKTSV4RRFFQ69G5FAé'::ulid$$);
SELECT replace(outcome(format('%L::ulid', input)), invisible, '<>')
FROM (VALUES (U&'\FEFF', '%s01ARZ3NDEKTSV4RRFFQ69G5FAV'),
			 (U&'\00A0', '01ARZ3NDEKTSV4RRFFQ69G5FAV%s'),
			 (E'\t', '01ARZ3NDEK%sSV4RRFFQ69G5FAV')) t (invisible, pattern),
	format(pattern, invisible) input;

-- Bad lengths.
SELECT outcomes(
	$$'01ARZ3NDEKTSV4RRFFQ69G5FA'::ulid$$, $$'01ARZ3NDEKTSV4RRFFQ69G5FAVV'::ulid$$,
	$$''::ulid$$, $$'   '::ulid$$, $$repeat('0', 1000000)::ulid$$, $$('a' || repeat('é', 1000))::ulid$$);

-- A damaged UUID is reported as one.
SELECT outcomes(
	$$'01563e3a-b5d3-d676-4c61-efb99302bd5'::ulid$$,
	$$'01563e3a-b5d3-d676-4c61-efb99302bd5g'::ulid$$,
	$$'01563e3-ab5d3-d676-4c61-efb99302bd5b'::ulid$$,
	$$'{01563e3a-b5d3-d676-4c61-efb99302bd5b'::ulid$$);

-- Bytes in hexadecimal are 32 digits and nothing else.
SELECT outcomes(
	$$'\x01563e3ab5d3d6764c61efb99302bd'::ulid$$,
	$$'\x01563e3a-b5d3-d676-4c61-efb99302bd5b'::ulid$$);

-- Another prefix for those bytes gets a hint, if the prefix is all that is wrong.
SELECT outcomes(
	$$'0x01563e3ab5d3d6764c61efb99302bd5b'::ulid$$,
	$$' 0X01563E3AB5D3D6764C61EFB99302BD5B '::ulid$$,
	$$'\X01563e3ab5d3d6764c61efb99302bd5b'::ulid$$,
	$$'0x01563e3ab5d3d6764c61efb99302bd5'::ulid$$,
	$$'1x01563e3ab5d3d6764c61efb99302bd5b'::ulid$$,
	$$'0y01563e3ab5d3d6764c61efb99302bd5b'::ulid$$);

-- So do the styles that only uuid_parse() reads.
SELECT outcomes(
	$$'urn:uuid:01563e3a-b5d3-d676-4c61-efb99302bd5b'::ulid$$,
	$$'URN:UUID:01563E3AB5D3D6764C61EFB99302BD5B'::ulid$$,
	$$'@EeiKtHe5nOqWqBheD61jNQ'::ulid$$,
	$$ulid_repair('urn:uuid:01563e3a-b5d3-d676-4c61-efb99302bd5b')$$);

-- ulid_repair() is suggested only where it succeeds: here, for the last alone.
SELECT outcomes(
	$$'id'::ulid$$, $$'-'::ulid$$, $$'O1ARZ3NDEKTSV4RRFFQ69G5FAU'::ulid$$,
	$$'8OOOOOOOOOOOOOOOOOOOOOOOOO'::ulid$$, $$'0123-45-6789ABCDEFGHJKMNPQRS'::ulid$$);

-- A prefixed id gets a hint.
SELECT outcomes($$'order_01arz3ndektsv4rrffq69g5fav'::ulid$$);

-- A date gets a hint.
SELECT outcomes($$gen_ulid() >= '2026-01-01'$$, $$gen_ulid() >= '2026-01-01 10:00:00.123456'$$);

-- Hyphens and braces are accepted in just the places where uuid accepts them.
SELECT count(*) AS tried, count(*) FILTER (WHERE by_uuid) AS accepted,
	count(*) FILTER (WHERE by_uuid <> ulid_is_valid(input)) AS disagreements
FROM generate_series(1, 33) place, unnest(ARRAY['-', '--', '{', '}']) mark,
	unnest(ARRAY['%s', '{%s}', '{%s', '%s}']) wrapping,
	format(wrapping, overlay('01563e3ab5d3d6764c61efb99302bd5b' PLACING mark FROM place FOR 0)) input,
	LATERAL (SELECT outcome(format('%L::uuid', input)) !~ '^22P02') t (by_uuid);

SELECT ulid_is_valid(''), ulid_is_valid(repeat('Z', 26)), ulid_is_valid(repeat('é', 100000)),
	ulid_is_valid(NULL) IS NULL;

SELECT outcomes(
	$$ulid_repair('01ARZ3NDEITSV4RRFFQ69G5FAV')$$,
	$$ulid_repair(' oLarz3-ndek-tsv4rr-ffq69g5fav ')$$,
	$$ulid_repair('01563e3a-b5d3-d676-4c61-efb99302bd5b')$$,
	$$ulid_repair('01ARZ3NDEK-TSV4RRFFQ69G5FAU')$$,
	$$ulid_repair('01ARZ3NDEK-TSV4RRFFQ69G5FA')$$,
	$$ulid_repair('8OOOOOOOOOOOOOOOOOOOOOOOOO')$$);
