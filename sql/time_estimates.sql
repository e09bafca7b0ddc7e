-- A condition on the key is estimated as the same condition on an indexed
-- timestamptz column beside it is: within 10%, or 3 rows.
\pset format unaligned
\pset tuples_only on
SET TimeZone = 'UTC';
SET DateStyle = 'ISO';

-- One transaction, so that now() stands still.
BEGIN;
SET max_parallel_workers_per_gather = 0;
SET plan_cache_mode = force_generic_plan;

-- ANALYZE reads up to 30,000 rows, and the same ones for each column.
CREATE TABLE even (at timestamptz, u ulid, f ulid_flake, n int, v uuid,
	g timestamptz GENERATED ALWAYS AS (ulid_timestamp(u)) STORED
	CHECK (g IS NOT DISTINCT FROM ulid_timestamp(u)));
CREATE TABLE uneven (LIKE even INCLUDING GENERATED INCLUDING CONSTRAINTS);
CREATE TABLE nulls (LIKE even INCLUDING GENERATED INCLUDING CONSTRAINTS);
CREATE TABLE repeats (LIKE even INCLUDING GENERATED INCLUDING CONSTRAINTS);
CREATE TABLE grown (LIKE even INCLUDING GENERATED INCLUDING CONSTRAINTS);
CREATE TABLE unindexed (LIKE even INCLUDING GENERATED INCLUDING CONSTRAINTS);
CREATE TABLE unanalyzed (LIKE even INCLUDING GENERATED INCLUDING CONSTRAINTS);

CREATE PROCEDURE fill(name text, age text, rows int DEFAULT 20000) LANGUAGE plpgsql AS $$
BEGIN
	EXECUTE format($q$INSERT INTO %I SELECT at, gen_ulid(at), ulid_flake_from_parts(at, n), n, gen_ulid(at)
		FROM generate_series(1, %s) n, date_trunc('milliseconds', now() - (%s) * interval '1 s') at$q$,
		name, rows, age);
END $$;
CALL fill('even', 'n * 60');
CALL fill('uneven', '(n / 20000.0) ^ 4 * 1200000 + n');
CALL fill('nulls', 'CASE WHEN n % 4 > 0 THEN n * 60 END');
CALL fill('repeats', 'n * 60', 10000);
INSERT INTO repeats SELECT at, u, f, n, v FROM repeats, generate_series(1, 500) WHERE n % 1000 = 0;
CALL fill('grown', 'n * 60 + 86400');
CALL fill('unindexed', 'n * 60');
CALL fill('unanalyzed', 'n * 60');
ANALYZE even, uneven, nulls, repeats, grown, unindexed;
CALL fill('grown', 'n * 60', 1440);

\set ECHO none
SELECT format('CREATE INDEX ON %I (%I)', t, c)
FROM unnest('{even, uneven, nulls, repeats, grown}'::text[]) t, unnest('{at, u, f, v}'::text[]) c \gexec
\set ECHO all

-- $at stands for the twin, and for each way to name the key's time.
CREATE TABLE spellings (spelling text);
INSERT INTO spellings VALUES ('u'), ('f'), ('ulid_timestamp(u)'), ('u::timestamptz'),
	('ulid_flake_timestamp(f)'), ('f::timestamptz'), ('v::ulid'), ('ulid_timestamp(v::ulid)'), ('g');

CREATE FUNCTION estimate(query text) RETURNS numeric LANGUAGE plpgsql AS $$
DECLARE
	plan jsonb;
BEGIN
	EXECUTE 'PREPARE estimated (timestamptz) AS ' || query;
	plan := plan_of('EXECUTE estimated(NULL)');
	DEALLOCATE estimated;
	RETURN plan->>'Plan Rows';
END $$;

CREATE FUNCTION is_near(ours numeric, twin numeric) RETURNS boolean
	LANGUAGE sql AS 'SELECT abs(ours - twin) <= greatest(3, twin / 10)';

-- For each condition: the estimates compared, and those that are off.
CREATE FUNCTION compare(tables text[], VARIADIC conditions text[]) RETURNS SETOF text LANGUAGE sql AS $$
	SELECT c || ': ' || count(*) || coalesce(' BUT ' || string_agg(format('%s %s: %s for %s', t, spelling, ours, twin), ', ')
		FILTER (WHERE NOT is_near(ours, twin)), '')
	FROM unnest(conditions) WITH ORDINALITY l (c, i), unnest(tables) t, spellings,
		format('SELECT FROM %s WHERE %s', t, replace(replace(c, '$ms', 'date_trunc(''milliseconds'', now())'),
			'$then', quote_literal(now()) || '::timestamptz')) query,
		estimate(replace(query, '$at', 'at')) twin, LATERAL (SELECT estimate(replace(query, '$at', spelling))
			WHERE spelling ~ 'time|g' OR c !~ '\$at (=|IN)|[<>]=? \$at' OFFSET 0) e (ours)
	GROUP BY i, c ORDER BY i $$;

SELECT compare('{even, uneven, nulls, repeats, grown, unindexed, unanalyzed}',
	$$$at >= now() - interval '5 min'$$,
	$$$at > now() - interval '1 hour'$$,
	$$$at >= $then - interval '3 days'$$,
	$$$at < now() - interval '333 hours'$$,
	$$$at <= now() - interval '1 year'$$,
	$$$at > now() + interval '1 day'$$,
	$$$at < timestamptz 'infinity'$$,
	$$$at >= timestamptz '200000-01-01'$$,
	$$$at >= current_date - 2$$,
	$$localtimestamp - interval '2 days' > $at$$,
	$$$at BETWEEN now() - interval '50 hours' AND now() - interval '49 hours'$$,
	$$$at >= current_date - 5 AND n > 0 AND $at < current_date - 4$$,
	$$$at < now() - interval '1 day' AND $at > now() - interval '9 days' AND $at > now() - interval '26 hours'$$,
	$$$at > now() - interval '1 day' AND $at < now() - interval '2 days'$$,
	$$NOT $at BETWEEN now() - interval '9 days' AND now() - interval '1 day'$$,
	$$$at BETWEEN current_date - 9 AND current_date - 8 OR $at BETWEEN current_date - 3 AND current_date - 2$$,
	$$$at >= (SELECT now())$$,
	$$$at >= $1$$,
	$$$at >= $1 AND $at < $1 + interval '1 day'$$,
	$$$at >= now() - interval '5 min' AND $at < $1$$);

-- Equality.
SELECT compare('{even, uneven, nulls, grown, unindexed}', $$$at = $ms - interval '100 hours'$$, $$$at = $1$$,
	$$$at IN ($1, $1 + interval '1 day')$$);

-- Partitions, a UNION ALL, and joins.
CREATE TABLE parted (LIKE even INCLUDING GENERATED INCLUDING CONSTRAINTS) PARTITION BY HASH (n);
CREATE TABLE parted_0 PARTITION OF parted FOR VALUES WITH (MODULUS 2, REMAINDER 0);
CREATE TABLE parted_1 PARTITION OF parted FOR VALUES WITH (MODULUS 2, REMAINDER 1);
INSERT INTO parted SELECT at, u, f, n, v FROM uneven;
CREATE VIEW united AS TABLE even UNION ALL TABLE uneven;
CREATE TABLE moments AS SELECT now() - k * interval '1 day' AS t, k FROM generate_series(1, 10) k;
ANALYZE parted, moments;
CREATE VIEW computed AS
	SELECT at, ulid_timestamp(u) AS g FROM even UNION ALL SELECT at, ulid_timestamp(v::ulid) FROM uneven;
SELECT is_near(estimate(format(query, 'g')), estimate(format(query, 'at')))
FROM unnest(ARRAY[$$SELECT FROM computed WHERE %1$s BETWEEN current_date - 5 AND current_date - 4$$,
	$$SELECT FROM computed, moments WHERE %1$s >= now() - interval '7 hours'$$]) query;
SELECT compare('{parted, united}', $$$at >= now() - interval '7 hours'$$,
	$$$at BETWEEN current_date - 5 AND current_date - 4$$);
SELECT compare('{"even, moments"}', $$$at >= t$$, $$$at >= t AND $at < t + interval '1 hour'$$,
	$$k = 1 AND $at BETWEEN current_date - 9 AND current_date - 8 OR k = 2 AND $at >= current_date - 2$$);

-- Plain bounds on the id, of its own type and of its peer's.
SELECT type, peer_or_type, is_near(
	estimate(format('SELECT FROM uneven WHERE %1$s >= %2$s_lower_bound(current_date - 5)::%3$s AND %1$s < %2$s_lower_bound(current_date - 4)::%3$s',
		c, type, peer_or_type)),
	estimate('SELECT FROM uneven WHERE at >= current_date - 5 AND at < current_date - 4'))
FROM (VALUES ('u', 'ulid', 'ulid'), ('u', 'ulid', 'uuid'), ('f', 'ulid_flake', 'ulid_flake'), ('f', 'ulid_flake', 'bigint'))
	t (c, type, peer_or_type);
SELECT estimate('SELECT FROM even WHERE f > -5'), estimate('SELECT FROM even WHERE -5 > f');

-- Within one millisecond's burst, against the rows' numbers.
CREATE TABLE burst AS SELECT n, gen_ulid_monotonic('2026-01-01') AS u, ulid_flake_from_parts('2026-01-01', n) AS f
FROM generate_series(1, 20000) n;
ANALYZE burst;
SELECT b.n - a.n + 1,
	estimate(format('SELECT FROM burst WHERE n BETWEEN %s AND %s', a.n, b.n)),
	estimate(format('SELECT FROM burst WHERE u BETWEEN %L AND %L::uuid', a.u, b.u::uuid)),
	estimate(format('SELECT FROM burst WHERE %s <= f AND f <= %L', a.f::bigint, b.f))
FROM burst a, burst b WHERE a.n = 7010 AND b.n IN (7059, 9000) ORDER BY 1;

-- Anyone may name the estimator for an operator of their own, on older servers.
CREATE OPERATOR <<< (LEFTARG = int, RIGHTARG = int, FUNCTION = int4lt, RESTRICT = ulid_range_sel);
SELECT estimate('SELECT FROM even WHERE n <<< 5');
ROLLBACK;
