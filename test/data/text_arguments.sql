-- Functions that rely on the implicit cast from text of version 1.x, in bodies that the
-- update cannot read.  It runs with mended=false, and then with mended=true to add the casts.

\if :mended
\set cast ::public.ulid
\else
\set cast ''
CREATE EXTENSION ulid;
CREATE DOMAIN order_id AS ulid;
CREATE FUNCTION own_time_of(id order_id) RETURNS timestamptz LANGUAGE sql AS 'SELECT id::timestamptz';
CREATE FUNCTION unrelated(names text[]) RETURNS text LANGUAGE sql AS 'SELECT max(n) FROM unnest(names) n';
\endif

\set body 'SELECT public.ulid_timestamp(id' :cast ')'
CREATE OR REPLACE FUNCTION time_of(id text) RETURNS timestamptz IMMUTABLE LANGUAGE sql AS :'body';

\set body 'BEGIN RETURN public.ULID_TIMESTAMP(id' :cast '); END'
CREATE OR REPLACE FUNCTION plpgsql_time_of(id text) RETURNS timestamptz IMMUTABLE LANGUAGE plpgsql AS :'body';

\set body 'SELECT own_time_of(id' :cast ')'
CREATE OR REPLACE FUNCTION calls_own(id text) RETURNS timestamptz LANGUAGE sql AS :'body';

-- This one names no function, so only the rehearsal finds it.
\set body 'SELECT id' :cast ' = other'
CREATE OR REPLACE FUNCTION is_same(id text, other uuid) RETURNS boolean LANGUAGE sql AS :'body';

SET client_min_messages = warning;
CREATE TABLE IF NOT EXISTS legacy (ref text DEFAULT '01JGJ4ZP00E008M8RW1KD7QH9C');
CREATE INDEX IF NOT EXISTS legacy_times ON legacy (time_of(ref), plpgsql_time_of(ref));
