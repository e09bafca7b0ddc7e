# The changelog's step from 1.x gives every generated time column its CHECK.

use strict;
use warnings;

use Manual qw(examples);
use Test::More;
use UlidTest qw(start_node sql sql_error answers);

my $node = start_node('time_column');
my ($step) =
  map { $_->{code} } examples('CHANGELOG.md', 'Extra steps from 1.x', 'sql before-update');
my ($mend) =
  map { $_->{code} } examples('CHANGELOG.md', 'Extra steps from 1.x', 'sql stale-rows');

sub is_served
{
	my ($table) = @_;
	return 0 +
	  (sql($node, "SET enable_sort = off; EXPLAIN SELECT * FROM $table ORDER BY created_at") !~
		  /Sort\s+\(/);
}

# Each table has its key's type, its column's definition, and whether the key can serve that.
my %tables = (
	called => [ 'ulid', 'timestamptz GENERATED ALWAYS AS (ulid_timestamp(id)) STORED', 1 ],
	'"Odd %s"' => [ 'ulid', 'timestamptz(3) GENERATED ALWAYS AS (id::timestamptz) STORED', 1 ],
	flakes =>
	  [ 'ulid_flake', 'timestamptz GENERATED ALWAYS AS (ulid_flake_timestamp(id)) STORED', 1 ],
	uuids => [ 'uuid', 'timestamptz GENERATED ALWAYS AS (ulid_timestamp(id::ulid)) STORED', 1 ],
	rounded => [ 'ulid', 'timestamptz(0) GENERATED ALWAYS AS (ulid_timestamp(id)) STORED', 0 ],
	plain => [ 'ulid', 'timestamptz DEFAULT now()', 0 ]);
sql($node, q{ALTER DATABASE postgres SET session_preload_libraries = 'ulid'});
for my $table (sort keys %tables)
{
	my ($type, $column) = @{ $tables{$table} };
	my $generator = $type eq 'ulid_flake' ? 'gen_ulid_flake' : 'gen_ulid';
	sql($node, "CREATE TABLE $table (id $type PRIMARY KEY DEFAULT $generator(), created_at $column);
		INSERT INTO $table SELECT FROM generate_series(1, 10)");
}
sql($node, 'CREATE TABLE parted (LIKE called INCLUDING ALL) PARTITION BY HASH (id);
	CREATE TABLE part PARTITION OF parted FOR VALUES WITH (MODULUS 1, REMAINDER 0)');

is(is_served('called'), 0, 'a generated column is not served before the step');
sql($node, $step);
is(is_served($_), $tables{$_}[2], "$_: after the step") for sort keys %tables;
is(is_served('parted'), 1, 'parted: after the step');
is(sql($node, "\\set ECHO queries\n$step") =~ /^ALTER/m ? 'some' : 'none',
	'none', 'a second run has nothing to do');

# Every other time is rounded up, through a parent whose column is plain.
sql($node, q{CREATE TABLE parent (id ulid);
	CREATE TABLE orders (created_at timestamptz GENERATED ALWAYS AS (ulid_timestamp(id)) STORED,
		PRIMARY KEY (id)) INHERITS (parent);
	ALTER TABLE parent ADD created_at timestamptz;
	INSERT INTO orders SELECT gen_ulid(to_timestamp(n / 2.0)) FROM generate_series(1, 1000) n;
	UPDATE parent SET created_at = created_at::timestamptz(0)});
like(
	sql_error($node, $step),
	qr/23514: .*"orders" is violated/,
	'the step names a table with stale rows');
sql($node, "$mend $step");
answers($node, 'SELECT count(DISTINCT created_at) FROM parent', 1000, 'the changelog mends them');
is(is_served('orders'), 1, 'and the step then works');

done_testing();
