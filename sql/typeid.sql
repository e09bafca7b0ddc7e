-- Prefixed ids, by version 0.3 of the TypeID specification.
\pset format unaligned
\pset tuples_only on

SELECT typeid, ulid_from_typeid(typeid), ulid_from_typeid(typeid, prefix) = id
FROM (VALUES
	(ulid '01JGJ4ZP00X5T3M8RW1KD7QH9C', 'order'), ('01JGJ4ZP00X5T3M8RW1KD7QH9C', ''),
	('00000000000000000000000000', 'a'), ('7ZZZZZZZZZZZZZZZZZZZZZZZZZ', 'line__item_v'),
	('0123456789ABCDEFGHJKMNPQRS', repeat('z', 63))) t (id, prefix),
	ulid_to_typeid(id, prefix) typeid;

SELECT outcomes(
	$$ulid_to_typeid(gen_ulid(), 'Order')$$, $$ulid_to_typeid(gen_ulid(), 'v2')$$,
	$$ulid_to_typeid(gen_ulid(), 'order_')$$, $$ulid_to_typeid(gen_ulid(), 'café')$$,
	$$ulid_to_typeid(gen_ulid(), repeat('z', 64))$$, $$ulid_to_typeid(gen_ulid(), NULL)$$);

SELECT outcomes(
	$$ulid_from_typeid('order_01JGJ4ZP00X5T3M8RW1KD7QH9C')$$,
	$$ulid_from_typeid('Order_01jgj4zp00x5t3m8rw1kd7qh9c')$$,
	$$ulid_from_typeid(' order_01jgj4zp00x5t3m8rw1kd7qh9c')$$,
	$$ulid_from_typeid('order_01jgj4zp00x5t3m8rw1kd7qh9c ')$$,
	$$ulid_from_typeid('_01jgj4zp00x5t3m8rw1kd7qh9c')$$,
	$$ulid_from_typeid('order__01jgj4zp00x5t3m8rw1kd7qh9c')$$,
	$$ulid_from_typeid('order-01jgj4zp00x5t3m8rw1kd7qh9c')$$,
	$$ulid_from_typeid('order_01jgj4zpoox5t3m8rw1kd7qh9c')$$,
	$$ulid_from_typeid('order_01jgj4zp00')$$,
	$$ulid_from_typeid('order_81jgj4zp00x5t3m8rw1kd7qh9c')$$,
	$$ulid_from_typeid('order_01563e3ab5d3d6764c61efb99302bd5b')$$,
	$$ulid_from_typeid('')$$, $$ulid_from_typeid(repeat('a', 1000000))$$,
	$$ulid_from_typeid(NULL, 'order')$$);

-- The prefix that is due.
SELECT outcomes(
	$$ulid_from_typeid('user_01jgj4zp00x5t3m8rw1kd7qh9c', 'order')$$,
	$$ulid_from_typeid('order_line_01jgj4zp00x5t3m8rw1kd7qh9c', 'order')$$,
	$$ulid_from_typeid('01jgj4zp00x5t3m8rw1kd7qh9c', 'order')$$,
	$$ulid_from_typeid('order_01jgj4zp00x5t3m8rw1kd7qh9c', '')$$,
	$$ulid_from_typeid('order_01jgj4zp00x5t3m8rw1kd7qh9c', 'order_')$$);

-- A lookup uses the key, also in a generic plan.
CREATE TEMP TABLE orders (id ulid PRIMARY KEY, total int);
SET plan_cache_mode = force_generic_plan;
PREPARE lookup (text) AS SELECT * FROM orders WHERE id = ulid_from_typeid($1, 'order');
SELECT nodes($$EXECUTE lookup('order_01jgj4zp00x5t3m8rw1kd7qh9c')$$);
