-- A schema with all that the steps for a busy table carry over, on a key of :type with
-- :default.  The columns to convert come last, which is where the swap leaves them.

CREATE TEMP TABLE ids AS
	SELECT n, (lpad(to_hex(1700000000000 + n), 12, '0') || left(md5(n::text), 20))::uuid::ext.ulid:::type AS id
	FROM generate_series(1, 600) n;

CREATE TABLE orders (
	n integer NOT NULL,
	tenant integer NOT NULL DEFAULT 1,
	updated_at timestamptz,
	doubled integer GENERATED ALWAYS AS (n * 2) STORED,
	id :type CONSTRAINT the_key PRIMARY KEY WITH (fillfactor = 80) DEFAULT :default,
	follows :type CONSTRAINT not_itself CHECK (follows <> id),
	CONSTRAINT tenant_key UNIQUE (tenant, id) INCLUDE (n)
);
INSERT INTO orders (n, id, follows) SELECT n, id, lag(id) OVER (ORDER BY n) FROM ids;
ALTER TABLE orders ADD FOREIGN KEY (follows) REFERENCES orders ON DELETE SET NULL,
	CLUSTER ON the_key, REPLICA IDENTITY USING INDEX tenant_key,
	ALTER id SET STATISTICS 50, ALTER follows SET (n_distinct = -1), ENABLE ROW LEVEL SECURITY;
CREATE POLICY by_tenant ON orders TO app USING (tenant = 1);
CREATE INDEX by_hash ON orders USING hash (follows);
CREATE INDEX firsts ON orders ((follows IS NULL), id DESC NULLS LAST) TABLESPACE elsewhere
	WHERE id IS NOT NULL AND updated_at > '2025-02-01 00:00+00';
ALTER INDEX firsts ALTER 1 SET STATISTICS 9;
CREATE VIEW numbers AS SELECT n FROM orders;
GRANT SELECT (id, n), UPDATE (follows) ON orders TO app WITH GRANT OPTION;
GRANT REFERENCES (id) ON orders TO PUBLIC;
COMMENT ON COLUMN orders.id IS 'it''s 100% \ $step$ :mine';
COMMENT ON CONSTRAINT the_key ON orders IS 'its constraint';
COMMENT ON CONSTRAINT not_itself ON orders IS 'a check';
COMMENT ON INDEX by_hash IS 'an index';

CREATE FUNCTION touch() RETURNS trigger LANGUAGE plpgsql
	AS 'BEGIN NEW.updated_at := now(); RETURN NEW; END';
CREATE TRIGGER zzz_touch BEFORE UPDATE ON orders FOR EACH ROW EXECUTE FUNCTION touch();

CREATE TABLE lines (
	line integer,
	head :type NOT NULL CONSTRAINT "Line's head" REFERENCES orders
		ON UPDATE CASCADE ON DELETE CASCADE DEFERRABLE INITIALLY DEFERRED,
	PRIMARY KEY (head, line)
);
INSERT INTO lines SELECT line, id FROM ids, generate_series(1, 2) line;
COMMENT ON CONSTRAINT "Line's head" ON lines IS 'a foreign key';

-- A grandchild, with names that need quotes.
CREATE SCHEMA "Other side";
CREATE TABLE "Other side"."Line notes" (
	"Line" integer,
	"100% head" :type,
	FOREIGN KEY ("Line", "100% head") REFERENCES lines (line, head) MATCH FULL ON DELETE RESTRICT
);
CREATE UNIQUE INDEX "Its index" ON "Other side"."Line notes" ("100% head") WHERE "Line" = 2;
INSERT INTO "Other side"."Line notes" SELECT 2, id FROM ids WHERE n <= 10 UNION ALL VALUES (NULL::integer, NULL:::type);

-- One link has a foreign key that was never validated, and the others have none.
CREATE TABLE remarks (tenant integer, about :type, mentions :type, tags :type[]);
INSERT INTO remarks SELECT n, id, id, ARRAY[id, NULL] FROM ids WHERE n <= 10;
ALTER TABLE remarks ADD FOREIGN KEY (tenant, about) REFERENCES orders (tenant, id) NOT VALID;
DROP TABLE ids;
