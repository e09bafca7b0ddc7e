-- What a database of version 1.x could store by way of the implicit cast from text.
-- This follows sample.sql.

CREATE TABLE ulid_spelled (
	id ids.ulid REFERENCES ulid_main, as_uuid uuid REFERENCES ulid_main,
	string text, other varchar(26), strings text[],
	parsed ids.ulid GENERATED ALWAYS AS (string) STORED,
	CHECK (id = string AND id = ANY (strings)));
INSERT INTO ulid_spelled SELECT id, id, id, id, ARRAY[id] FROM ulid_main ORDER BY id LIMIT 20;
CREATE INDEX ON ulid_spelled (ids.ulid_timestamp(other));
CREATE UNIQUE INDEX ON ulid_spelled (string) WHERE id = string;
CREATE UNIQUE INDEX ON ulid_spelled (other) WHERE id = ANY (strings::ids.ulid[]);

CREATE VIEW ulid_spelled_view AS
	SELECT ids.ulid_timestamp(string), NULLIF(other, id), string = as_uuid AS same, string < now() AS past,
		CASE string WHEN id THEN 1 END, (1, id) <= (1, other) AS in_order
	FROM ulid_spelled
	WHERE id IN (SELECT string FROM ulid_spelled) AND other IN (SELECT as_uuid FROM ulid_spelled);
CREATE FUNCTION time_of(string text) RETURNS timestamptz RETURN ids.ulid_timestamp(string);
CREATE VIEW ulid_spelled_times AS SELECT time_of(string) FROM ulid_spelled;
