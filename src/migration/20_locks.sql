
-- Taking the locks without deadlocking a client.

-- The commands that lock the key's views, and the other tables whose foreign keys
-- take part in detaching a partition.  What the user has no right to lock is left out.
CREATE OR REPLACE FUNCTION pg_temp.neighbour_locks(key_table regclass, key_column name, also text[])
RETURNS SETOF text LANGUAGE sql AS $$
	WITH RECURSIVE used (rel, num, is_view) AS (
		SELECT rel::oid, CASE WHEN NOT replaced THEN num END, false
		FROM pg_temp.key_columns(key_table, key_column, also)
		UNION
		SELECT ev_class, NULL, true FROM used
			JOIN pg_depend ON (refclassid, refobjid) = ('pg_class'::regclass, rel)
			JOIN pg_rewrite r ON (r.tableoid, r.oid) = (classid, objid)
		WHERE (num IS NULL OR refobjsubid = num) AND rulename = '_RETURN'
	)
	-- LOCK would also take every table that a view reads.  This changes nothing.
	(SELECT format('ALTER TABLE %s OWNER TO %s', oid::regclass, relowner::regrole) FROM pg_class
	WHERE oid IN (SELECT rel FROM used WHERE is_view) AND pg_has_role(relowner, 'USAGE')
	ORDER BY oid DESC)
	UNION ALL
	SELECT DISTINCT format('LOCK %s', other::regclass)
	FROM pg_temp.detached_partitions(key_table, key_column, also), pg_partition_ancestors(child),
		pg_constraint, unnest(ARRAY[conrelid, confrelid]) other
	WHERE contype = 'f' AND conparentid = 0 AND relid IN (conrelid, confrelid)
		AND other NOT IN (SELECT rel FROM used)
		AND has_table_privilege(other, 'UPDATE, DELETE, TRUNCATE')
$$;

-- Locks the tables and runs the neighbours' commands, or fails after lock_timeout
-- (10 seconds if that is not set).
--
-- Clients take these tables in either order, so waiting for one while holding another
-- can deadlock.  Each attempt therefore gives its locks back before a client that it
-- blocks has waited for deadlock_timeout, and the next tries another order.
CREATE OR REPLACE PROCEDURE pg_temp.take_locks(tables regclass[], neighbours text[] DEFAULT '{}')
LANGUAGE plpgsql AS $$
DECLARE
	users_timeout text := current_setting('lock_timeout');
	patience interval := coalesce(nullif(users_timeout::interval, '0'), '10 s');
	deadline timestamptz := clock_timestamp() + patience;
	longest interval := current_setting('deadlock_timeout')::interval / 2;
	attempt integer := 0;
	wait interval;
	attempt_ends timestamptz;
	forwards text[] := ARRAY(SELECT format('LOCK %s', rel) FROM unnest(tables) rel);
	backwards text[] := ARRAY(SELECT forwards[n] FROM generate_subscripts(forwards, 1, true) n);
	command text;
BEGIN
	LOOP
		attempt := attempt + 1;
		wait := least(attempt * interval '10 ms', longest);
		BEGIN
			-- This mode blocks no reader or writer, so it can wait for deadlock_timeout,
			-- after which PostgreSQL cancels an autovacuum that is in the way.
			CALL pg_temp.run_before(deadline, format('LOCK %s IN SHARE UPDATE EXCLUSIVE MODE',
				array_to_string(tables, ', ')));

			-- SHARE mode stops those who write the parent, but lets those who already
			-- hold a child check their foreign keys and finish.
			attempt_ends := least(deadline, clock_timestamp() + wait);
			FOREACH command IN ARRAY neighbours || CASE mod(attempt, 3)
				WHEN 1 THEN forwards
				WHEN 2 THEN (forwards[1] || ' IN SHARE MODE') || backwards
				ELSE backwards END
			LOOP
				CALL pg_temp.run_before(attempt_ends, command);
			END LOOP;
			EXIT;
		EXCEPTION WHEN lock_not_available THEN
			IF clock_timestamp() >= deadline THEN
				RAISE lock_not_available USING
					MESSAGE = format('could not lock %s within %s',
						array_to_string(tables, ', '), patience),
					DETAIL = 'Other transactions were using them, or their views.',
					HINT = 'Roll back and try again, or raise lock_timeout.';
			END IF;
		END;
		-- The clients that were kept waiting now catch up.
		PERFORM pg_sleep_for(wait);
	END LOOP;
	PERFORM set_config('lock_timeout', users_timeout, true);
END $$;

-- Runs a command that may wait for a lock until this time.  It changes lock_timeout.
CREATE OR REPLACE PROCEDURE pg_temp.run_before(deadline timestamptz, command text)
LANGUAGE plpgsql AS $$
BEGIN
	PERFORM set_config('lock_timeout',
		greatest(1, ceil(extract(epoch FROM deadline - clock_timestamp()) * 1000))::text, true);
	EXECUTE command;
END $$;

-- Locks all that converting this key needs.
CREATE OR REPLACE PROCEDURE pg_temp.lock_key(
	key_table regclass, key_column name, also text[] DEFAULT NULL
) LANGUAGE plpgsql AS $$
DECLARE
	tables regclass[] := ARRAY(SELECT pg_temp.key_roots(key_table, key_column, also));
	neighbours text[] := ARRAY(SELECT pg_temp.neighbour_locks(key_table, key_column, also));
BEGIN
	CALL pg_temp.take_locks(tables, neighbours);
END $$;
