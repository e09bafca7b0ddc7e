-- All that an index on a time column serves.  This follows beside_twin.sql.

-- Filters.
SELECT beside_twin(
	'SELECT n FROM t WHERE c = $1 ORDER BY n',
	'SELECT n FROM t WHERE c >= $1 AND c < $1 + interval ''5 hours'' ORDER BY n',
	'SELECT n FROM t WHERE c > date ''2026-01-21'' ORDER BY n',
	'SELECT count(*) FROM t WHERE c >= ''2026-01-15''',
	'SELECT n FROM t WHERE tenant = 3 AND c BETWEEN ''2026-01-05'' AND ''2026-01-07'' ORDER BY n',
	'SELECT n FROM t WHERE c < ''2026-01-01 03:00'' OR c BETWEEN ''2026-01-09'' AND ''2026-01-09 03:00'' ORDER BY n',
	'SELECT n FROM t WHERE c IN (''2026-01-03'', ''2026-01-12 10:00'', NULL) ORDER BY n',
	'SELECT n FROM t WHERE c IN ($1, ''2026-01-03'') ORDER BY n',
	'SELECT count(n) FROM t WHERE c IS NULL');

-- Reports that read an index alone.
SELECT beside_twin(
	'SELECT c::date, count(*) FROM t WHERE tenant = 7 AND c >= $1 GROUP BY 1 ORDER BY 1',
	'SELECT tenant, max(c) FROM t WHERE tenant < 5 GROUP BY 1 ORDER BY 1',
	'SELECT count(*) FROM t WHERE tenant = 7 AND c::date = ''2026-01-10''',
	'SELECT count(DISTINCT c::date) FROM t',
	'SELECT k, count(*) FROM moments JOIN t ON tenant = k AND c > at GROUP BY 1 ORDER BY 1');

-- Order.
SELECT beside_twin(
	'SELECT c FROM t ORDER BY c DESC LIMIT 20',
	'SELECT n FROM t ORDER BY c, id LIMIT 20',
	'SELECT n FROM t ORDER BY c DESC, n LIMIT 20',
	'SELECT n FROM t ORDER BY c, id DESC LIMIT 20',
	'SELECT c FROM t ORDER BY c FETCH FIRST 5 ROWS WITH TIES',
	'SELECT n FROM t WHERE tenant = 3 ORDER BY c DESC LIMIT 20',
	'SELECT n FROM t WHERE c < $1 ORDER BY c DESC, n LIMIT 20',
	'SELECT tenant, c FROM t ORDER BY tenant DESC, c DESC LIMIT 20',
	'SELECT DISTINCT ON (c) n FROM t ORDER BY c DESC, n LIMIT 20',
	'SELECT c, count(*) FROM t GROUP BY c ORDER BY c LIMIT 20',
	'SELECT rank() OVER (ORDER BY c) FROM t LIMIT 20',
	'SELECT min(c), max(c) FROM t',
	'SELECT max(c) FROM t WHERE tenant = 3',
	'SELECT (SELECT n FROM t WHERE tenant = k ORDER BY c DESC LIMIT 1) FROM moments',
	'SELECT n FROM t JOIN generate_series(1, 19) k ON k <> tenant WHERE k = 1 ORDER BY c DESC, n LIMIT 20',
	'SELECT c FROM (SELECT c FROM t UNION ALL SELECT c FROM p) u ORDER BY c DESC LIMIT 20');

-- Cursors, also with a time and an id that do not belong together.  A cursor is always tested again.
SELECT beside_twin(
	'SELECT n FROM t WHERE (c, id) < ($1, $2) ORDER BY c DESC, id DESC LIMIT 20',
	'SELECT n FROM t WHERE ($1, $2) <= (c, id) ORDER BY c, id LIMIT 20',
	'SELECT n FROM t WHERE (c, id) < ($1::timestamptz - interval ''1 day'', $2) ORDER BY c DESC, id DESC LIMIT 20',
	'SELECT n FROM t WHERE (c, id) < ($1::timestamptz + interval ''1 day'', $2) ORDER BY c DESC, id DESC LIMIT 20',
	'SELECT n FROM t WHERE (tenant, c, id) > (13, $1, $2) ORDER BY tenant, c, id LIMIT 5',
	'SELECT n FROM t WHERE (13, $1) >= (tenant, c) ORDER BY tenant DESC, c DESC LIMIT 5');

-- Joins.
SELECT beside_twin(
	'SELECT sum(n) FROM moments JOIN t ON c = at',
	'SELECT sum(n) FROM moments LEFT JOIN t ON c = at',
	'SELECT sum(n) FROM moments JOIN t ON c >= at AND c < at + interval ''1 hour'' WHERE k = 2',
	'SELECT sum(b.n) FROM t a JOIN t b ON a.c < b.c WHERE a.c = ''2026-01-21 19:00''',
	'SELECT sum(n) FROM moments JOIN t ON c = at WHERE at = $1::timestamptz + interval ''1 day''');

-- Partitions are read in order, and pruned.
SELECT beside_twin(
	'SELECT c FROM p ORDER BY c DESC LIMIT 20',
	'SELECT n FROM p ORDER BY c, id LIMIT 20',
	'SELECT n FROM p ORDER BY c DESC, n LIMIT 20',
	'SELECT min(c), max(c) FROM p',
	'SELECT rank() OVER (ORDER BY c) FROM p LIMIT 20',
	'SELECT n FROM p WHERE c >= $1 AND c < $1 + interval ''5 hours'' ORDER BY n',
	'SELECT sum(n) FROM moments JOIN p ON c = at WHERE k = 2');
