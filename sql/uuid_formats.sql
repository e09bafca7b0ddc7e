-- UUIDs as bytes and as text.
\pset format unaligned
\pset tuples_only on
SET TimeZone = 'UTC';
SET DateStyle = 'ISO';

\set id '''77b99cea-8ab4-11e8-96a8-185e0fad6335''::uuid'

SELECT style, uuid_format(:id, style), uuid_parse(uuid_format(:id, style))
FROM unnest('{canonical, hex, braced, urn, dense, DENSE}'::text[]) style;

-- The guid bytes are what Python's UUID.bytes_le gives.
SELECT byte_order, uuid_to_bytes(:id, byte_order), uuid_from_bytes(uuid_to_bytes(:id, byte_order), byte_order)
FROM unnest('{standard, dense, guid}'::text[]) byte_order;

-- Dense text is core's base64 of the dense bytes, for any UUID.
SELECT bool_and(uuid_format(id, 'dense') || '==' = '@' || encode(uuid_to_bytes(id, 'dense'), 'base64')),
	bool_and(uuid_format(id, 'canonical') = id::text)
FROM generate_series(1, 1000) i, CAST(md5(i::text) AS uuid) id;

-- Computed by team-spectre/go-uuid: 88bec2db-2e24-11e3-8813-487685929359.
SELECT uuid_parse(input) FROM unnest(ARRAY['@EeMuJIi+wtuIE0h2hZKTWQ', '@EeMuJIi+wtuIE0h2hZKTWQ==',
	' @EeMuJIi-wtuIE0h2hZKTWQ ', 'URN:UUID:88BEC2DB-2E24-11E3-8813-487685929359']) input;

SELECT outcomes(
	$$uuid_parse('@EeiKtHe5nOqWqBheD61jN')$$,
	$$uuid_parse('@EeiKtHe5nOqW*BheD61jNQ')$$,
	$$uuid_parse('@EeiKtHe5nOqWqBheD61jNQ=')$$,
	$$uuid_parse('@EeiKtHe5nOqWqBheD61jNR')$$,
	$$uuid_parse('urn:uuid:77b99cea')$$,
	$$uuid_parse('')$$,
	$$uuid_format(gen_random_uuid(), 'short')$$,
	$$uuid_to_bytes(gen_random_uuid(), 'mysql')$$,
	$$uuid_from_bytes('\x0102', 'dense')$$);

-- uuid_infer(): nil; only standard is possible; only dense is; both are the same.
SELECT outcomes(
	$$uuid_infer('\x00000000000000000000000000000000')$$,
	$$uuid_infer('\xf81d4fae7dec41d0a76500a0c91e6bf6')$$,
	$$uuid_infer('\x11e9facf911b98d790800a8691332088', 'standard')$$,
	$$uuid_infer('\x41114111411141118000000000000000')$$);

-- Both are possible.  A believable version 1 time wins, even against "prefer";
-- of 2018 and 1999 the nearer wins; one before 1970 or far ahead does not count.
SELECT outcomes(
	$$uuid_infer('\x77b99cea8ab411e896a8185e0fad6335', 'dense')$$,
	$$uuid_infer('\x11e88ab477b94cea96a8185e0fad6335', 'standard')$$,
	$$uuid_infer('\x11e88ab477b911d396a8185e0fad6335')$$,
	$$uuid_infer('\x11d38ab477b911e896a8185e0fad6335')$$,
	$$uuid_infer('\x11008ab477b94cea96a8185e0fad6335')$$,
	$$uuid_infer('\x1f008ab477b94cea96a8185e0fad6335', 'standard')$$,
	$$uuid_infer('\x1f008ab477b94cea96a8185e0fad6335', 'dense')$$);

SELECT outcomes(
	$$uuid_infer('\xffffffffffffffffffffffffffffffff', 'standard')$$,
	$$uuid_infer('\x00')$$,
	$$uuid_infer('\x00000000000000000000000000000000', 'guid')$$,
	$$uuid_infer(NULL)$$);
