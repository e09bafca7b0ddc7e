-- From version 18 on, a key can be unique over time.
\pset format unaligned
\pset tuples_only on
SET TimeZone = 'UTC';

CALL run_both($$
	CREATE TEMP TABLE $type_prices (id $type, valid int4range, PRIMARY KEY (id, valid WITHOUT OVERLAPS));
	CREATE TEMP TABLE $type_sales (id $type, valid int4range, FOREIGN KEY (id, PERIOD valid) REFERENCES $type_prices);
	INSERT INTO $type_prices VALUES ($type_lower_bound('2026-01-01'), '[1, 5)'), ($type_lower_bound('2026-01-01'), '[5, 9)'),
		($type_upper_bound('2026-01-01'), '[1, 3)')$$);

CREATE FUNCTION pg_temp.state_of(statement text) RETURNS text LANGUAGE plpgsql AS $$
BEGIN
	EXECUTE statement;
	RETURN 'done';
EXCEPTION WHEN integrity_constraint_violation THEN
	RETURN SQLSTATE;
END $$;

SELECT s || ': ' || string_agg(pg_temp.state_of(sql), ', ')
FROM unnest(ARRAY[
	$$INSERT INTO $type_prices VALUES ($type_lower_bound('2026-01-01'), '[4, 6)')$$,
	$$INSERT INTO $type_sales VALUES ($type_upper_bound('2026-01-01'), '[2, 7)')$$,
	$$INSERT INTO $type_sales VALUES ($type_lower_bound('2026-01-01'), '[2, 7)')$$]) WITH ORDINALITY l (s, i), for_both(s)
GROUP BY i, s ORDER BY i;
SELECT pg_temp.state_of(sql) FROM for_both($$DELETE FROM $type_prices WHERE valid = '[5, 9)'$$);
