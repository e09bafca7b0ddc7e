-- Fills the tables of docs/busy.md with :rows rows each, for busy_writer.sql.
--
-- Orders and items get numbers of their own, which no conversion touches.  The twin
-- tables are linked by those, so they show what the links should be afterwards.

ALTER TABLE orders ADD tag bigint UNIQUE, ADD edits integer NOT NULL DEFAULT 0;
ALTER TABLE items ADD item bigint PRIMARY KEY;
INSERT INTO orders (tag, created_at)
	SELECT n, timestamptz '2025-01-01 00:00+00' + n * interval '1 s' FROM generate_series(0, :rows - 1) n;
INSERT INTO items (order_id, item) SELECT id, tag FROM orders;

CREATE TABLE twin_orders AS SELECT tag, edits, id::text AS first_id FROM orders;
CREATE TABLE twin_items AS SELECT tag AS item, tag FROM orders;
ALTER TABLE twin_orders ADD PRIMARY KEY (tag);
ALTER TABLE twin_items ADD PRIMARY KEY (item), ADD FOREIGN KEY (tag) REFERENCES twin_orders ON DELETE CASCADE;
CREATE INDEX ON twin_items (tag);
CREATE SEQUENCE numbers START :rows;
VACUUM ANALYZE;
