-- The implicit cast from text makes "text op uuid" and "text op time" legal.
-- Where the user had made them legal already, ours now compete with theirs.
-- The manual's page on installing has the same query.

DO $$
DECLARE
	path pg_catalog.text := pg_catalog.current_setting('search_path');
	rivals pg_catalog.text;
BEGIN
	-- Nothing in the extension's schema may stand in for what the query uses.
	PERFORM pg_catalog.set_config('search_path', 'pg_catalog, pg_temp', true);

	WITH pairs AS (
		SELECT s, t
		FROM unnest('{text, varchar, bpchar}'::regtype[]) s,
			unnest('{uuid, timestamptz, timestamp, date}'::regtype[]) t
	)
	SELECT string_agg(rival, '; ' ORDER BY rival) INTO rivals FROM (
		SELECT pg_describe_object(c.tableoid, c.oid, 0)
		FROM pg_cast c JOIN pairs ON (castsource, casttarget) IN ((s, t), (t, s))
		WHERE castcontext = 'i'
		UNION ALL
		SELECT pg_describe_object(o.tableoid, o.oid, 0)
		FROM pg_operator o JOIN pairs ON (oprleft, oprright) = (s, t)
		WHERE oprname IN ('=', '<>', '<', '<=', '>', '>=')
			AND NOT (s = 'text'::regtype AND t IN ('uuid', 'timestamptz'))
	) r (rival);

	IF rivals IS NOT NULL THEN
		RAISE WARNING 'extension "ulid" may change how text is compared with a uuid or a time'
			USING DETAIL = format('This database has: %s.', rivals),
				HINT = 'Cast one side explicitly in the queries that rely on these.';
	END IF;
	PERFORM set_config('search_path', path, true);
END $$;
