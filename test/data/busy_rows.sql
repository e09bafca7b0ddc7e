-- Two tables of :rows rows each, with a key of :type, for busy_writer.sql, and one of each
-- thing that logical replication has trouble with.
--
-- Orders and items get numbers of their own, which no conversion touches.  The twin
-- tables are linked by those, so they show what the links should be afterwards.

CREATE TABLE orders (
	id :type PRIMARY KEY DEFAULT gen_ulid_v7():::type,
	follows :type,
	tag bigint UNIQUE,
	edits integer NOT NULL DEFAULT 0
);
CREATE TABLE items (order_id :type NOT NULL, item bigint PRIMARY KEY);
INSERT INTO orders
	SELECT id, CASE WHEN n % 3 = 0 THEN lag(id, 4) OVER (ORDER BY n) END, n
	FROM (SELECT gen_ulid_v7():::type AS id, n FROM generate_series(0, :rows - 1) n) numbered;
INSERT INTO items SELECT id, tag FROM orders;
CREATE INDEX ON orders (follows) WHERE follows IS NOT NULL;
CREATE INDEX ON items (order_id, item);
ALTER TABLE orders ADD FOREIGN KEY (follows) REFERENCES orders ON UPDATE CASCADE ON DELETE SET NULL;
ALTER TABLE items ADD FOREIGN KEY (order_id) REFERENCES orders ON UPDATE CASCADE ON DELETE CASCADE;

CREATE FUNCTION require_id() RETURNS trigger LANGUAGE plpgsql
	AS 'BEGIN ASSERT NEW.id IS NOT NULL; RETURN NEW; END';
CREATE TRIGGER require_id BEFORE INSERT OR UPDATE ON orders FOR EACH ROW EXECUTE FUNCTION require_id();

CREATE TABLE twin_orders AS
	SELECT o.tag, o.edits, o.id::text AS first_id, f.tag AS follows
	FROM orders o LEFT JOIN orders f ON f.id = o.follows;
CREATE TABLE twin_items AS SELECT tag AS item, tag FROM orders;
ALTER TABLE twin_orders ADD PRIMARY KEY (tag), ADD FOREIGN KEY (follows) REFERENCES twin_orders ON DELETE SET NULL;
ALTER TABLE twin_items ADD PRIMARY KEY (item), ADD FOREIGN KEY (tag) REFERENCES twin_orders ON DELETE CASCADE;
CREATE INDEX ON twin_orders (follows);
CREATE INDEX ON twin_items (tag);
CREATE SEQUENCE numbers START :rows;

CREATE TABLE events (n integer, note text);
CREATE UNLOGGED TABLE cache AS SELECT 'warm' AS state;
CREATE MATERIALIZED VIEW totals AS SELECT 1 AS total;
SELECT lo_from_bytea(4242, 'large');

CREATE TABLE changes (n serial PRIMARY KEY);
CREATE FUNCTION count_change() RETURNS trigger LANGUAGE plpgsql
	AS 'BEGIN INSERT INTO public.changes DEFAULT VALUES; RETURN NULL; END';
CREATE TRIGGER count_change AFTER INSERT OR UPDATE ON orders FOR EACH ROW EXECUTE FUNCTION count_change();
ALTER TABLE orders ENABLE ALWAYS TRIGGER count_change;

SELECT id AS middle FROM orders WHERE tag = :rows / 2 \gset
CREATE TABLE notes (order_id :type PRIMARY KEY REFERENCES orders ON UPDATE CASCADE ON DELETE CASCADE)
	PARTITION BY RANGE (order_id);
CREATE TABLE early_notes PARTITION OF notes FOR VALUES FROM (MINVALUE) TO (:'middle');
CREATE TABLE late_notes PARTITION OF notes DEFAULT;
INSERT INTO notes SELECT id FROM orders;

VACUUM ANALYZE orders, items, twin_orders, twin_items;
