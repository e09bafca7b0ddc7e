-- From version 17 on, COPY can skip rows with a bad id.
\pset format unaligned
\pset tuples_only on

CREATE TEMP TABLE loaded (id ulid, flake ulid_flake);
COPY loaded FROM STDIN (FORMAT csv, ON_ERROR ignore);
01ARZ3NDEKTSV4RRFFQ69G5FAV,00CMXB6TAK4SA
81ARZ3NDEKTSV4RRFFQ69G5FAV,00CMXB6TAK4SA
01ARZ3NDEKTSV4RRFFQ69G5FAV,80CMXB6TAK4SA
\.
TABLE loaded;
