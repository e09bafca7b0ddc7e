-- The table that each driver's test uses, and a way to see how a lookup read it.

CREATE EXTENSION ulid;
CREATE TABLE items (
	id ulid PRIMARY KEY DEFAULT gen_ulid_monotonic(),
	parent ulid,
	flake ulid_flake UNIQUE DEFAULT gen_ulid_flake()
);
INSERT INTO items SELECT FROM generate_series(1, 20000);
INSERT INTO items VALUES ('01ARZ3NDEKTSV4RRFFQ69G5FAV', NULL, '00CMXB6TAK4SA');
VACUUM ANALYZE items;

-- Two uuid columns that take only their generator from us, until one is converted.
CREATE TABLE twins (kept uuid DEFAULT gen_ulid_v7(), converted uuid DEFAULT gen_ulid_v7());
INSERT INTO twins DEFAULT VALUES;
ALTER TABLE twins ALTER converted DROP DEFAULT, ALTER converted TYPE ulid;

\ir ../data/rows_read.sql
