-- From version 2.0 to 3.0.

\echo Use "ALTER EXTENSION ulid UPDATE TO '3.0'" to load this file. \quit
