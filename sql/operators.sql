-- Comparisons, sorting and aggregates, checked against uuid and bigint.
\pset format unaligned
\pset tuples_only on

CREATE TEMP TABLE ulid_edges AS
	SELECT (hi || lo)::ulid AS id, (hi || lo)::uuid AS peer, (hi || lo)::ulid_string AS string
	FROM unnest('{0000000000000000,00000000000000ff,7fffffffffffffff,8000000000000000,ffffffffffffffff}'::text[]) hi,
		 unnest('{0000000000000000,0100000000000000,8000000000000000,ffffffffffffffff}'::text[]) lo;
CREATE TEMP TABLE ulid_flake_edges AS
	SELECT peer::ulid_flake AS id, peer
	FROM unnest('{0,1,255,256,2147483648,4294967296,9223372036854775807}'::bigint[]) peer;

-- Every operator of ours between two ids, on every pair: operators tried, and
-- pairs on which one differs from core's operator, its commutator or negator.
SELECT oprleft::regtype, oprright::regtype, count(*), sum(outcome(format('
		SELECT count(*) FROM %1$s_edges a, %1$s_edges b
		WHERE (a.%2$s %3$s b.%4$s) <> (a.peer %5$s b.peer)
		   OR (a.%2$s %3$s b.%4$s) <> (b.%4$s %6$s a.%2$s)
		   OR ' || CASE WHEN oprnegate <> 0 THEN '(a.%2$s %3$s b.%4$s) = (a.%2$s %7$s b.%4$s)' ELSE 'false' END,
	CASE WHEN oprleft IN ('ulid'::regtype, 'uuid'::regtype, 'ulid_string'::regtype) THEN 'ulid' ELSE 'ulid_flake' END,
	CASE WHEN oprleft = 'ulid_string'::regtype THEN 'string' WHEN oprleft::regtype::text ~ 'ulid' THEN 'id' ELSE 'peer' END, oprname,
	CASE WHEN oprright = 'ulid_string'::regtype THEN 'string' WHEN oprright::regtype::text ~ 'ulid' THEN 'id' ELSE 'peer' END,
	btrim(oprname, '~#'),
	(SELECT oprname FROM pg_operator WHERE oid = o.oprcom),
	(SELECT oprname FROM pg_operator WHERE oid = o.oprnegate)))::int)
FROM pg_operator o
WHERE oid >= 16384 AND oprcode::text ~ 'ulid' AND oprright <> 'timestamptz'::regtype
GROUP BY 1, 2 ORDER BY oprleft::regtype::text, oprright::regtype::text;

SELECT both_outcomes('SELECT (min(id), max(id)) FROM $type_edges');
SELECT both_outcomes('SELECT max(id) FROM $type_edges WHERE false');

-- Comparing with integers that no flake equals.
SELECT ulid_flake '0000000000000' > -1, -1 < ulid_flake '0000000000000', ulid_flake '000000000001A' = 42;

-- uuid = ulid is not offered, so that this stays an error.
\set VERBOSITY sqlstate
SELECT count(*) FROM ulid_edges WHERE peer = varchar '01ARZ3NDEKTSV4RRFFQ69G5FAV';
SELECT text '1' = 1;
