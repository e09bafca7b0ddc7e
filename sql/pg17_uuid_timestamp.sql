-- uuid_v1_timestamp() agrees with core's function, new in version 17.
\pset format unaligned
\pset tuples_only on

SELECT count(*), count(ours) > 1000, count(*) FILTER (WHERE ours IS DISTINCT FROM uuid_extract_timestamp(id))
FROM generate_series(1, 10000) i, CAST(overlay(md5(i::text) PLACING '1' FROM 13) AS uuid) id,
	uuid_v1_timestamp(id) ours;
