-- From version 1.2 to 1.3.

\echo Use "ALTER EXTENSION ulid UPDATE TO '1.3'" to load this file. \quit

-- Like the script of 1.0, this runs as a superuser in a schema that may be
-- anyone's, so every reference is to an exact signature.
