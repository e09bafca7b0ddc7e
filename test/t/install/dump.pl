# Dumps in every format restore whole.

use strict;
use warnings;

use PostgreSQL::Test::Utils;
use Test::More;
use UlidTest qw(new_node sql sql_error store_sample sample_state);

my $node = new_node('dump');
my $folder = PostgreSQL::Test::Utils::tempdir();
$node->start;
store_sample($node, 'original');
my $original = sample_state($node, 'original');
like($original, qr/^ulid_view\|939\|/m, 'the sample has its rows');

my %ways = (
	plain => [ ['-Fp'], [ 'psql', '-X', '-v', 'ON_ERROR_STOP=1', '-f' ] ],
	custom => [ ['-Fc'], [ 'pg_restore', '--exit-on-error' ] ],
	parallel => [ [ '-Fd', '-j2' ], [ 'pg_restore', '--exit-on-error', '-j2' ] ]);

for my $way (sort keys %ways)
{
	my ($dump, $restore) = @{ $ways{$way} };
	my $database = "from_$way";

	sql($node, "CREATE DATABASE $database");
	$node->command_ok([ 'pg_dump', @{$dump}, '-f', "$folder/$way", 'original' ], "$way: dump");
	$node->command_ok([ @{$restore}, "$folder/$way", '-d', $database ], "$way: restore");
	is(sample_state($node, $database), $original, "$way: nothing changed");

	for my $type (qw(ulid ulid_flake))
	{
		like(
			sql_error($node, "UPDATE ${type}_main SET id = DEFAULT", $database),
			qr/the id changed/,
			"$way: the default and the trigger on $type work");
	}
}

done_testing();
