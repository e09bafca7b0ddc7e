-- From version 18 on, the server shows the name and version of a library.
\pset format unaligned
\pset tuples_only on

SELECT module_name, m.version LIKE extversion || '._%'
FROM gen_ulid(), pg_get_loaded_modules() m JOIN pg_extension ON extname = module_name
WHERE extname = 'ulid';
