# docs/migration.md and docs/leaving.md, on tables that Citus distributes by another column.

use strict;
use warnings;

use Engine qw(citus_cluster);
use Manual qw(steps);
use Test::More;
use UlidTest qw(sql sql_error answers);

my ($coordinator, @workers) = citus_cluster();
my (undef, $from_uuid) = steps('migration', 'From uuid');
my $to_uuid = $from_uuid =~ s/'ulid'/'uuid'/r =~ s/gen_ulid_v7/gen_random_uuid/r;

# Citus warns of each temporary function that the workers will not have it.
sub errors
{
	my ($recipe) = @_;
	return sql_error($coordinator, "SET client_min_messages = error; $recipe");
}

sql($coordinator, q{CREATE EXTENSION ulid;
	CREATE TABLE customers (tenant integer, id uuid DEFAULT gen_ulid_v7(), PRIMARY KEY (tenant, id));
	CREATE TABLE invoices (tenant integer, customer uuid,
		CONSTRAINT billed FOREIGN KEY (tenant, customer) REFERENCES customers);
	COMMENT ON CONSTRAINT billed ON invoices IS 'kept';
	SELECT create_distributed_table('customers', 'tenant'), create_distributed_table('invoices', 'tenant');
	INSERT INTO customers SELECT generate_series(1, 100);
	INSERT INTO invoices TABLE customers});

my $links =
  q{SELECT id::uuid FROM customers c JOIN invoices i ON (i.tenant, customer) = (c.tenant, id)
	ORDER BY c.tenant};
my $shard_types = q{SET citus.show_shards_for_app_name_prefixes = '*';
	SELECT DISTINCT atttypid::regtype FROM pg_attribute JOIN pg_class ON oid = attrelid
	WHERE relname ~ '^(customers|invoices)_\d+$' AND attname IN ('id', 'customer')};
my $before = sql($coordinator, $links);

for my $case ([ ulid => $from_uuid ], [ uuid => $to_uuid ])
{
	my ($type, $recipe) = @$case;
	is(errors($recipe), '', "to $type: the recipe runs");
	answers($_, $shard_types, $type, "to $type: the shards of " . $_->name . ' have changed')
	  for @workers;
	answers($coordinator, $links, $before, "to $type: every link is kept");
	like(sql_error($coordinator, 'INSERT INTO invoices VALUES (1, gen_random_uuid())'),
		qr/23503/, "to $type: the foreign key holds");
}

my (undef, $from_text) = steps('migration', 'From text or char(26)');
sql($coordinator, q{
	CREATE TABLE users (id text PRIMARY KEY DEFAULT gen_ulid());
	CREATE TABLE logins (tenant integer, user_id text REFERENCES users);
	SELECT create_reference_table('users');
	SELECT create_distributed_table('logins', 'tenant');
	INSERT INTO users VALUES ('01ARZ3NDEKTSV4RRFFQ69G5FAV');
	INSERT INTO logins SELECT generate_series(1, 10), id FROM users});
is(errors($from_text =~ s/BEGIN;\K/SET LOCAL citus.enable_local_execution = off;/r),
	'', 'a reference table converts from text');
answers($coordinator, 'SELECT DISTINCT user_id FROM logins JOIN users ON id = user_id',
	'01ARZ3NDEKTSV4RRFFQ69G5FAV', 'with its distributed child');

sql($coordinator,
	q{CREATE TABLE tags (tenant integer, id uuid); CREATE TABLE uses (tenant integer, tag uuid);
	SELECT create_distributed_table('tags', 'tenant'), create_distributed_table('uses', 'tenant');
	INSERT INTO tags VALUES (1, 'f81d4fae-7dec-41d0-a765-00a0c91e6bf6'); INSERT INTO uses SELECT 2, id FROM tags}
);
like(
	errors($from_uuid =~ s/customers/tags/r),
	qr/links: uses.tag has .*\ntimes: tags.id has /,
	"the checks read the workers' rows");

done_testing();
