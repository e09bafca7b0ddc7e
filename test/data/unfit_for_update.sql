-- Objects of version 1.x that the update must refuse and name.  This follows sample_strings.sql.

CREATE TABLE unfit (id ids.ulid, as_uuid uuid, string varchar, strings text[],
	CONSTRAINT unfit_check CHECK (CASE string WHEN as_uuid THEN true END));
CREATE VIEW unfit_view AS SELECT CASE string::text WHEN as_uuid THEN 1 END FROM unfit;
CREATE UNIQUE INDEX unfit_index ON unfit (string) WHERE id = ANY (strings);

-- PostgreSQL 18 refuses such a key by itself, so a second CHECK takes its name there.
SELECT current_setting('server_version_num')::int < 180000 AS allows_key \gset
\if :allows_key
ALTER TABLE unfit ADD CONSTRAINT unfit_key FOREIGN KEY (string) REFERENCES ulid_main;
\else
ALTER TABLE unfit ADD CONSTRAINT unfit_key CHECK (CASE string WHEN as_uuid THEN true END);
\endif
