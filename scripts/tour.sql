CREATE EXTENSION ulid;

-- A key that sorts by time, and is a version 7 UUID too.
CREATE TABLE orders (id ulid PRIMARY KEY DEFAULT gen_ulid_v7(), total numeric);
INSERT INTO orders (total) SELECT random() FROM generate_series(1, 1000);
SELECT id, id::uuid AS uuid, ulid_timestamp(id) FROM orders ORDER BY id DESC LIMIT 2;
-- Backfill ten rows a day, then ask the primary key about a week of them.
INSERT INTO orders SELECT gen_ulid_v7(now() - n * interval '144 min'), n FROM generate_series(1, 20000) n;
VACUUM ANALYZE orders;
SELECT count(*) FROM orders WHERE id >= current_date - 14 AND id < current_date - 7;
EXPLAIN SELECT id FROM orders WHERE ulid_timestamp(id) BETWEEN current_date - 14 AND current_date - 7;
-- A prefix for the outside world, and half an id from a log.
INSERT INTO orders VALUES ('01jgj4zp00x5t3m8rw1kd7qh9c', 42);
SELECT ulid_to_typeid(id, 'order'), total FROM orders WHERE ulid_starts_with(id, '01jgj4zp00x');
-- GiST and GIN need no other extension.
CREATE TABLE bookings (room ulid, during tstzrange, EXCLUDE USING gist (room WITH =, during WITH &&));
-- One order across all connections, in 128 bits or in 64.
SELECT gen_ulid_monotonic_shared(), flake, flake::bigint AS number, flake::timestamptz AS made
FROM gen_ulid_flake() flake;
-- A version 1 UUID becomes a ULID with its real time, and loses no bit.
SELECT uuid_format(v1, 'dense'), id, ulid_timestamp(id), ulid_to_uuid_v1(id) = v1 AS back
FROM CAST('77b99cea-8ab4-11e8-96a8-185e0fad6335' AS uuid) v1, ulid_from_uuid_v1(v1) id;
