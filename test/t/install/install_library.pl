# The library can be named "ulid" or "$libdir/ulid", and a connection loads it once.

use strict;
use warnings;

use File::Copy qw(copy);
use PostgreSQL::Test::Utils;
use Test::More;
use UlidTest qw(start_node sql sql_error answers);

my $node = start_node('install_library');
sql($node, q{CREATE TABLE keyed (id ulid PRIMARY KEY);
	CREATE FUNCTION own_id() RETURNS ulid AS '$libdir/ulid', 'gen_ulid_monotonic' LANGUAGE C});

like(
	sql_error($node, "SET dynamic_library_path = '/nowhere'; DROP TABLE keyed"),
	qr/could not access file "ulid"/,
	'as the manual says, a table with a key cannot be dropped without the library');

# Each copy of the library would have a sequence of its own.
my $one_sequence = q{SELECT bool_or(ulid_increment(own_id()) = gen_ulid_monotonic())
	FROM generate_series(1, 100)};
answers($node, $one_sequence, 't', 'a connection loads one library for both names');

for my $name ('ulid', '$libdir/ulid')
{
	$node->append_conf('postgresql.conf', "shared_preload_libraries = '$name'");
	$node->restart;
	answers($node, $one_sequence, 't', "and so it is if $name is preloaded");
}

my $libdir = sql($node, q{SELECT setting FROM pg_config WHERE name = 'PKGLIBDIR'});
my ($library) = grep { -f } glob "$libdir/ulid.{so,dylib}";
my $folder = PostgreSQL::Test::Utils::tempdir();
copy($library, $folder) or BAIL_OUT("could not copy $library: $!");
like(
	sql_error($node, "LOAD '$folder/ulid'"),
	qr/attempt to redefine parameter "ulid[.]/,
	'a second copy is refused, so it cannot add its hooks');

done_testing();
