-- COPY, in binary and as CSV.
\pset format unaligned
\pset tuples_only on

CREATE TEMP TABLE ulids (id ulid);
CREATE TEMP TABLE uuids (id uuid);
CREATE TEMP TABLE flakes (id ulid_flake);
CREATE TEMP TABLE bigints (id bigint);

-- The binary forms are those of uuid and bigint.
\copy (SELECT ulid '01ARZ3NDEKTSV4RRFFQ69G5FAV') TO 'results/copy.data' (FORMAT binary)
\copy uuids FROM 'results/copy.data' (FORMAT binary)
\copy uuids TO 'results/copy.data' (FORMAT binary)
\copy ulids FROM 'results/copy.data' (FORMAT binary)
SELECT * FROM uuids, ulids;
\copy (SELECT ulid_flake '00CMXB6TAK4SA') TO 'results/copy.data' (FORMAT binary)
\copy bigints FROM 'results/copy.data' (FORMAT binary)
\copy bigints TO 'results/copy.data' (FORMAT binary)
\copy flakes FROM 'results/copy.data' (FORMAT binary)
SELECT * FROM bigints, flakes;

-- A short field, a long one, and a negative flake.
\copy (SELECT '\x01563e3ab5d3d6764c61efb99302bd'::bytea) TO 'results/copy.data' (FORMAT binary)
\copy ulids FROM 'results/copy.data' (FORMAT binary)
\copy flakes FROM 'results/copy.data' (FORMAT binary)
\copy (SELECT -1::bigint) TO 'results/copy.data' (FORMAT binary)
\copy flakes FROM 'results/copy.data' (FORMAT binary)
\set VERBOSITY sqlstate
\copy ulids FROM 'results/copy.data' (FORMAT binary)
\copy flakes FROM 'results/copy.data' (FORMAT binary)
\set VERBOSITY default

-- A field as long as an id's text is read as that, unless it is no text.
TRUNCATE ulids, flakes;
\copy (SELECT '01arz3ndektsv4rrffq69g5fav') TO 'results/copy.data' (FORMAT binary)
\copy ulids FROM 'results/copy.data' (FORMAT binary)
\copy (SELECT '00cmxb6tak4sa') TO 'results/copy.data' (FORMAT binary)
\copy flakes FROM 'results/copy.data' (FORMAT binary)
SELECT * FROM ulids, flakes;
\copy (SELECT '01ARZ3NDEKTSV4RRFFQ69G5FAU') TO 'results/copy.data' (FORMAT binary)
\copy ulids FROM 'results/copy.data' (FORMAT binary)
\set VERBOSITY sqlstate
\copy (SELECT '01ARZ3NDEKTSV4RRFFQ69G5FA\377'::bytea) TO 'results/copy.data' (FORMAT binary)
\copy ulids FROM 'results/copy.data' (FORMAT binary)
\copy (SELECT '01563e3a-b5d3-d676-4c61-efb99302bd5b') TO 'results/copy.data' (FORMAT binary)
\copy ulids FROM 'results/copy.data' (FORMAT binary)
\set VERBOSITY default

-- Elements of arrays are received the same way.
CREATE TEMP TABLE arrays (ids ulid[], flakes ulid_flake[]);
\copy (SELECT array_agg(u.id), array_agg(b.id) FROM ulids u, flakes b, generate_series(1, 2)) TO 'results/copy.data' (FORMAT binary)
\copy arrays FROM 'results/copy.data' (FORMAT binary)
TABLE arrays;

-- Lower case, spaces, quotes and CRLF give the same rows as a clean file.  The
-- second file is written from a large object, whose bytes no system changes.
CREATE TEMP TABLE csv (id ulid, flake ulid_flake);
\copy (SELECT '01ARZ3NDEKTSV4RRFFQ69G5FAV', '00CMXB6TAK4SA') TO 'results/copy.data' (FORMAT csv)
\copy csv FROM 'results/copy.data' (FORMAT csv)
SELECT lo_from_bytea(0, E' 01arz3ndektsv4rrffq69g5fav , 00cmxb6tak4sa \r\n'
	'"01ARZ3NDEKTSV4RRFFQ69G5FAV","00CMXB6TAK4SA"\r\n') AS file \gset
\lo_export :file results/copy.data
\lo_unlink :file
\copy csv FROM 'results/copy.data' (FORMAT csv)
SELECT id, flake, count(*) FROM csv GROUP BY 1, 2;
