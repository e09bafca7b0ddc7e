-- Written to match what pg_dump makes of a database that uses pgx_ulid.

SELECT pg_catalog.set_config('search_path', '', false);

CREATE EXTENSION IF NOT EXISTS citext WITH SCHEMA public;

CREATE EXTENSION IF NOT EXISTS pgx_ulid WITH SCHEMA public;

COMMENT ON EXTENSION pgx_ulid IS 'ulid type and methods';

CREATE TABLE public.people (
    id public.ulid DEFAULT public.gen_monotonic_ulid() NOT NULL,
    token public.ulid DEFAULT public.gen_ulid(),
    name public.citext
);

CREATE VIEW public.people_since AS
 SELECT (people.id)::uuid AS id,
    (people.id)::timestamp without time zone AS made,
    public.ulid_to_bytea(people.id) AS bytes
   FROM public.people
  WHERE ((people.id OPERATOR(public.>=) public.timestamp_to_ulid('2016-01-01 00:00:00'::timestamp without time zone)) AND (people.name OPERATOR(public.=) 'ADA'::public.citext));

COPY public.people (id, token, name) FROM stdin;
01ARZ3NDEKTSV4RRFFQ69G5FAV	\N	Ada
01EWZCKGGX0DY4TYXV0G3X3RP6	\N	OPERATOR(public.=)
\.

ALTER TABLE ONLY public.people
    ADD CONSTRAINT people_pkey PRIMARY KEY (id);
