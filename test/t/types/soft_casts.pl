# Every cast that can fail does so softly for a caller that asks.

use strict;
use warnings;

use Test::More;
use UlidTest qw(start_node sql answers major test_module);

my $node = start_node('soft_casts');
plan skip_all => 'needs PostgreSQL 16, for soft errors' if major($node) < 16;

my $module = test_module('soft_call');
sql($node, "CREATE FUNCTION soft_sqlstate(regproc, \"any\") RETURNS text AS '$module' LANGUAGE C");

my $ulid = q{'01ARZ3NDEKTSV4RRFFQ69G5FAV'};
my %cases = (
	ulid_from_text => [ "text $ulid", q{text 'nope'}, '22P02' ],
	ulid_string_from_text => [ "text $ulid", q{text 'nope'}, '22P02' ],
	ulid_strings_from_text => [ "ARRAY[$ulid, NULL]", "ARRAY[$ulid, 'nope']", '22P02' ],
	ulid_from_bpchar => [ "bpchar $ulid", q{bpchar 'nope'}, '22P02' ],
	ulid_from_bytea => [ q{bytea 'sixteen bytes...'}, q{bytea 'short'}, '22P03' ],
	timestamptz_to_ulid => [ 'now()', q{timestamptz '1969-01-01'}, '22008' ],
	timestamp_to_ulid => [ 'localtimestamp', q{timestamp 'infinity'}, '22008' ],
	ulid_flake_from_text => [ q{text '00CMXB6TAK4SA'}, q{text '42'}, '22P02' ],
	ulid_flake_from_timestamptz => [ 'now()', q{timestamptz '2020-01-01'}, '22008' ],
	ulid_flake_from_bigint => [ '1::bigint', '(-1)::bigint', '22003' ],
	ulid_flake_from_smallint => [ '1::smallint', '(-1)::smallint', '22003' ],
	ulid_flake_from_integer => [ '1', '-1', '22003' ]);

for my $function (sort keys %cases)
{
	my ($good, $bad, $state) = @{ $cases{$function} };

	# A function may be overloaded, with the same code for text and for varchar.
	my $oid = "(SELECT min(oid) FROM pg_proc WHERE proname = '$function')";
	answers($node, "SELECT soft_sqlstate($oid, $good), soft_sqlstate($oid, $bad)",
		"00000|$state", $function);
}

answers(
	$node, q{SELECT DISTINCT proname FROM pg_cast JOIN pg_proc p ON p.oid = castfunc
		WHERE probin = 'ulid' AND NOT proleakproof ORDER BY 1},
	join("\n", sort keys %cases), 'those are all the casts that can fail');

done_testing();
