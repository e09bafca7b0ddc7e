-- A pgbench script for four clients, which makes each change to the
-- tables of busy_rows.sql and to their twins.  Some changes lock the parent first, and
-- some the child.  Each client keeps to its own rows, so they never wait for each other.

\set change random(1, 7)
\set tag random(0, :rows / 4 - 1) * 4 + :client_id
\set item random(0, :rows / 4 - 1) * 4 + :client_id
BEGIN;
\if :change = 1
	INSERT INTO orders (tag) VALUES (nextval('numbers') * 4 + :client_id) RETURNING id, tag \gset
	INSERT INTO items (order_id, item) VALUES (':id', :tag);
	INSERT INTO twin_orders VALUES (:tag, 0, ':id');
	INSERT INTO twin_items VALUES (:tag, :tag);
\elif :change = 2
	INSERT INTO items (order_id, item)
		SELECT id, nextval('numbers') * 4 + :client_id FROM orders WHERE tag = :tag;
	INSERT INTO twin_items SELECT currval('numbers') * 4 + :client_id, tag FROM twin_orders WHERE tag = :tag;
\elif :change = 3
	UPDATE orders SET edits = edits + 1 WHERE tag = :tag;
	UPDATE twin_orders SET edits = edits + 1 WHERE tag = :tag;
\elif :change = 4
	UPDATE items SET order_id = id FROM orders WHERE tag = :tag AND item = :item;
	UPDATE twin_items SET tag = o.tag FROM twin_orders o WHERE o.tag = :tag AND item = :item;
\elif :change = 5
	DELETE FROM orders WHERE tag = :tag;
	DELETE FROM twin_orders WHERE tag = :tag;
\elif :change = 6
	UPDATE orders SET id = DEFAULT WHERE tag = :tag;
	UPDATE twin_orders t SET first_id = id::text FROM orders o WHERE o.tag = :tag AND t.tag = :tag;
\else
	DELETE FROM items WHERE item = :item;
	DELETE FROM twin_items WHERE item = :item;
\endif
COMMIT;
