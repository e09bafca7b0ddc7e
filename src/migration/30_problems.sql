
-- The list of reasons to refuse a conversion.  Each routine that is named find_... in the next
-- files adds to it, and refuse_problems() turns it into one error.

-- "name" says where the problem is, in the form that "accept" takes.
CREATE TEMP TABLE IF NOT EXISTS ulid_problems (kind text, name text, detail text)
ON COMMIT DELETE ROWS;

-- A name without the differences that mean nothing in SQL: quotes, spaces, the case of unquoted
-- words, and the current schema.
CREATE OR REPLACE FUNCTION pg_temp.plain_name(name text) RETURNS text STABLE LANGUAGE sql AS $$
	SELECT replace(string_agg(coalesce(m[1], lower(m[2])), ' '), concat(current_schema, ' . '), '')
	FROM regexp_matches(name, '"([^"]*)"|([^"\s.,()]+|\S)', 'g') m
$$;

-- Raises one error with every problem that is not accepted, and a hint for each kind.  "times"
-- and "spelling" describe the ids rather than a place, so a caller accepts them by those words.
CREATE OR REPLACE PROCEDURE pg_temp.refuse_problems(accept text[]) LANGUAGE plpgsql AS $$
DECLARE
	accepted text[] := ARRAY(SELECT pg_temp.plain_name(unnest(accept)));
	lines text;
	hints text;
	unused text;
BEGIN
	SELECT string_agg(DISTINCT concat_ws(' ', p.kind || ':', p.name, p.detail), E'\n'),
		string_agg(DISTINCT p.kind || ': ' || k.hint, E'\n')
	INTO lines, hints
	FROM pg_temp.ulid_problems p JOIN (VALUES
		('stops', NULL, 'Drop these first.  Call protect_schema() before dropping any that must come '
			'back, and create those again after convert_key().'),
		('definition', NULL, 'Drop these first, and afterwards create any that the new type needs.'),
		('partition', NULL, 'Correct the bounds, or copy the rows to a new table of the new type.'),
		('invalid', NULL, 'Correct or delete those values.  A conversion function must not return '
			'NULL, and a number needs 14 digits to become a ulid_flake.'),
		('repeated', NULL, 'Merge the rows that would get the same id.'),
		('times', 'word', 'Queries by time would be wrong for those ids.  Correct them, keep the '
			'old type, or add ''times'' to accept.'),
		('spelling', 'word', 'Make sure that nothing outside the database compares those ids as '
			'text, and add ''spelling'' to accept.'),
		('links', 'name', E'The ids there would no longer match.  If a column holds nothing else, '
			'add it to also.\nOtherwise rewrite them with update_without_triggers() after '
			'convert_key(), in the same transaction,\nand add the column to accept.'),
		('joins', 'name', 'If a column holds nothing else, add it to also.  Otherwise make queries '
			'compare it with id::text, and add it to accept.'),
		('review', 'name', 'Make each work with the new ids, and add its name to accept.'),
		('unsearched', 'name', 'Use a role that can read every row, or look for the ids yourself '
			'and add the name to accept.')) k (kind, accepted_by, hint) USING (kind)
	WHERE (CASE k.accepted_by WHEN 'word' THEN p.kind WHEN 'name' THEN pg_temp.plain_name(p.name) END
		= ANY (accepted)) IS NOT TRUE;

	IF lines IS NOT NULL THEN
		-- An unused name is no error by itself, as one script may run on several databases.
		SELECT E'\nThese entries of accept match nothing: ' || string_agg(quote_literal(entry), ', ')
		INTO unused FROM unnest(accept) entry
		WHERE pg_temp.plain_name(entry) NOT IN (VALUES ('times'), ('spelling')
			UNION SELECT pg_temp.plain_name(p.name) FROM pg_temp.ulid_problems p);
		RAISE data_exception USING
			MESSAGE = 'the conversion is refused', DETAIL = lines, HINT = concat(hints, unused);
	END IF;
	DELETE FROM pg_temp.ulid_problems;
END $$;
