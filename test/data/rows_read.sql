-- Within a transaction, this grows by a few for a query that an index answers,
-- and by thousands for one that scans the table or filters an index.
CREATE FUNCTION rows_read() RETURNS integer LANGUAGE sql AS $$
	SELECT sum(pg_stat_get_xact_tuples_returned(oid))::integer
	FROM pg_class WHERE relnamespace = 'public'::regnamespace $$;
