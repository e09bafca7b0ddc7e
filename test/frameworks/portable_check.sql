-- Calls the parts of src/portable.sql that a tool could spoil while it reports success,
-- which are its regular expressions.  The result is one row with "true".
SELECT portable.ulid_is_valid('01563e3a-b5d3-d676-4c61-efb99302bd5b')
	AND portable.ulid_is_valid('{01563E3AB5D3D6764C61EFB99302BD5B}')
	AND portable.ulid_is_valid(chr(92) || 'x01563e3ab5d3d6764c61efb99302bd5b')
	AND NOT portable.ulid_is_valid('01563e3a-b5d3-d676-4c61-efb99302bd5')
	AND portable.ulid_to_typeid('01563e3a-b5d3-d676-4c61-efb99302bd5b', 'a_b')
		= 'a_b_01arz3ndektsv4rrffq69g5fav'
	AND portable.ulid_from_typeid('a_b_01arz3ndektsv4rrffq69g5fav')
		= '01563e3a-b5d3-d676-4c61-efb99302bd5b' AS works
