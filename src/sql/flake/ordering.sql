-- How ulid_flake compares, sorts and hashes: with bigint's own code.

@set type=ulid_flake peer=bigint reverse_mark=
@set language=internal library= symbol=int8 compare=btint8cmp
@set sort=btint8sortsupport skip=btint8skipsupport
@set hash=hashint8 hash_extended=hashint8extended
@set distance=brin_minmax_multi_distance_int8
@include key/ordering.sql
