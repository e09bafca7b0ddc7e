-- What each framework's database starts with.  The extension is not there yet.

CREATE SCHEMA probe;

-- Fills a table with the ids of fixture.json among 20,000 others.  "id" is in the
-- middle, with "next" straight after it.  "before" is the last id of the
-- millisecond before "since", and only "recent" are later.
\set fixture `cat test/frameworks/fixture.json`
CREATE FUNCTION probe.seed(orders regclass, fixture jsonb DEFAULT :'fixture')
RETURNS void LANGUAGE plpgsql AS $$
BEGIN
	EXECUTE format($insert$
		INSERT INTO %s (id)
		SELECT gen_ulid(timestamptz '2016-07-30 00:00+00' + n * interval '1 hour')
		FROM generate_series(-10000, 9999) n
		UNION ALL SELECT jsonb_array_elements_text($1)::ulid $insert$, orders)
	USING (fixture->'next') || (fixture->'recent') || (fixture->'id') || (fixture->'before');
	EXECUTE format('ANALYZE %s', orders);
END $$;

SET search_path = probe;
\ir ../data/rows_read.sql
RESET search_path;

-- The uuid twin, which takes only its generator from the extension.
CREATE FUNCTION probe.create_twins() RETURNS void LANGUAGE plpgsql AS $$
BEGIN
	CREATE TABLE twins (id uuid PRIMARY KEY DEFAULT gen_ulid_v7());
END $$;
