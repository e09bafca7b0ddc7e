-- From version 16 on, bad text is a soft error.
\pset format unaligned
\pset tuples_only on

SELECT pg_input_is_valid('01ARZ3NDEKTSV4RRFFQ69G5FAV', 'ulid'), pg_input_is_valid(repeat('Z', 26), 'ulid'),
	pg_input_is_valid('{01ARZ3NDEKTSV4RRFFQ69G5FAV,x}', 'ulid[]'),
	pg_input_is_valid('00CMXB6TAK4SA', 'ulid_flake'), pg_input_is_valid('42', 'ulid_flake');
SELECT * FROM pg_input_error_info('01ARZ3NDEITSV4RRFFQ69G5FAV', 'ulid') \gx
SELECT * FROM pg_input_error_info('42', 'ulid_flake') \gx
