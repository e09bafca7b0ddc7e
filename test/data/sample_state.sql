-- Everything in sample.sql that must survive a move, as text to compare.  It
-- fails if an index or a partition has lost a row, and it writes nothing.

SET TimeZone = 'UTC';
SET jit = off;

SELECT format($$SELECT %L, count(*), md5(string_agg(r::text, ',' ORDER BY r::text)) FROM %1$I r$$, relname)
FROM pg_class WHERE relname LIKE 'ulid%' AND relkind IN ('r', 'v', 'm') ORDER BY relname \gexec

SELECT indexdef FROM pg_indexes WHERE schemaname = 'public' ORDER BY 1;
SELECT pg_get_triggerdef(oid) FROM pg_trigger WHERE NOT tgisinternal ORDER BY 1;
SELECT pg_get_expr(adbin, adrelid) FROM pg_attrdef ORDER BY 1;
SELECT pg_get_constraintdef(oid) FROM pg_constraint
WHERE connamespace = 'public'::regnamespace AND contype <> 'n' ORDER BY 1;
SELECT relname, pg_get_expr(relpartbound, oid) FROM pg_class WHERE relispartition AND relkind = 'r' ORDER BY 1;

SELECT count(bt_index_check(oid, true)) FROM pg_class
WHERE relname LIKE 'ulid%' AND relkind = 'i' AND relam = (SELECT oid FROM pg_am WHERE amname = 'btree');

-- Each id is looked up through each index, and through pruning.
SET enable_seqscan = off;
SELECT format($$DO $do$ BEGIN ASSERT (SELECT count((SELECT 1 FROM %1$s_%2$s WHERE %3$s = m.id))
	FROM %1$s_main m) = (SELECT count(*) FROM %1$s_main), 'ids are missing from %1$s_%2$s (%3$s)'; END $do$ $$, type, relation, key)
FROM unnest('{ulid, ulid_flake}'::text[]) type,
	(VALUES ('by_range', 'id'), ('by_hash', 'id'), ('indexed', 'hash'), ('indexed', 'minmax'),
		('indexed', 'multi'), ('indexed', 'bloom'), ('indexed', 'gist'), ('indexed', 'gin')) t (relation, key) \gexec
