CREATE EXTENSION ulid;

-- A key that sorts by time, and fits wherever a uuid does.
CREATE TABLE orders (id ulid PRIMARY KEY DEFAULT gen_ulid_monotonic(), total numeric);
INSERT INTO orders (total) SELECT random() FROM generate_series(1, 100000);
SELECT id, id::uuid AS uuid, ulid_timestamp(id) FROM orders ORDER BY id DESC LIMIT 3;
-- Backfill a year, then ask the primary key about time.
INSERT INTO orders SELECT gen_ulid(now() - n * interval '1 day'), n FROM generate_series(1, 365) n;
ANALYZE orders;
SELECT count(*) FROM orders WHERE id < now() - interval '300 days';
EXPLAIN (COSTS OFF) SELECT * FROM orders WHERE id < timestamptz '2020-01-01';
-- Text in any case, and UUID text, are read; look-alikes are mended on request.
SELECT '01563e3a-b5d3-d676-4c61-efb99302bd5b'::ulid, ulid_is_valid('OlARZ3NDEK-TSV4RRFFQ69G5FAV'),
       ulid_repair('OlARZ3NDEK-TSV4RRFFQ69G5FAV');
-- One order across all connections, in 128 bits or in 64.
SELECT gen_ulid_monotonic_shared(), flake, flake::bigint AS number, flake::timestamptz AS made
FROM gen_ulid_flake() flake;
-- A version 1 UUID becomes a ULID with its real time, and loses no bit.
SELECT uuid_format(v1, 'dense'), id, ulid_timestamp(id), ulid_to_uuid_v1(id) = v1 AS back
FROM CAST('77b99cea-8ab4-11e8-96a8-185e0fad6335' AS uuid) v1, ulid_from_uuid_v1(v1) id;
