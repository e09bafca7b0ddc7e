# Up to 1.2 the functions named their library "$libdir/ulid", and now "ulid".
# A connection loads it once, and the update never leaves a name that fails.

use strict;
use warnings;

use File::Copy qw(copy);
use PostgreSQL::Test::Utils;
use Test::More;
use UlidTest qw(new_node sql sql_error answers major test_module);

my $node = new_node('install_library');
$node->start;

# This is the catalog that 1.2 made, as "make test-upgrade" shows, but for the
# last function, which is a user's.
sql($node, q{
	CREATE ROLE owner;
	GRANT CREATE ON DATABASE postgres TO owner;
	SET ROLE owner;
	CREATE EXTENSION ulid VERSION '1.2';
	RESET ROLE;
	UPDATE pg_proc SET probin = '$libdir/ulid' WHERE probin = 'ulid';
	REVOKE EXECUTE ON FUNCTION gen_uuid_v1 FROM PUBLIC;
	CREATE TABLE keyed (id ulid PRIMARY KEY DEFAULT gen_ulid_monotonic());
	INSERT INTO keyed SELECT FROM generate_series(1, 10);
	CREATE FUNCTION own_id() RETURNS ulid AS '$libdir/ulid', 'gen_ulid_monotonic' LANGUAGE C});

my $update = 'SET ROLE owner; ALTER EXTENSION ulid UPDATE;';
my $old_names = q{SELECT proname FROM pg_proc WHERE probin = '$libdir/ulid'};
my $libdir = sql($node, q{SELECT setting FROM pg_config WHERE name = 'PKGLIBDIR'});
my ($library) = grep { -f } glob "$libdir/ulid.{so,dylib}";

# A new folder in which this file passes for our library.
sub folder_with
{
	my ($file) = @_;
	my $folder = PostgreSQL::Test::Utils::tempdir();
	copy($file, $library =~ s{.*/}{$folder/}r) or BAIL_OUT("could not copy $file: $!");
	return $folder;
}

my $copy = folder_with($library);

SKIP:
{
	skip 'needs PostgreSQL 17 or earlier, where the two names can lead apart', 6
	  if major($node) >= 18;

	my $other = folder_with(test_module('hog_segments'));
	my %causes = (
		'no file' => [ '/nowhere', 'could not access file "ulid"' ],
		'another library' => [ "$other:\$libdir", 'could not find function' ],
		'a second copy' => [ "$copy:\$libdir", 'attempt to redefine parameter' ]);

	for my $case (sort keys %causes)
	{
		my ($path, $cause) = @{ $causes{$case} };
		my $setting = "SET dynamic_library_path = '$path';";
		like(
			sql_error($node, "$setting $update"),
			qr/55000: library names .*\nDETAIL: .*\Q$cause\E.*\nHINT: .*dynamic_library_path/,
			"the update is refused if the new name leads to $case");
		answers($node, "$setting SELECT count(*) FROM keyed WHERE id <= now()",
			10, 'and the database works as before');
	}
}

my $open = $node->background_psql('postgres');
$open->query_safe('INSERT INTO keyed DEFAULT VALUES');
sql($node, $update);
answers($node, $old_names, 'own_id', "the update renames all but the user's function");
answers($node, q{SELECT has_function_privilege('owner', 'gen_uuid_v1'::regproc, 'EXECUTE')},
	'f', 'and keeps privileges');

like(
	sql_error($node, "SET dynamic_library_path = '/nowhere'; DROP TABLE keyed"),
	qr/could not access file "ulid"/,
	'as the manual warns, a table with a key cannot be dropped without the library');

# Each copy of the library would have a sequence of its own.
my $one_sequence = q{SELECT bool_or(ulid_increment(own_id()) = gen_ulid_monotonic())
	FROM generate_series(1, 100)};
is($open->query_safe($one_sequence), 't', 'a connection that was open keeps its one library');
$open->quit;
answers($node, $one_sequence, 't', 'a new connection loads one for both names');

for my $name ('ulid', '$libdir/ulid')
{
	$node->append_conf('postgresql.conf', "shared_preload_libraries = '$name'");
	$node->restart;
	answers($node, $one_sequence, 't', "and so it is if $name is preloaded");
}

like(
	sql_error($node, "LOAD '$copy/ulid'"),
	qr/attempt to redefine parameter "ulid[.]/,
	'a second copy is refused, so it cannot add its hooks');

done_testing();
