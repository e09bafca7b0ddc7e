# A comparison of an id with another type means on a foreign table what it means
# on a local one, whether or not postgres_fdw may send it.

use strict;
use warnings;

use PeerQuery qw(filter change join_query);
use PeerTwin qw(columns fill several agree);
use Test::More;
use UlidTest qw(start_node sql answers);

my $node = start_node('foreign_tables');

# Both servers lead back to this database.  Only "shipping" is sent our operators.
my $address = sprintf q{host '%s', port '%d', dbname 'postgres'}, $node->host, $node->port;
sql($node, "CREATE EXTENSION postgres_fdw;
	CREATE SERVER shipping FOREIGN DATA WRAPPER postgres_fdw OPTIONS ($address, extensions 'ulid');
	CREATE SERVER fetching FOREIGN DATA WRAPPER postgres_fdw OPTIONS ($address);
	CREATE USER MAPPING FOR CURRENT_USER SERVER shipping;
	CREATE USER MAPPING FOR CURRENT_USER SERVER fetching;
	CREATE SCHEMA remote");

sub create_foreign_table
{
	my ($name, $columns, $server, @options) = @_;
	my $options = join ', ', q{schema_name 'remote'}, @options;
	return sql(
		$node, "CREATE TABLE remote.$name ($columns);
		CREATE FOREIGN TABLE $name ($columns) SERVER $server OPTIONS ($options)");
}

# Tests a query's rows, and that the remote server did the part that matters.
sub answers_remotely
{
	my ($query, $expected, $sent, $name) = @_;
	my (undef, $rows, $error) = $node->psql('postgres', $query);
	is($rows . $error, $expected, $name);
	return like(sql($node, "EXPLAIN (VERBOSE) $query"), qr/Remote SQL: .*$sent/, "$name: sent");
}

sql($node, q{CREATE TABLE ids (id ulid PRIMARY KEY);
	INSERT INTO ids SELECT lpad(to_hex(n), 32, '0')::uuid FROM generate_series(1, 3000) n;
	CREATE TABLE flakes (id ulid_flake PRIMARY KEY);
	INSERT INTO flakes SELECT generate_series(1, 3000)});
create_foreign_table('links', 'id ulid, u uuid, upper text, lower text, mixed text', 'shipping');
create_foreign_table('numbers', 'i integer, s smallint', 'shipping');
sql($node, q{INSERT INTO remote.links SELECT id, id, id, lower(id::text),
		CASE WHEN id::text ~ '[13579]$' THEN id::text ELSE id::uuid::text END FROM ids;
	INSERT INTO remote.numbers SELECT n, n FROM generate_series(1, 3000) n;
	ANALYZE ids, flakes, links, numbers});

answers_remotely("SELECT count(*) FROM $_", 3000, 'WHERE', $_)
  for 'ids JOIN links l ON ids.id = l.upper AND ids.id = l.lower',
  'ids JOIN links l ON ids.id = l.upper AND ids.id = l.u',
  'links WHERE id = upper AND id = lower', 'links WHERE upper = id AND lower = id',
  'links WHERE u::ulid = lower';
answers_remotely(
	q{SELECT count(*) FROM links WHERE u::ulid = '0000000000000000000000000a'::varchar},
	1, 'WHERE', 'a cast that the user wrote');
answers_remotely(
	'SELECT ids.id FROM ids JOIN links ON ids.id = mixed ORDER BY ids.id LIMIT 3',
	join("\n", map { sprintf '%026d', $_ } 1 .. 3),
	'ORDER BY', 'strings are sorted as ids');
answers_remotely("SELECT id::bigint AS n FROM flakes JOIN numbers ON $_ ORDER BY id LIMIT 2",
	"1\n2", 'ORDER BY', "flakes are sorted through $_")
  for 'id = i', 'i = id', 'id = s';
answers(
	$node, 'DELETE FROM ids WHERE id NOT IN (SELECT id FROM links WHERE id = upper AND id = lower);
	SELECT count(*) FROM ids', 3000, 'a DELETE of orphans finds none');

my @settings =
  ('plan_cache_mode = force_generic_plan', map { "enable_$_ = off" } qw(hashjoin nestloop sort));

# From 17 on, postgres_fdw can send a semi-join whose condition it must check itself.
# That statement is invalid, and so fails, with core's types too.
my $refusals = qr/missing FROM-clause entry for table "r\d+"/;

for my $type (qw(ulid ulid_flake))
{
	my @tables = map { "${type}_$_" } qw(local shipped estimated fetched);
	my ($local, $shipped, $estimated, $fetched) = @tables;

	# With remote estimates, a join can also send its condition once for each outer row.
	sql($node, "CREATE TABLE $local (@{[ columns($type) ]}); CREATE INDEX ON $local (id)");
	create_foreign_table($shipped, columns($type), 'shipping');
	create_foreign_table($estimated, columns($type), 'shipping', q{use_remote_estimate 'true'});
	create_foreign_table($fetched, columns($type), 'fetching');
	fill($node, $type, $_) for @tables;
	sql($node, "ANALYZE remote.$estimated");

	agree($node, "$type, $_->[0]", $_->[1], settings => \@settings, refusals => $refusals)
	  for [ filters => [ several(400, \&filter, $type, $shipped, $shipped, $fetched) ] ],
	  [ joins => [ several(500, \&join_query, $type, $shipped, @tables) ] ],
	  [ changes => [ several(200, \&change, $type, $shipped, @tables) ] ];
}

done_testing();
