-- What each framework's database starts with.  The extension is not there yet.

CREATE SCHEMA probe;

-- Whether a table has the generated created_at, and the CHECK without which the
-- planner does not serve it.  PostgreSQL prints IS NOT DISTINCT FROM in this way,
-- and the cast is there on a uuid key.
CREATE FUNCTION probe.is_tied(orders regclass) RETURNS boolean LANGUAGE sql AS $$
	SELECT EXISTS (SELECT FROM pg_attribute
		WHERE attrelid = orders AND attname = 'created_at' AND attgenerated = 's'
			AND atttypid = 'timestamptz'::regtype)
	AND EXISTS (SELECT FROM pg_constraint
		WHERE conrelid = orders AND pg_get_constraintdef(oid, true) IN (
			'CHECK (NOT created_at IS DISTINCT FROM ulid_timestamp(id))',
			'CHECK (NOT created_at IS DISTINCT FROM ulid_timestamp(id::ulid))')) $$;

-- Fills a table with the ids of fixture.json among 20,000 others.
--
-- "id" is in the middle of the table; "uuid" is the same value, and "time" is its
-- time.  The ids of "next" follow it within that millisecond, and only these three
-- lie in "window".  "since" is late in the millisecond that the first of "recent"
-- begins, and "before" is the last id before that one.  "backdated" is the start
-- of that millisecond.
\set fixture `cat test/frameworks/fixture.json`
CREATE FUNCTION probe.seed(orders regclass, fixture jsonb DEFAULT :'fixture')
RETURNS void LANGUAGE plpgsql AS $$
BEGIN
	ASSERT (SELECT count(*) FROM pg_index WHERE indrelid = orders) = 1,
		'the primary key must be the only index';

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
