-- make bench ONLY=infer: how well uuid_infer() guesses, over a million ids of
-- each version with times spread over the last ten years.

CREATE EXTENSION ulid;

CREATE TABLE samples AS
	SELECT v.*
	FROM (SELECT gen_random_uuid() AS v4,
			(extract(epoch FROM now() - random() * interval '10 years') * 1e6)::bigint AS us,
			floor(random() * 10)::int AS tick
		  FROM generate_series(1, 1000000)) s,
		uuid_format(v4, 'hex') noise,
		lpad(to_hex(us * 10 + tick + 122192928000000000), 15, '0') t,
		LATERAL (VALUES
			(1, (right(t, 8) || substr(t, 4, 4) || '1' || left(t, 3) || right(noise, 16))::uuid),
			(4, v4),
			(6, (left(t, 12) || '6' || right(t, 3) || right(noise, 16))::uuid),
			(7, (lpad(to_hex(us / 1000), 12, '0') || '7' || right(noise, 19))::uuid)
		) v (version, id);

-- Bytes are ambiguous if the preference decides them.
SELECT version, byte_order,
	count(*) FILTER (WHERE if_standard = if_dense AND if_standard = id) AS "right",
	count(*) FILTER (WHERE if_standard <> if_dense) AS ambiguous,
	count(*) FILTER (WHERE if_standard = if_dense AND if_standard <> id) AS wrong
FROM (SELECT version, id, byte_order,
		uuid_infer(uuid_to_bytes(id, byte_order), 'standard') AS if_standard,
		uuid_infer(uuid_to_bytes(id, byte_order), 'dense') AS if_dense
	  FROM samples, unnest('{standard, dense}'::text[]) byte_order OFFSET 0) s
GROUP BY 1, 2 ORDER BY 1, 2 DESC;
