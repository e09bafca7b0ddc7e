-- A schema with as much as possible hanging on one key, for the manual's recipes.
-- The psql variables give the key's table (parent), its type and default, and an
-- array of 100 ids in rising order.

CREATE TEMP TABLE ids AS SELECT id, n FROM unnest(:'ids'::text[]) WITH ORDINALITY u (id, n);
ALTER TABLE ids ALTER id TYPE :type USING id:::type;

CREATE TABLE :parent (
	id :type CONSTRAINT the_key PRIMARY KEY WITH (fillfactor = 80) DEFAULT :default,
	tenant integer NOT NULL DEFAULT 1,
	referrer :type REFERENCES :parent ON DELETE SET NULL CHECK (referrer <> id),
	name text,
	shouted text GENERATED ALWAYS AS (upper(name)) STORED,
	number integer GENERATED ALWAYS AS IDENTITY (START 500),
	created_at timestamptz NOT NULL DEFAULT now(),
	updated_at timestamptz,
	CONSTRAINT tenant_key UNIQUE (tenant, id)
) WITH (fillfactor = 90);
INSERT INTO :parent (id, referrer, name, created_at)
	SELECT id, lag(id) OVER (ORDER BY n), 'name ' || n, timestamptz '2025-01-01' + n * interval '1 day'
	FROM ids;
ALTER TABLE :parent CLUSTER ON the_key, REPLICA IDENTITY USING INDEX tenant_key,
	ALTER id SET STATISTICS 50, ALTER referrer SET (n_distinct = -1), ENABLE ROW LEVEL SECURITY;
CREATE POLICY by_tenant ON :parent TO app USING (tenant = 1);
CREATE INDEX by_hash ON :parent USING hash (referrer);
CREATE STATISTICS key_pairs ON tenant, id FROM :parent;
CREATE VIEW names AS SELECT name FROM :parent;
GRANT SELECT (id, name), UPDATE (referrer) ON :parent TO app;
COMMENT ON COLUMN :parent.id IS 'the key';
COMMENT ON CONSTRAINT the_key ON :parent IS 'its constraint';
COMMENT ON INDEX by_hash IS 'an index';

CREATE FUNCTION touch() RETURNS trigger LANGUAGE plpgsql
	AS 'BEGIN NEW.updated_at := now(); RETURN NEW; END';
CREATE TRIGGER touch BEFORE UPDATE ON :parent FOR EACH ROW EXECUTE FUNCTION touch();
ALTER TABLE :parent ENABLE ALWAYS TRIGGER touch;

-- A child whose policy hides half its rows, even from its owner.
CREATE TABLE lines (
	head :type NOT NULL CONSTRAINT "Line's head" REFERENCES :parent
		ON UPDATE CASCADE ON DELETE CASCADE DEFERRABLE INITIALLY DEFERRED,
	line integer,
	updated_at timestamptz,
	PRIMARY KEY (head, line)
);
INSERT INTO lines SELECT id, line FROM ids, generate_series(1, 2) line;
CREATE INDEX first_lines ON lines (head DESC) INCLUDE (updated_at) WHERE line = 1;
CREATE TRIGGER touch BEFORE UPDATE ON lines FOR EACH ROW EXECUTE FUNCTION touch();
COMMENT ON CONSTRAINT "Line's head" ON lines IS 'a foreign key''s comment';

-- A grandchild, with names that need quotes and no replica identity.
CREATE SCHEMA "Other side";
CREATE TABLE "Other side"."Line notes" (
	"Line" integer,
	"100% head" :type,
	FOREIGN KEY ("Line", "100% head") REFERENCES lines (line, head) MATCH FULL
);
INSERT INTO "Other side"."Line notes" SELECT 2, id FROM ids UNION ALL VALUES (NULL::integer, NULL:::type);

CREATE POLICY first_only ON lines USING (line = 1);
ALTER TABLE lines ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY;

-- A foreign key that was never validated, on a table that another inherits from.
CREATE TABLE remarks (about :type, tenant integer);
CREATE TABLE old_remarks () INHERITS (remarks);
INSERT INTO remarks SELECT id, 1 FROM ids WHERE n <= 10;
INSERT INTO old_remarks SELECT id, 1 FROM ids WHERE n > 90;
ALTER TABLE remarks ADD FOREIGN KEY (tenant, about) REFERENCES :parent (tenant, id) NOT VALID;

-- A child that is partitioned by another column.
CREATE TABLE calls (caller :type REFERENCES :parent, n bigint, UNIQUE (n, caller)) PARTITION BY RANGE (n);
CREATE TABLE calls_early PARTITION OF calls FOR VALUES FROM (1) TO (50);
CREATE TABLE calls_late PARTITION OF calls DEFAULT;
INSERT INTO calls TABLE ids;

CREATE PUBLICATION changes FOR TABLE :parent, lines, "Other side"."Line notes";
