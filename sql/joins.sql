-- Joins, foreign keys, hash partitions and parallel plans, for both types.
\pset format unaligned
\pset tuples_only on

CALL run_both($$
	CREATE TABLE $type_parents (id $type PRIMARY KEY DEFAULT gen_$type());
	INSERT INTO $type_parents SELECT FROM generate_series(1, 500);
	CREATE TABLE $type_children (parent $type REFERENCES $type_parents,
		peer $peer REFERENCES $type_parents ON DELETE CASCADE);
	INSERT INTO $type_children SELECT id, id FROM $type_parents, generate_series(1, 4);
	ANALYZE $type_parents, $type_children$$);

-- The method, estimate and count of joins on our type and against its peer.
CREATE TEMP VIEW joins AS
	SELECT type, c, split_part(nodes(sql), ',', 1), plan_of(sql)->>'Plan Rows',
		outcome(format('SELECT count(*) FROM (%s) s', sql))
	FROM unnest('{parent,peer}'::text[]) c,
		for_both('SELECT FROM $type_parents JOIN $type_children ON id = ' || c);
SET enable_mergejoin = off;
SET enable_nestloop = off;
TABLE joins;
SET enable_mergejoin = on;
SET enable_hashjoin = off;
TABLE joins;
SET enable_mergejoin = off;
SET enable_nestloop = on;
TABLE joins;
RESET ALL;

-- Equality passes through our type from one peer to another: 500 * 4 * 4.
SELECT both_outcomes('SELECT count(*) FROM $type_children a, $type_parents, $type_children b
	WHERE id = a.peer AND id = b.peer');

-- A foreign key of the peer type is enforced.
CALL run_both('
	UPDATE $type_children SET parent = NULL WHERE parent = (SELECT min(id) FROM $type_parents);
	DELETE FROM $type_parents WHERE id = (SELECT min(id) FROM $type_parents)');
SELECT both_outcomes('SELECT count(*) FROM $type_children');
INSERT INTO ulid_children (peer) VALUES ('01563e3a-b5d3-d676-4c61-efb99302bd5b');
INSERT INTO ulid_flake_children (peer) VALUES (-1);

-- A lookup by either type visits one hash partition.
CALL run_both($$
	CREATE TEMP TABLE $type_hashed (id $type) PARTITION BY HASH (id);
	CREATE TEMP TABLE $type_hashed_0 PARTITION OF $type_hashed FOR VALUES WITH (MODULUS 2, REMAINDER 0);
	CREATE TEMP TABLE $type_hashed_1 PARTITION OF $type_hashed FOR VALUES WITH (MODULUS 2, REMAINDER 1);
	INSERT INTO $type_hashed SELECT $type_lower_bound('2026-01-01 00:00+00')$$);
SELECT type, nodes(sql) ~ '^Seq Scan \w+$', outcome(sql)
FROM unnest('{$type,$peer}'::text[]) t, for_both(
	$$SELECT count(*) FROM $type_hashed WHERE id = $type_lower_bound('2026-01-01 00:00+00')::$$ || t);

SET parallel_setup_cost = 0;
SET parallel_tuple_cost = 0;
SET min_parallel_table_scan_size = 0;
SELECT both_nodes('SELECT min(parent), max(parent) FROM $type_children WHERE parent <= now()');
SELECT type, plan_of(sql)#>>'{Partial Mode}' FROM for_both('SELECT max(parent) FROM $type_children');
SELECT both_outcomes('(SELECT max(parent) FROM $type_children) = (SELECT max(id) FROM $type_parents)');
RESET ALL;

DROP VIEW joins;
CALL run_both('DROP TABLE $type_children, $type_parents');
