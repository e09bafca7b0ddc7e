-- The install script.  It is joined from src/sql by scripts/join-sql.awk.

\echo Use "CREATE EXTENSION ulid" to load this file. \quit

-- The extension is trusted, so this runs as a superuser in a schema that may
-- be anyone's.  Nothing here says OR REPLACE or IF NOT EXISTS, and nothing is
-- called: every reference is to an exact signature, in pg_catalog or made here.

@include key/type.sql type=ulid peer=uuid send=uuid_send
COMMENT ON TYPE ulid IS '128-bit id: Unix milliseconds, then 80 random bits';

@include ulid/casts.sql
@include ulid/parts.sql
@include ulid/generators.sql
@include ulid/ordering.sql

@include key/type.sql type=ulid_flake peer=bigint send=int8send
COMMENT ON TYPE ulid_flake IS '64-bit id: milliseconds since an epoch, then 20 bits';

@include flake/casts.sql
@include flake/parts.sql
@include flake/generators.sql
@include flake/ordering.sql

@include uuid.sql
