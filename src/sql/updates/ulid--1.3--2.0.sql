-- From version 1.3 to 2.0.

\echo Use "ALTER EXTENSION ulid UPDATE TO '2.0'" to load this file. \quit

-- Like the install script, this runs as a superuser in a schema that may be
-- anyone's, so every reference is to an exact signature.

-- Looks at what the database has stored.  Three things cannot work without the
-- implicit cast from text, so they stop the update.  Stored expressions have no
-- SQL interface, so their text is searched.
DO $$
DECLARE
	path text := pg_catalog.current_setting('search_path');
	from_text oid := 'ulid_from_text(text)'::regprocedure;
	equals_ulid oid := 'pg_catalog.=(ulid, ulid)'::regoperator;
	equals_uuid oid := 'pg_catalog.=(ulid, uuid)'::regoperator;
	names text;
BEGIN
	-- Nothing in the extension's schema may stand in for what the queries use.
	PERFORM pg_catalog.set_config('search_path', 'pg_catalog, pg_temp', true);

	WITH expressions (catalog, object, tree) AS (
		SELECT tableoid, oid, concat(ev_action, ev_qual) FROM pg_rewrite
		UNION ALL SELECT tableoid, oid, conbin::text FROM pg_constraint
		UNION ALL SELECT tableoid, oid, adbin::text FROM pg_attrdef
		UNION ALL SELECT tableoid, oid, concat(polqual, polwithcheck) FROM pg_policy
		UNION ALL SELECT tableoid, oid, concat(prosqlbody, proargdefaults) FROM pg_proc
		UNION ALL SELECT tableoid, oid, tgqual::text FROM pg_trigger
		UNION ALL SELECT tableoid, oid, stxexprs::text FROM pg_statistic_ext
		UNION ALL SELECT tableoid, oid, typdefaultbin::text FROM pg_type
		UNION ALL SELECT 'pg_class'::regclass, indexrelid, concat(indexprs, indpred) FROM pg_index
		UNION ALL SELECT 'pg_class'::regclass, partrelid, partexprs::text FROM pg_partitioned_table
	)
	SELECT string_agg(DISTINCT format('%s %s.', pg_describe_object(catalog, object, 0), fault), E'\n')
	INTO names FROM (
		SELECT c.tableoid, c.oid, 'is a foreign key from text: change its column to ulid'
		FROM pg_constraint c, unnest(conkey, conpfeqop) k (number, equality), pg_attribute, pg_type t
		WHERE equality = equals_ulid AND (attrelid, attnum) = (conrelid, number)
			AND t.oid = atttypid AND typcategory = 'S' AND conparentid = 0
		UNION ALL
		SELECT catalog, object, 'has CASE text WHEN uuid: cast the text to ulid'
		FROM expressions
		WHERE tree COLLATE "C" ~ format(':opno %s [^{]*{FUNCEXPR :funcid %s [^{]*({RELABELTYPE :arg )?{CASETESTEXPR',
			equals_uuid, from_text)
		UNION ALL
		SELECT 'pg_class'::regclass, indexrelid,
			'compares an id with an array of text: cast the array to ulid[], there and in ON CONFLICT'
		FROM pg_index
		WHERE indisunique AND indpred ~ '{ARRAYCOERCEEXPR :arg {(?!CONST )'
			AND indpred ~ format(':elemexpr {FUNCEXPR :funcid %s [^{]*:funcformat 2 ', from_text)
	) faults (catalog, object, fault);
	IF names IS NOT NULL THEN
		RAISE dependent_objects_still_exist USING
			MESSAGE = 'cannot update extension "ulid" because objects need its implicit cast from text',
			DETAIL = names,
			HINT = 'Change these objects, and then update again.';
	END IF;

	SELECT string_agg(format('%s.%I', attrelid::regclass, attname), ', ' ORDER BY attrelid, attnum)
	INTO names
	FROM pg_attribute JOIN pg_attrdef ON (adrelid, adnum) = (attrelid, attnum)
		JOIN pg_class t ON t.oid = attrelid, pg_get_expr(adbin, adrelid) expression
	WHERE attgenerated = 's' AND attislocal AND relkind <> 'f'
		AND atttypid = 'timestamptz'::regtype AND atttypmod NOT BETWEEN 0 AND 2
		AND expression ~ '(ulid|ulid_flake|uuid_extract)_timestamp\(.*\)$|\)::timestamp(\([3-6]\))? with time zone$'
		AND NOT EXISTS (SELECT FROM pg_constraint WHERE conrelid = attrelid AND convalidated
			AND pg_get_expr(conbin, conrelid) = format('(NOT (%I IS DISTINCT FROM %s))', attname, expression));
	IF names IS NOT NULL THEN
		RAISE WARNING 'queries by some generated time columns will scan their tables' USING
			DETAIL = format('No valid CHECK ties these columns to their ids: %s.', names),
			HINT = 'The first upgrade step in the changelog adds one.';
	END IF;

	-- Its settings are in a table that may be anyone's, so they are not read.
	IF EXISTS (SELECT FROM pg_extension WHERE extname = 'pg_partman') THEN
		RAISE WARNING 'pg_partman can no longer use ulid_timestamp as a time decoder' USING
			HINT = 'If a partition set does, the changelog has its replacement.';
	END IF;

	PERFORM set_config('search_path', path, true);
END $$;

-- Only the planner of 1.0 called these.

DROP FUNCTION
	ulid_range_first(timestamptz, boolean, boolean),
	ulid_range_last(timestamptz, boolean, boolean),
	ulid_flake_range_first(timestamptz, boolean, boolean),
	ulid_flake_range_last(timestamptz, boolean, boolean);

-- The families lack their options function if the extension began before 1.2,
-- and what PostgreSQL 18 added if it came there through pg_upgrade.
DO $$
DECLARE
	additions text[] := ARRAY[
		'ulid_ops USING btree ADD FUNCTION 5 (ulid, ulid) ulid_btree_options(internal)',
		'ulid_flake_ops USING btree ADD FUNCTION 5 (ulid_flake, ulid_flake) ulid_btree_options(internal)'];
	additions_in_18 text[] := ARRAY[
		'ulid_ops USING btree ADD FUNCTION 6 (ulid, ulid) uuid_skipsupport(internal)',
		'ulid_flake_ops USING btree ADD FUNCTION 6 (ulid_flake, ulid_flake) btint8skipsupport(internal)',
		'ulid_ops USING gist ADD FUNCTION 12 ("any", "any") gist_translate_cmptype_common(integer)',
		'ulid_flake_ops USING gist ADD FUNCTION 12 ("any", "any") gist_translate_cmptype_common(integer)'];
	addition text;
BEGIN
	IF pg_catalog.current_setting('server_version_num')::integer >= 180000 THEN
		additions := pg_catalog.array_cat(additions, additions_in_18);
	END IF;
	FOREACH addition IN ARRAY additions LOOP
		BEGIN
			EXECUTE pg_catalog.concat('ALTER OPERATOR FAMILY ', addition);
		EXCEPTION WHEN duplicate_object THEN
			NULL;
		END;
	END LOOP;
END $$;

-- The private inequalities had the names of core's operators for text, and could
-- take their place.  An operator cannot be renamed, so each is made again.

ALTER OPERATOR FAMILY ulid_ops USING btree DROP
	OPERATOR 1 (uuid, ulid), OPERATOR 2 (uuid, ulid),
	OPERATOR 4 (uuid, ulid), OPERATOR 5 (uuid, ulid),
	OPERATOR 1 (uuid, uuid), OPERATOR 2 (uuid, uuid),
	OPERATOR 4 (uuid, uuid), OPERATOR 5 (uuid, uuid);
DROP OPERATOR
	pg_catalog.~<~ (uuid, ulid), pg_catalog.~<=~ (uuid, ulid),
	pg_catalog.~>=~ (uuid, ulid), pg_catalog.~>~ (uuid, ulid),
	pg_catalog.~<~ (uuid, uuid), pg_catalog.~<=~ (uuid, uuid),
	pg_catalog.~>=~ (uuid, uuid), pg_catalog.~>~ (uuid, uuid);

CREATE OPERATOR pg_catalog.~~<~~ (
	LEFTARG = uuid, RIGHTARG = ulid, FUNCTION = uuid_ulid_lt,
	COMMUTATOR = OPERATOR(pg_catalog.>),
	NEGATOR = OPERATOR(pg_catalog.~~>=~~),
	RESTRICT = ulid_range_sel, JOIN = scalarltjoinsel
);
COMMENT ON OPERATOR pg_catalog.~~<~~ (uuid, ulid) IS
	'compare the bits: <';
COMMENT ON FUNCTION uuid_ulid_lt(uuid, ulid) IS
	'implementation of ~~<~~ operator';

CREATE OPERATOR pg_catalog.~~<=~~ (
	LEFTARG = uuid, RIGHTARG = ulid, FUNCTION = uuid_ulid_le,
	COMMUTATOR = OPERATOR(pg_catalog.>=),
	NEGATOR = OPERATOR(pg_catalog.~~>~~),
	RESTRICT = ulid_range_sel, JOIN = scalarlejoinsel
);
COMMENT ON OPERATOR pg_catalog.~~<=~~ (uuid, ulid) IS
	'compare the bits: <=';
COMMENT ON FUNCTION uuid_ulid_le(uuid, ulid) IS
	'implementation of ~~<=~~ operator';

CREATE OPERATOR pg_catalog.~~>~~ (
	LEFTARG = uuid, RIGHTARG = ulid, FUNCTION = uuid_ulid_gt,
	COMMUTATOR = OPERATOR(pg_catalog.<),
	NEGATOR = OPERATOR(pg_catalog.~~<=~~),
	RESTRICT = ulid_range_sel, JOIN = scalargtjoinsel
);
COMMENT ON OPERATOR pg_catalog.~~>~~ (uuid, ulid) IS
	'compare the bits: >';
COMMENT ON FUNCTION uuid_ulid_gt(uuid, ulid) IS
	'implementation of ~~>~~ operator';

CREATE OPERATOR pg_catalog.~~>=~~ (
	LEFTARG = uuid, RIGHTARG = ulid, FUNCTION = uuid_ulid_ge,
	COMMUTATOR = OPERATOR(pg_catalog.<=),
	NEGATOR = OPERATOR(pg_catalog.~~<~~),
	RESTRICT = ulid_range_sel, JOIN = scalargejoinsel
);
COMMENT ON OPERATOR pg_catalog.~~>=~~ (uuid, ulid) IS
	'compare the bits: >=';
COMMENT ON FUNCTION uuid_ulid_ge(uuid, ulid) IS
	'implementation of ~~>=~~ operator';

CREATE OPERATOR pg_catalog.~~<~~ (
	LEFTARG = uuid, RIGHTARG = uuid, FUNCTION = ulid_peer_lt,
	COMMUTATOR = OPERATOR(pg_catalog.~~>~~),
	NEGATOR = OPERATOR(pg_catalog.~~>=~~),
	RESTRICT = scalarltsel, JOIN = scalarltjoinsel
);
COMMENT ON OPERATOR pg_catalog.~~<~~ (uuid, uuid) IS
	'compare the bits: <';
COMMENT ON FUNCTION ulid_peer_lt(uuid, uuid) IS
	'implementation of ~~<~~ operator';

CREATE OPERATOR pg_catalog.~~<=~~ (
	LEFTARG = uuid, RIGHTARG = uuid, FUNCTION = ulid_peer_le,
	COMMUTATOR = OPERATOR(pg_catalog.~~>=~~),
	NEGATOR = OPERATOR(pg_catalog.~~>~~),
	RESTRICT = scalarlesel, JOIN = scalarlejoinsel
);
COMMENT ON OPERATOR pg_catalog.~~<=~~ (uuid, uuid) IS
	'compare the bits: <=';
COMMENT ON FUNCTION ulid_peer_le(uuid, uuid) IS
	'implementation of ~~<=~~ operator';

CREATE OPERATOR pg_catalog.~~>~~ (
	LEFTARG = uuid, RIGHTARG = uuid, FUNCTION = ulid_peer_gt,
	COMMUTATOR = OPERATOR(pg_catalog.~~<~~),
	NEGATOR = OPERATOR(pg_catalog.~~<=~~),
	RESTRICT = scalargtsel, JOIN = scalargtjoinsel
);
COMMENT ON OPERATOR pg_catalog.~~>~~ (uuid, uuid) IS
	'compare the bits: >';
COMMENT ON FUNCTION ulid_peer_gt(uuid, uuid) IS
	'implementation of ~~>~~ operator';

CREATE OPERATOR pg_catalog.~~>=~~ (
	LEFTARG = uuid, RIGHTARG = uuid, FUNCTION = ulid_peer_ge,
	COMMUTATOR = OPERATOR(pg_catalog.~~<=~~),
	NEGATOR = OPERATOR(pg_catalog.~~<~~),
	RESTRICT = scalargesel, JOIN = scalargejoinsel
);
COMMENT ON OPERATOR pg_catalog.~~>=~~ (uuid, uuid) IS
	'compare the bits: >=';
COMMENT ON FUNCTION ulid_peer_ge(uuid, uuid) IS
	'implementation of ~~>=~~ operator';

ALTER OPERATOR FAMILY ulid_ops USING btree ADD
	OPERATOR 1 ~~<~~ (uuid, ulid),
	OPERATOR 2 ~~<=~~ (uuid, ulid),
	OPERATOR 4 ~~>=~~ (uuid, ulid),
	OPERATOR 5 ~~>~~ (uuid, ulid),
	OPERATOR 1 ~~<~~ (uuid, uuid),
	OPERATOR 2 ~~<=~~ (uuid, uuid),
	OPERATOR 4 ~~>=~~ (uuid, uuid),
	OPERATOR 5 ~~>~~ (uuid, uuid);

ALTER OPERATOR FAMILY ulid_flake_ops USING btree DROP
	OPERATOR 1 (bigint, bigint), OPERATOR 2 (bigint, bigint),
	OPERATOR 4 (bigint, bigint), OPERATOR 5 (bigint, bigint);
DROP OPERATOR
	pg_catalog.~<~ (bigint, bigint), pg_catalog.~<=~ (bigint, bigint),
	pg_catalog.~>=~ (bigint, bigint), pg_catalog.~>~ (bigint, bigint);

CREATE OPERATOR pg_catalog.~~<~~ (
	LEFTARG = bigint, RIGHTARG = bigint, FUNCTION = ulid_flake_peer_lt,
	COMMUTATOR = OPERATOR(pg_catalog.~~>~~),
	NEGATOR = OPERATOR(pg_catalog.~~>=~~),
	RESTRICT = scalarltsel, JOIN = scalarltjoinsel
);
COMMENT ON OPERATOR pg_catalog.~~<~~ (bigint, bigint) IS
	'compare the bits: <';
COMMENT ON FUNCTION ulid_flake_peer_lt(bigint, bigint) IS
	'implementation of ~~<~~ operator';

CREATE OPERATOR pg_catalog.~~<=~~ (
	LEFTARG = bigint, RIGHTARG = bigint, FUNCTION = ulid_flake_peer_le,
	COMMUTATOR = OPERATOR(pg_catalog.~~>=~~),
	NEGATOR = OPERATOR(pg_catalog.~~>~~),
	RESTRICT = scalarlesel, JOIN = scalarlejoinsel
);
COMMENT ON OPERATOR pg_catalog.~~<=~~ (bigint, bigint) IS
	'compare the bits: <=';
COMMENT ON FUNCTION ulid_flake_peer_le(bigint, bigint) IS
	'implementation of ~~<=~~ operator';

CREATE OPERATOR pg_catalog.~~>~~ (
	LEFTARG = bigint, RIGHTARG = bigint, FUNCTION = ulid_flake_peer_gt,
	COMMUTATOR = OPERATOR(pg_catalog.~~<~~),
	NEGATOR = OPERATOR(pg_catalog.~~<=~~),
	RESTRICT = scalargtsel, JOIN = scalargtjoinsel
);
COMMENT ON OPERATOR pg_catalog.~~>~~ (bigint, bigint) IS
	'compare the bits: >';
COMMENT ON FUNCTION ulid_flake_peer_gt(bigint, bigint) IS
	'implementation of ~~>~~ operator';

CREATE OPERATOR pg_catalog.~~>=~~ (
	LEFTARG = bigint, RIGHTARG = bigint, FUNCTION = ulid_flake_peer_ge,
	COMMUTATOR = OPERATOR(pg_catalog.~~<=~~),
	NEGATOR = OPERATOR(pg_catalog.~~<~~),
	RESTRICT = scalargesel, JOIN = scalargejoinsel
);
COMMENT ON OPERATOR pg_catalog.~~>=~~ (bigint, bigint) IS
	'compare the bits: >=';
COMMENT ON FUNCTION ulid_flake_peer_ge(bigint, bigint) IS
	'implementation of ~~>=~~ operator';

ALTER OPERATOR FAMILY ulid_flake_ops USING btree ADD
	OPERATOR 1 ~~<~~ (bigint, bigint),
	OPERATOR 2 ~~<=~~ (bigint, bigint),
	OPERATOR 4 ~~>=~~ (bigint, bigint),
	OPERATOR 5 ~~>~~ (bigint, bigint);

-- Text becomes a ulid only on assignment.

DROP CAST (text AS ulid);
CREATE CAST (text AS ulid) WITH FUNCTION ulid_from_text(text) AS ASSIGNMENT;
COMMENT ON CAST (text AS ulid) IS 'read as ulid';

DROP CAST (varchar AS ulid);
CREATE CAST (varchar AS ulid) WITH FUNCTION ulid_from_text(text) AS ASSIGNMENT;
COMMENT ON CAST (varchar AS ulid) IS 'read as ulid';

-- The type ulid_string, which is what a string becomes when it is compared with
-- an id.  Drivers send ids as text or varchar, and users never write this name.
--
-- It has the same 16 bytes as ulid.  Strings are cast to it implicitly, but its
-- only public operators have a ulid on the other side, and casts do not chain.
-- So a query that has no id in it never comes here.  Being a preferred string
-- type lets it win over a user's own implicit cast from varchar to uuid.

CREATE TYPE ulid_string;

CREATE FUNCTION ulid_string_in(input cstring) RETURNS ulid_string
	AS 'MODULE_PATHNAME', 'ulid_in' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION ulid_string_in(cstring) IS 'I/O';

CREATE FUNCTION ulid_string_out(id ulid_string) RETURNS cstring
	AS 'MODULE_PATHNAME', 'ulid_out' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION ulid_string_out(ulid_string) IS 'I/O';

CREATE FUNCTION ulid_string_recv(internal) RETURNS ulid_string
	AS 'MODULE_PATHNAME', 'ulid_recv' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION ulid_string_recv(internal) IS 'I/O';

CREATE FUNCTION ulid_string_send(id ulid_string) RETURNS bytea
	AS 'uuid_send' LANGUAGE internal
	IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION ulid_string_send(ulid_string) IS 'I/O';

CREATE TYPE ulid_string (
	INPUT = ulid_string_in,
	OUTPUT = ulid_string_out,
	RECEIVE = ulid_string_recv,
	SEND = ulid_string_send,
	LIKE = uuid,
	CATEGORY = 'S',
	PREFERRED = true
);
COMMENT ON TYPE ulid_string IS 'a string that is being compared with a ulid';

CREATE FUNCTION ulid_string_from_text(input text) RETURNS ulid_string
	AS 'MODULE_PATHNAME', 'ulid_from_text' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION ulid_string_from_text(text) IS 'read text as ulid';

CREATE CAST (text AS ulid_string)
	WITH FUNCTION ulid_string_from_text(text) AS IMPLICIT;
COMMENT ON CAST (text AS ulid_string) IS 'read as ulid';
CREATE CAST (varchar AS ulid_string)
	WITH FUNCTION ulid_string_from_text(text) AS IMPLICIT;
COMMENT ON CAST (varchar AS ulid_string) IS 'read as ulid';

CREATE CAST (ulid_string AS ulid) WITHOUT FUNCTION AS IMPLICIT;
COMMENT ON CAST (ulid_string AS ulid) IS 'the same 128 bits';
CREATE CAST (ulid_string AS uuid) WITHOUT FUNCTION;
COMMENT ON CAST (ulid_string AS uuid) IS 'the same 128 bits';

-- The public operators of ulid_string.  The planner turns each use of one into a
-- comparison of two ulids, except in a row comparison or with an array.

CREATE FUNCTION ulid_string_support(internal) RETURNS internal
	AS 'MODULE_PATHNAME' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE;
COMMENT ON FUNCTION ulid_string_support(internal) IS
	'planner support for comparing an id with a string';

-- ulid against a string.

CREATE FUNCTION ulid_string_cmp(ulid, ulid_string) RETURNS integer
	AS 'MODULE_PATHNAME', 'ulid_cmp' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF;
COMMENT ON FUNCTION ulid_string_cmp(ulid, ulid_string) IS 'less-equal-greater';

CREATE FUNCTION ulid_string_eq(ulid, ulid_string) RETURNS boolean
	AS 'MODULE_PATHNAME', 'ulid_eq' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF SUPPORT ulid_string_support;
COMMENT ON FUNCTION ulid_string_eq(ulid, ulid_string) IS
	'implementation of = operator';

CREATE OPERATOR pg_catalog.= (
	LEFTARG = ulid, RIGHTARG = ulid_string, FUNCTION = ulid_string_eq,
	COMMUTATOR = OPERATOR(pg_catalog.=),
	NEGATOR = OPERATOR(pg_catalog.<>),
	RESTRICT = eqsel, JOIN = eqjoinsel,
	HASHES, MERGES
);
COMMENT ON OPERATOR pg_catalog.= (ulid, ulid_string) IS
	'compare the bits: =';

CREATE FUNCTION ulid_string_ne(ulid, ulid_string) RETURNS boolean
	AS 'MODULE_PATHNAME', 'ulid_ne' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF SUPPORT ulid_string_support;
COMMENT ON FUNCTION ulid_string_ne(ulid, ulid_string) IS
	'implementation of <> operator';

CREATE OPERATOR pg_catalog.<> (
	LEFTARG = ulid, RIGHTARG = ulid_string, FUNCTION = ulid_string_ne,
	COMMUTATOR = OPERATOR(pg_catalog.<>),
	NEGATOR = OPERATOR(pg_catalog.=),
	RESTRICT = neqsel, JOIN = neqjoinsel
);
COMMENT ON OPERATOR pg_catalog.<> (ulid, ulid_string) IS
	'compare the bits: <>';

CREATE FUNCTION ulid_string_lt(ulid, ulid_string) RETURNS boolean
	AS 'MODULE_PATHNAME', 'ulid_lt' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF SUPPORT ulid_string_support;
COMMENT ON FUNCTION ulid_string_lt(ulid, ulid_string) IS
	'implementation of < operator';

CREATE OPERATOR pg_catalog.< (
	LEFTARG = ulid, RIGHTARG = ulid_string, FUNCTION = ulid_string_lt,
	COMMUTATOR = OPERATOR(pg_catalog.>),
	NEGATOR = OPERATOR(pg_catalog.>=),
	RESTRICT = ulid_range_sel, JOIN = scalarltjoinsel
);
COMMENT ON OPERATOR pg_catalog.< (ulid, ulid_string) IS
	'compare the bits: <';

CREATE FUNCTION ulid_string_le(ulid, ulid_string) RETURNS boolean
	AS 'MODULE_PATHNAME', 'ulid_le' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF SUPPORT ulid_string_support;
COMMENT ON FUNCTION ulid_string_le(ulid, ulid_string) IS
	'implementation of <= operator';

CREATE OPERATOR pg_catalog.<= (
	LEFTARG = ulid, RIGHTARG = ulid_string, FUNCTION = ulid_string_le,
	COMMUTATOR = OPERATOR(pg_catalog.>=),
	NEGATOR = OPERATOR(pg_catalog.>),
	RESTRICT = ulid_range_sel, JOIN = scalarlejoinsel
);
COMMENT ON OPERATOR pg_catalog.<= (ulid, ulid_string) IS
	'compare the bits: <=';

CREATE FUNCTION ulid_string_gt(ulid, ulid_string) RETURNS boolean
	AS 'MODULE_PATHNAME', 'ulid_gt' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF SUPPORT ulid_string_support;
COMMENT ON FUNCTION ulid_string_gt(ulid, ulid_string) IS
	'implementation of > operator';

CREATE OPERATOR pg_catalog.> (
	LEFTARG = ulid, RIGHTARG = ulid_string, FUNCTION = ulid_string_gt,
	COMMUTATOR = OPERATOR(pg_catalog.<),
	NEGATOR = OPERATOR(pg_catalog.<=),
	RESTRICT = ulid_range_sel, JOIN = scalargtjoinsel
);
COMMENT ON OPERATOR pg_catalog.> (ulid, ulid_string) IS
	'compare the bits: >';

CREATE FUNCTION ulid_string_ge(ulid, ulid_string) RETURNS boolean
	AS 'MODULE_PATHNAME', 'ulid_ge' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF SUPPORT ulid_string_support;
COMMENT ON FUNCTION ulid_string_ge(ulid, ulid_string) IS
	'implementation of >= operator';

CREATE OPERATOR pg_catalog.>= (
	LEFTARG = ulid, RIGHTARG = ulid_string, FUNCTION = ulid_string_ge,
	COMMUTATOR = OPERATOR(pg_catalog.<=),
	NEGATOR = OPERATOR(pg_catalog.<),
	RESTRICT = ulid_range_sel, JOIN = scalargejoinsel
);
COMMENT ON OPERATOR pg_catalog.>= (ulid, ulid_string) IS
	'compare the bits: >=';

-- A string against ulid.

CREATE FUNCTION ulid_string_cmp(ulid_string, ulid) RETURNS integer
	AS 'MODULE_PATHNAME', 'ulid_cmp' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF;
COMMENT ON FUNCTION ulid_string_cmp(ulid_string, ulid) IS 'less-equal-greater';

CREATE FUNCTION ulid_string_eq(ulid_string, ulid) RETURNS boolean
	AS 'MODULE_PATHNAME', 'ulid_eq' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF SUPPORT ulid_string_support;
COMMENT ON FUNCTION ulid_string_eq(ulid_string, ulid) IS
	'implementation of = operator';

CREATE OPERATOR pg_catalog.= (
	LEFTARG = ulid_string, RIGHTARG = ulid, FUNCTION = ulid_string_eq,
	COMMUTATOR = OPERATOR(pg_catalog.=),
	NEGATOR = OPERATOR(pg_catalog.<>),
	RESTRICT = eqsel, JOIN = eqjoinsel,
	HASHES, MERGES
);
COMMENT ON OPERATOR pg_catalog.= (ulid_string, ulid) IS
	'compare the bits: =';

CREATE FUNCTION ulid_string_ne(ulid_string, ulid) RETURNS boolean
	AS 'MODULE_PATHNAME', 'ulid_ne' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF SUPPORT ulid_string_support;
COMMENT ON FUNCTION ulid_string_ne(ulid_string, ulid) IS
	'implementation of <> operator';

CREATE OPERATOR pg_catalog.<> (
	LEFTARG = ulid_string, RIGHTARG = ulid, FUNCTION = ulid_string_ne,
	COMMUTATOR = OPERATOR(pg_catalog.<>),
	NEGATOR = OPERATOR(pg_catalog.=),
	RESTRICT = neqsel, JOIN = neqjoinsel
);
COMMENT ON OPERATOR pg_catalog.<> (ulid_string, ulid) IS
	'compare the bits: <>';

CREATE FUNCTION ulid_string_lt(ulid_string, ulid) RETURNS boolean
	AS 'MODULE_PATHNAME', 'ulid_lt' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF SUPPORT ulid_string_support;
COMMENT ON FUNCTION ulid_string_lt(ulid_string, ulid) IS
	'implementation of < operator';

CREATE OPERATOR pg_catalog.< (
	LEFTARG = ulid_string, RIGHTARG = ulid, FUNCTION = ulid_string_lt,
	COMMUTATOR = OPERATOR(pg_catalog.>),
	NEGATOR = OPERATOR(pg_catalog.>=),
	RESTRICT = ulid_range_sel, JOIN = scalarltjoinsel
);
COMMENT ON OPERATOR pg_catalog.< (ulid_string, ulid) IS
	'compare the bits: <';

CREATE FUNCTION ulid_string_le(ulid_string, ulid) RETURNS boolean
	AS 'MODULE_PATHNAME', 'ulid_le' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF SUPPORT ulid_string_support;
COMMENT ON FUNCTION ulid_string_le(ulid_string, ulid) IS
	'implementation of <= operator';

CREATE OPERATOR pg_catalog.<= (
	LEFTARG = ulid_string, RIGHTARG = ulid, FUNCTION = ulid_string_le,
	COMMUTATOR = OPERATOR(pg_catalog.>=),
	NEGATOR = OPERATOR(pg_catalog.>),
	RESTRICT = ulid_range_sel, JOIN = scalarlejoinsel
);
COMMENT ON OPERATOR pg_catalog.<= (ulid_string, ulid) IS
	'compare the bits: <=';

CREATE FUNCTION ulid_string_gt(ulid_string, ulid) RETURNS boolean
	AS 'MODULE_PATHNAME', 'ulid_gt' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF SUPPORT ulid_string_support;
COMMENT ON FUNCTION ulid_string_gt(ulid_string, ulid) IS
	'implementation of > operator';

CREATE OPERATOR pg_catalog.> (
	LEFTARG = ulid_string, RIGHTARG = ulid, FUNCTION = ulid_string_gt,
	COMMUTATOR = OPERATOR(pg_catalog.<),
	NEGATOR = OPERATOR(pg_catalog.<=),
	RESTRICT = ulid_range_sel, JOIN = scalargtjoinsel
);
COMMENT ON OPERATOR pg_catalog.> (ulid_string, ulid) IS
	'compare the bits: >';

CREATE FUNCTION ulid_string_ge(ulid_string, ulid) RETURNS boolean
	AS 'MODULE_PATHNAME', 'ulid_ge' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF SUPPORT ulid_string_support;
COMMENT ON FUNCTION ulid_string_ge(ulid_string, ulid) IS
	'implementation of >= operator';

CREATE OPERATOR pg_catalog.>= (
	LEFTARG = ulid_string, RIGHTARG = ulid, FUNCTION = ulid_string_ge,
	COMMUTATOR = OPERATOR(pg_catalog.<=),
	NEGATOR = OPERATOR(pg_catalog.<),
	RESTRICT = ulid_range_sel, JOIN = scalargejoinsel
);
COMMENT ON OPERATOR pg_catalog.>= (ulid_string, ulid) IS
	'compare the bits: >=';

-- The private operators of ulid_string.  A B-tree or hash family needs operators
-- between every two of its types.

-- A string against a string.

CREATE FUNCTION ulid_string_cmp(ulid_string, ulid_string) RETURNS integer
	AS 'MODULE_PATHNAME', 'ulid_cmp' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF;
COMMENT ON FUNCTION ulid_string_cmp(ulid_string, ulid_string) IS
	'less-equal-greater';

CREATE FUNCTION ulid_string_eq(ulid_string, ulid_string) RETURNS boolean
	AS 'MODULE_PATHNAME', 'ulid_eq' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF;
COMMENT ON FUNCTION ulid_string_eq(ulid_string, ulid_string) IS
	'implementation of ~=~ operator';

CREATE OPERATOR pg_catalog.~=~ (
	LEFTARG = ulid_string, RIGHTARG = ulid_string, FUNCTION = ulid_string_eq,
	COMMUTATOR = OPERATOR(pg_catalog.~=~),
	RESTRICT = eqsel, JOIN = eqjoinsel,
	HASHES, MERGES
);
COMMENT ON OPERATOR pg_catalog.~=~ (ulid_string, ulid_string) IS
	'compare the bits: =';

CREATE FUNCTION ulid_string_lt(ulid_string, ulid_string) RETURNS boolean
	AS 'MODULE_PATHNAME', 'ulid_lt' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF;
COMMENT ON FUNCTION ulid_string_lt(ulid_string, ulid_string) IS
	'implementation of ~~<~~ operator';

CREATE OPERATOR pg_catalog.~~<~~ (
	LEFTARG = ulid_string, RIGHTARG = ulid_string, FUNCTION = ulid_string_lt,
	COMMUTATOR = OPERATOR(pg_catalog.~~>~~),
	RESTRICT = scalarltsel, JOIN = scalarltjoinsel
);
COMMENT ON OPERATOR pg_catalog.~~<~~ (ulid_string, ulid_string) IS
	'compare the bits: <';

CREATE FUNCTION ulid_string_le(ulid_string, ulid_string) RETURNS boolean
	AS 'MODULE_PATHNAME', 'ulid_le' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF;
COMMENT ON FUNCTION ulid_string_le(ulid_string, ulid_string) IS
	'implementation of ~~<=~~ operator';

CREATE OPERATOR pg_catalog.~~<=~~ (
	LEFTARG = ulid_string, RIGHTARG = ulid_string, FUNCTION = ulid_string_le,
	COMMUTATOR = OPERATOR(pg_catalog.~~>=~~),
	RESTRICT = scalarlesel, JOIN = scalarlejoinsel
);
COMMENT ON OPERATOR pg_catalog.~~<=~~ (ulid_string, ulid_string) IS
	'compare the bits: <=';

CREATE FUNCTION ulid_string_gt(ulid_string, ulid_string) RETURNS boolean
	AS 'MODULE_PATHNAME', 'ulid_gt' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF;
COMMENT ON FUNCTION ulid_string_gt(ulid_string, ulid_string) IS
	'implementation of ~~>~~ operator';

CREATE OPERATOR pg_catalog.~~>~~ (
	LEFTARG = ulid_string, RIGHTARG = ulid_string, FUNCTION = ulid_string_gt,
	COMMUTATOR = OPERATOR(pg_catalog.~~<~~),
	RESTRICT = scalargtsel, JOIN = scalargtjoinsel
);
COMMENT ON OPERATOR pg_catalog.~~>~~ (ulid_string, ulid_string) IS
	'compare the bits: >';

CREATE FUNCTION ulid_string_ge(ulid_string, ulid_string) RETURNS boolean
	AS 'MODULE_PATHNAME', 'ulid_ge' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF;
COMMENT ON FUNCTION ulid_string_ge(ulid_string, ulid_string) IS
	'implementation of ~~>=~~ operator';

CREATE OPERATOR pg_catalog.~~>=~~ (
	LEFTARG = ulid_string, RIGHTARG = ulid_string, FUNCTION = ulid_string_ge,
	COMMUTATOR = OPERATOR(pg_catalog.~~<=~~),
	RESTRICT = scalargesel, JOIN = scalargejoinsel
);
COMMENT ON OPERATOR pg_catalog.~~>=~~ (ulid_string, ulid_string) IS
	'compare the bits: >=';

-- A string against uuid.

CREATE FUNCTION ulid_string_cmp(ulid_string, uuid) RETURNS integer
	AS 'MODULE_PATHNAME', 'ulid_cmp' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF;
COMMENT ON FUNCTION ulid_string_cmp(ulid_string, uuid) IS 'less-equal-greater';

CREATE FUNCTION ulid_string_eq(ulid_string, uuid) RETURNS boolean
	AS 'MODULE_PATHNAME', 'ulid_eq' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF;
COMMENT ON FUNCTION ulid_string_eq(ulid_string, uuid) IS
	'implementation of ~=~ operator';

CREATE OPERATOR pg_catalog.~=~ (
	LEFTARG = ulid_string, RIGHTARG = uuid, FUNCTION = ulid_string_eq,
	COMMUTATOR = OPERATOR(pg_catalog.~=~),
	RESTRICT = eqsel, JOIN = eqjoinsel,
	HASHES, MERGES
);
COMMENT ON OPERATOR pg_catalog.~=~ (ulid_string, uuid) IS
	'compare the bits: =';

CREATE FUNCTION ulid_string_lt(ulid_string, uuid) RETURNS boolean
	AS 'MODULE_PATHNAME', 'ulid_lt' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF;
COMMENT ON FUNCTION ulid_string_lt(ulid_string, uuid) IS
	'implementation of ~~<~~ operator';

CREATE OPERATOR pg_catalog.~~<~~ (
	LEFTARG = ulid_string, RIGHTARG = uuid, FUNCTION = ulid_string_lt,
	COMMUTATOR = OPERATOR(pg_catalog.~~>~~),
	RESTRICT = scalarltsel, JOIN = scalarltjoinsel
);
COMMENT ON OPERATOR pg_catalog.~~<~~ (ulid_string, uuid) IS
	'compare the bits: <';

CREATE FUNCTION ulid_string_le(ulid_string, uuid) RETURNS boolean
	AS 'MODULE_PATHNAME', 'ulid_le' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF;
COMMENT ON FUNCTION ulid_string_le(ulid_string, uuid) IS
	'implementation of ~~<=~~ operator';

CREATE OPERATOR pg_catalog.~~<=~~ (
	LEFTARG = ulid_string, RIGHTARG = uuid, FUNCTION = ulid_string_le,
	COMMUTATOR = OPERATOR(pg_catalog.~~>=~~),
	RESTRICT = scalarlesel, JOIN = scalarlejoinsel
);
COMMENT ON OPERATOR pg_catalog.~~<=~~ (ulid_string, uuid) IS
	'compare the bits: <=';

CREATE FUNCTION ulid_string_gt(ulid_string, uuid) RETURNS boolean
	AS 'MODULE_PATHNAME', 'ulid_gt' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF;
COMMENT ON FUNCTION ulid_string_gt(ulid_string, uuid) IS
	'implementation of ~~>~~ operator';

CREATE OPERATOR pg_catalog.~~>~~ (
	LEFTARG = ulid_string, RIGHTARG = uuid, FUNCTION = ulid_string_gt,
	COMMUTATOR = OPERATOR(pg_catalog.~~<~~),
	RESTRICT = scalargtsel, JOIN = scalargtjoinsel
);
COMMENT ON OPERATOR pg_catalog.~~>~~ (ulid_string, uuid) IS
	'compare the bits: >';

CREATE FUNCTION ulid_string_ge(ulid_string, uuid) RETURNS boolean
	AS 'MODULE_PATHNAME', 'ulid_ge' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF;
COMMENT ON FUNCTION ulid_string_ge(ulid_string, uuid) IS
	'implementation of ~~>=~~ operator';

CREATE OPERATOR pg_catalog.~~>=~~ (
	LEFTARG = ulid_string, RIGHTARG = uuid, FUNCTION = ulid_string_ge,
	COMMUTATOR = OPERATOR(pg_catalog.~~<=~~),
	RESTRICT = scalargesel, JOIN = scalargejoinsel
);
COMMENT ON OPERATOR pg_catalog.~~>=~~ (ulid_string, uuid) IS
	'compare the bits: >=';

-- uuid against a string.

CREATE FUNCTION ulid_string_cmp(uuid, ulid_string) RETURNS integer
	AS 'MODULE_PATHNAME', 'ulid_cmp' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF;
COMMENT ON FUNCTION ulid_string_cmp(uuid, ulid_string) IS 'less-equal-greater';

CREATE FUNCTION ulid_string_eq(uuid, ulid_string) RETURNS boolean
	AS 'MODULE_PATHNAME', 'ulid_eq' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF;
COMMENT ON FUNCTION ulid_string_eq(uuid, ulid_string) IS
	'implementation of ~=~ operator';

CREATE OPERATOR pg_catalog.~=~ (
	LEFTARG = uuid, RIGHTARG = ulid_string, FUNCTION = ulid_string_eq,
	COMMUTATOR = OPERATOR(pg_catalog.~=~),
	RESTRICT = eqsel, JOIN = eqjoinsel,
	HASHES, MERGES
);
COMMENT ON OPERATOR pg_catalog.~=~ (uuid, ulid_string) IS
	'compare the bits: =';

CREATE FUNCTION ulid_string_lt(uuid, ulid_string) RETURNS boolean
	AS 'MODULE_PATHNAME', 'ulid_lt' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF;
COMMENT ON FUNCTION ulid_string_lt(uuid, ulid_string) IS
	'implementation of ~~<~~ operator';

CREATE OPERATOR pg_catalog.~~<~~ (
	LEFTARG = uuid, RIGHTARG = ulid_string, FUNCTION = ulid_string_lt,
	COMMUTATOR = OPERATOR(pg_catalog.~~>~~),
	RESTRICT = scalarltsel, JOIN = scalarltjoinsel
);
COMMENT ON OPERATOR pg_catalog.~~<~~ (uuid, ulid_string) IS
	'compare the bits: <';

CREATE FUNCTION ulid_string_le(uuid, ulid_string) RETURNS boolean
	AS 'MODULE_PATHNAME', 'ulid_le' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF;
COMMENT ON FUNCTION ulid_string_le(uuid, ulid_string) IS
	'implementation of ~~<=~~ operator';

CREATE OPERATOR pg_catalog.~~<=~~ (
	LEFTARG = uuid, RIGHTARG = ulid_string, FUNCTION = ulid_string_le,
	COMMUTATOR = OPERATOR(pg_catalog.~~>=~~),
	RESTRICT = scalarlesel, JOIN = scalarlejoinsel
);
COMMENT ON OPERATOR pg_catalog.~~<=~~ (uuid, ulid_string) IS
	'compare the bits: <=';

CREATE FUNCTION ulid_string_gt(uuid, ulid_string) RETURNS boolean
	AS 'MODULE_PATHNAME', 'ulid_gt' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF;
COMMENT ON FUNCTION ulid_string_gt(uuid, ulid_string) IS
	'implementation of ~~>~~ operator';

CREATE OPERATOR pg_catalog.~~>~~ (
	LEFTARG = uuid, RIGHTARG = ulid_string, FUNCTION = ulid_string_gt,
	COMMUTATOR = OPERATOR(pg_catalog.~~<~~),
	RESTRICT = scalargtsel, JOIN = scalargtjoinsel
);
COMMENT ON OPERATOR pg_catalog.~~>~~ (uuid, ulid_string) IS
	'compare the bits: >';

CREATE FUNCTION ulid_string_ge(uuid, ulid_string) RETURNS boolean
	AS 'MODULE_PATHNAME', 'ulid_ge' LANGUAGE C
	IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF;
COMMENT ON FUNCTION ulid_string_ge(uuid, ulid_string) IS
	'implementation of ~~>=~~ operator';

CREATE OPERATOR pg_catalog.~~>=~~ (
	LEFTARG = uuid, RIGHTARG = ulid_string, FUNCTION = ulid_string_ge,
	COMMUTATOR = OPERATOR(pg_catalog.~~<=~~),
	RESTRICT = scalargesel, JOIN = scalargejoinsel
);
COMMENT ON OPERATOR pg_catalog.~~>=~~ (uuid, ulid_string) IS
	'compare the bits: >=';

-- Every kind of index on a ulid can be searched by strings.

ALTER OPERATOR FAMILY ulid_ops USING btree ADD
	FUNCTION 1 ulid_string_cmp(ulid, ulid_string),
	OPERATOR 1 < (ulid, ulid_string),
	OPERATOR 2 <= (ulid, ulid_string),
	OPERATOR 3 = (ulid, ulid_string),
	OPERATOR 4 >= (ulid, ulid_string),
	OPERATOR 5 > (ulid, ulid_string),
	FUNCTION 1 ulid_string_cmp(ulid_string, ulid),
	OPERATOR 1 < (ulid_string, ulid),
	OPERATOR 2 <= (ulid_string, ulid),
	OPERATOR 3 = (ulid_string, ulid),
	OPERATOR 4 >= (ulid_string, ulid),
	OPERATOR 5 > (ulid_string, ulid),
	FUNCTION 1 ulid_string_cmp(ulid_string, ulid_string),
	OPERATOR 1 ~~<~~ (ulid_string, ulid_string),
	OPERATOR 2 ~~<=~~ (ulid_string, ulid_string),
	OPERATOR 3 ~=~ (ulid_string, ulid_string),
	OPERATOR 4 ~~>=~~ (ulid_string, ulid_string),
	OPERATOR 5 ~~>~~ (ulid_string, ulid_string),
	FUNCTION 1 ulid_string_cmp(ulid_string, uuid),
	OPERATOR 1 ~~<~~ (ulid_string, uuid),
	OPERATOR 2 ~~<=~~ (ulid_string, uuid),
	OPERATOR 3 ~=~ (ulid_string, uuid),
	OPERATOR 4 ~~>=~~ (ulid_string, uuid),
	OPERATOR 5 ~~>~~ (ulid_string, uuid),
	FUNCTION 1 ulid_string_cmp(uuid, ulid_string),
	OPERATOR 1 ~~<~~ (uuid, ulid_string),
	OPERATOR 2 ~~<=~~ (uuid, ulid_string),
	OPERATOR 3 ~=~ (uuid, ulid_string),
	OPERATOR 4 ~~>=~~ (uuid, ulid_string),
	OPERATOR 5 ~~>~~ (uuid, ulid_string);

CREATE FUNCTION ulid_string_hash(id ulid_string) RETURNS integer
	AS 'uuid_hash' LANGUAGE internal
	IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF;
COMMENT ON FUNCTION ulid_string_hash(ulid_string) IS 'hash';

CREATE FUNCTION ulid_string_hash_extended(id ulid_string, seed bigint) RETURNS bigint
	AS 'uuid_hash_extended' LANGUAGE internal
	IMMUTABLE STRICT PARALLEL SAFE LEAKPROOF;
COMMENT ON FUNCTION ulid_string_hash_extended(ulid_string, bigint) IS
	'hash with a seed';

ALTER OPERATOR FAMILY ulid_ops USING hash ADD
	FUNCTION 1 ulid_string_hash(ulid_string),
	FUNCTION 2 ulid_string_hash_extended(ulid_string, bigint),
	OPERATOR 1 = (ulid, ulid_string),
	OPERATOR 1 = (ulid_string, ulid),
	OPERATOR 1 ~=~ (ulid_string, ulid_string),
	OPERATOR 1 ~=~ (ulid_string, uuid),
	OPERATOR 1 ~=~ (uuid, ulid_string);

ALTER OPERATOR FAMILY ulid_minmax_ops USING brin ADD
	OPERATOR 1 < (ulid, ulid_string),
	OPERATOR 2 <= (ulid, ulid_string),
	OPERATOR 3 = (ulid, ulid_string),
	OPERATOR 4 >= (ulid, ulid_string),
	OPERATOR 5 > (ulid, ulid_string);

ALTER OPERATOR FAMILY ulid_minmax_multi_ops USING brin ADD
	OPERATOR 1 < (ulid, ulid_string),
	OPERATOR 2 <= (ulid, ulid_string),
	OPERATOR 3 = (ulid, ulid_string),
	OPERATOR 4 >= (ulid, ulid_string),
	OPERATOR 5 > (ulid, ulid_string);

ALTER OPERATOR FAMILY ulid_bloom_ops USING brin ADD
	OPERATOR 1 = (ulid, ulid_string);

ALTER OPERATOR FAMILY ulid_ops USING gist ADD
	OPERATOR 18 = (ulid, ulid_string),
	OPERATOR 19 <> (ulid, ulid_string),
	OPERATOR 20 < (ulid, ulid_string),
	OPERATOR 21 <= (ulid, ulid_string),
	OPERATOR 22 > (ulid, ulid_string),
	OPERATOR 23 >= (ulid, ulid_string);

ALTER OPERATOR FAMILY ulid_ops USING gin ADD
	OPERATOR 1 < (ulid, ulid_string),
	OPERATOR 2 <= (ulid, ulid_string),
	OPERATOR 3 = (ulid, ulid_string),
	OPERATOR 4 >= (ulid, ulid_string),
	OPERATOR 5 > (ulid, ulid_string);
