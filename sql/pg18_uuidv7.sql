-- gen_ulid_v7() agrees with what version 18 knows of version 7 UUIDs.
\pset format unaligned
\pset tuples_only on

SELECT count(*), min(uuid_extract_version(id::uuid)), max(uuid_extract_version(id::uuid)),
	bool_and(uuid_extract_timestamp(id::uuid) = ulid_timestamp(id))
FROM (SELECT gen_ulid_v7() FROM generate_series(1, 10000)
	  UNION ALL SELECT gen_ulid_v7(to_timestamp(random() * 2.8e11)) FROM generate_series(1, 10000)) s (id);

-- In ours and in core's, the fraction gives back the microsecond of the call.
SELECT bool_and(ulid_timestamp(id) + ceil(('x' || substr(id::uuid::text, 16, 3))::bit(12)::int / 4.096) * interval '1 us'
	BETWEEN before AND after + interval '1 us')
FROM (SELECT clock_timestamp(), gen_ulid_v7(), clock_timestamp() FROM generate_series(1, 1000)
	  UNION ALL SELECT clock_timestamp(), uuidv7()::ulid, clock_timestamp() FROM generate_series(1, 1000)) s (before, id, after);
