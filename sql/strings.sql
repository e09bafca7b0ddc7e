-- Drivers send ids as text or varchar.  Those compare with a ulid as the ids that they spell.
\pset format unaligned
\pset tuples_only on
SET TimeZone = 'UTC';
BEGIN;
SET LOCAL max_parallel_workers_per_gather = 0;
SET LOCAL jit = off;

-- Row n is of minute n.  The strings are in lower case, so comparing text would match none.
CREATE TABLE t AS SELECT ulid_lower_bound(timestamptz '2026-01-01' + n * interval '1 min') AS id, n % 10 AS k, n FROM generate_series(1, 5000) n;
CREATE TABLE few AS SELECT lower(id::text) AS string, lower(id::text)::varchar AS other, id FROM t WHERE n IN (20, 30);
CREATE TABLE strings AS SELECT lower(id::text) AS string, n FROM t;
CREATE TABLE uuids AS SELECT id::uuid, n FROM t;
CREATE TABLE hashed (LIKE t) PARTITION BY HASH (id);
CREATE TABLE even PARTITION OF hashed FOR VALUES WITH (MODULUS 2, REMAINDER 0);
CREATE TABLE odd PARTITION OF hashed FOR VALUES WITH (MODULUS 2, REMAINDER 1);
INSERT INTO hashed TABLE t;
CREATE INDEX by_id ON t (id);
CREATE INDEX by_k ON t (k, id);
CREATE INDEX by_cast ON strings ((string::ulid));
CREATE INDEX by_uuid ON uuids (id);
ANALYZE t, few, strings, uuids, hashed;

-- The result, and the index that was searched, with row 20's id as $1 and with rows 20 and 30's as $2.
-- There is one line if they are the same for both types, in custom and generic plans.
CREATE FUNCTION sent(query text) RETURNS SETOF text LANGUAGE plpgsql AS $$
DECLARE
	call text := format('EXECUTE sent (%L, %L)', min(string), array_agg(string)) FROM few;
	results text[];
	result text;
	type text;
	mode text;
BEGIN
	FOREACH type IN ARRAY '{text, varchar}'::text[] LOOP
		FOREACH mode IN ARRAY '{force_custom_plan, force_generic_plan}'::text[] LOOP
			PERFORM set_config('plan_cache_mode', mode, true);
			EXECUTE format('PREPARE sent (%1$s, %1$s[]) AS %2$s', type, query);
			EXECUTE call INTO result;
			results := results || concat_ws(' by ', result, substring(nodes(call) FROM 'Index[^,]* Scan ([^,]*)'));
			DEALLOCATE sent;
		END LOOP;
	END LOOP;
	RETURN QUERY SELECT DISTINCT unnest(results) ORDER BY 1;
END $$;

SET LOCAL enable_seqscan = off;
SELECT sent('SELECT n FROM t WHERE id = $1');
SELECT sent('SELECT count(*) FROM few WHERE id <> $1 AND $1 <> id');
SELECT sent('SELECT n FROM t WHERE $1 < id ORDER BY id LIMIT 1');
SELECT sent('SELECT sum(n) FROM t WHERE id = ANY ($2)');
SELECT sent('SELECT sum(n) FROM t WHERE id IN ($1, $2[2])');
SELECT sent('SELECT n FROM t WHERE (k, id) > (0, $1) ORDER BY k, id LIMIT 1');
SELECT sent('SELECT n FROM t WHERE (0, $1) > (k, id) ORDER BY k DESC, id DESC LIMIT 1');
SELECT sent('SELECT n FROM uuids WHERE id::ulid = $1');
SELECT sent('SELECT sum(n) FROM uuids WHERE id::ulid = ANY ($2)');
RESET enable_seqscan;
SET LOCAL enable_mergejoin = off;
SELECT sent('SELECT sum(n) FROM few JOIN t ON other = t.id');
SELECT sent('SELECT sum(n) FROM t WHERE id IN (SELECT string FROM few)');
SELECT sent('SELECT sum(n) FROM few JOIN strings s ON few.id = s.string');
SELECT sent('SELECT (count(nullif(id, $1)), count(*) FILTER (WHERE id IS DISTINCT FROM $1), count(CASE id WHEN $1 THEN 1 END))::text FROM few');

-- Each kind of index takes an array of strings, and so does pruning.
DROP INDEX by_id, by_k;
SET LOCAL enable_seqscan = off;
CREATE FUNCTION with_index(definition text) RETURNS SETOF text LANGUAGE plpgsql AS $$
BEGIN
	EXECUTE 'CREATE INDEX searched ON t USING ' || definition;
	RETURN QUERY SELECT sent('SELECT sum(n) FROM t WHERE id = ANY ($2)');
	DROP INDEX searched;
END $$;
SELECT definition, with_index(definition) FROM unnest(ARRAY['hash (id)', 'gist (id)', 'gin (id)', 'brin (id)',
	'brin (id ulid_minmax_multi_ops)', 'brin (id ulid_bloom_ops)']) definition;
RESET enable_seqscan;
SELECT nodes(format('SELECT FROM hashed WHERE id = ANY (%L::text[])', ARRAY[min(string)])) ~ '^Seq Scan \w+$' FROM few;

-- A cursor's string bounds the id, as an id would.
CREATE INDEX ON t (id);
SELECT jsonb_path_query(plan_of(format($$SELECT FROM t WHERE (ulid_timestamp(id), id) > ('2026-01-01 00:20', %L::%s) ORDER BY id LIMIT 1$$,
	'01KDVESXW00000000000000005', type)), 'strict $.**."Index Cond"') FROM unnest('{ulid, text}'::text[]) type;

-- A long list is looked up by its hash, whatever its type.  That shows in the cost: 100 rows each.
CREATE TABLE flakes AS SELECT n::ulid_flake AS id FROM t;
ANALYZE flakes;
SELECT name, type, outcome(query), (plan_of(query)->>'Total Cost')::numeric < 200
FROM (VALUES ('hashed', 'ulid'), ('hashed', 'uuid'), ('hashed', 'text'), ('flakes', 'bigint')) v (name, type),
	format('SELECT count(*) FROM %s WHERE id = ANY (%L::%s[]) OR id IS NULL', name,
		ARRAY(SELECT CASE type WHEN 'bigint' THEN n::text ELSE id::uuid::text END FROM t WHERE n % 50 = 0), type) query;

-- The others are 4900, and cost what they do with ids.  Version 14 hashes neither list.
SELECT outcome(format(query, ids, 'text')),
	plan_of(format(query, ids, 'text'))->'Total Cost' = plan_of(format(query, ids, 'ulid'))->'Total Cost'
FROM CAST('SELECT count(*) FROM hashed WHERE id <> ALL (%L::%s[])' AS text) query, (SELECT array_agg(id) FROM t WHERE n % 50 = 0) l (ids);

-- Only a test for equality can be hashed.  The list has every 50th of the 5000 ids, the last included.
SELECT test, outcome(format('SELECT count(*) FROM hashed WHERE id %s (%L::uuid[])', test, ids))
FROM unnest(ARRAY['< ANY', '<= ALL', '>= ALL', '<> ANY', '= ALL']) test,
	(SELECT array_agg(id::uuid) FROM t WHERE n % 50 = 0) l (ids);

-- A string is stored as an id, and a bad one is an error.  A function needs a cast.
INSERT INTO t (id) VALUES (text '01arz3ndektsv4rrffq69g5fav'), (varchar '01563e3a-b5d3-d676-4c61-efb99302bd5b') RETURNING id;
SELECT left(outcome($$gen_ulid() = text 'order 17'$$), 5);
SELECT left(outcome($$ulid_timestamp(text '01ARZ3NDEKTSV4RRFFQ69G5FAV')$$), 5);

-- A foreign key from text is refused.
\set VERBOSITY terse
CREATE TABLE parent (id ulid PRIMARY KEY);
CREATE TABLE child (parent text REFERENCES parent);
ROLLBACK;
