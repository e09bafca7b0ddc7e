# docs/leaving.md: the recipes lose nothing, and leave nothing that needs the extension.

use strict;
use warnings;

use Manual qw(steps);
use RichSchema;
use Test::More;
use UlidTest qw(start_node sql sql_error answers);

my $node = start_node('leaving');

my ($portable) = steps('leaving', 'What replaces the functions');
my ($ulid_tables, $ulid_recipe) = steps('leaving', 'From ulid to uuid');
my ($flake_table, $flake_recipe) = steps('leaving', 'From ulid_flake to bigint');
my ($partitions, $partition_recipe) = steps('leaving', 'A table partitioned by the id');
my ($find_functions, $drop) = steps('leaving', 'Dropping the extension');

my $load_partitions = "\\i test/data/rich_partitions.sql\n";
my %as_ulid = (parent => 'customers', type => 'ulid', default => 'gen_ulid_v7()');
my %as_uuid = (type => 'uuid', default => 'portable.gen_ulid_v7()');
my $key_recipe = $ulid_recipe =~ s/,\s+also.*\]//r =~ s/^ALTER.*\n//mr;

# The rich schema's events have the same ids as its customers.
my $accept = join ',',
  qw[touch() customers.id customers.referrer customers.tags clicks.id clicks.referrer
  lines remarks.about calls.caller events.id views.event stars.event],
  '"\\"Other side\\".\\"Line notes\\".\\"100% head\\""';
s/new_default/accept => '{$accept}', new_default/
  for $ulid_recipe, $key_recipe, $flake_recipe, $partition_recipe;

{
	# The twin has never had the extension.
	my $contrib = 'CREATE EXTENSION btree_gist; CREATE EXTENSION btree_gin;';
	my $rich = RichSchema->new(
		$node, %as_ulid,
		then => "$load_partitions GRANT SELECT (kind) ON events TO PUBLIC;" . q{
			ALTER TABLE customers ADD tags :type[] DEFAULT '{}';
			ALTER TABLE customers ALTER tags TYPE :type[] USING ARRAY[id, referrer];
			CREATE INDEX ON customers USING gin (tags);
			CREATE INDEX ON customers USING gin (referrer);
			CREATE INDEX ON lines USING gist (head);
			CREATE INDEX ON remarks USING brin (about);
			ALTER TABLE customers ADD EXCLUDE USING gist (id WITH =);});
	$rich->run($portable);
	$rich->refuses('GiST and GIN, without contrib',
		$ulid_recipe, qr/type uuid has no default operator class for access method "gi/);
	$rich->converts('ulid',
		$contrib . $ulid_recipe . $partition_recipe =~ s/\(body\)/(kind)/r . $drop,
		%as_uuid, first => "$contrib $portable");
}

{
	my ($counter, $default) = $flake_recipe =~ /(CREATE SEQUENCE.*?)CALL.*?\$\$(.*)\$\$/s;
	my $rich = RichSchema->new(
		$node,
		parent => 'clicks',
		type => 'ulid_flake',
		default => 'gen_ulid_flake()',
		then => $load_partitions);
	$rich->converts(
		'flake',
		$flake_recipe . $flake_recipe =~ s/\Q$counter\E/ /r =~ s/'clicks'/'events'/gr . $drop,
		type => 'bigint',
		default => $default =~ s/\s+/ /gr,
		first => $counter);
}

{
	my $domain =
	  'CREATE DOMAIN customer_id AS %s CONSTRAINT known CHECK (uuid_send(VALUE::uuid) > %s);';
	my ($over_ulid, $over_uuid) = map { sprintf $domain, $_, q{'\x00'} } qw(ulid uuid);
	my $rich = RichSchema->new(
		$node, %as_ulid,
		type => 'customer_id',
		ids => RichSchema::ids($node, 'ulid'),
		first => "CREATE EXTENSION ulid; $portable $over_ulid",
		then => 'ALTER TABLE customers DROP CONSTRAINT customers_check');
	$rich->refuses('a domain left out',
		$key_recipe, qr/column public.customers.id had domain = public.customer_id/);

	my $recipe =
	  $key_recipe =~ s/'uuid'/'customer_id'/r =~ s/(?=CALL pg_temp.end_)/DROP DOMAIN old;/r =~
	  s/(?=CALL pg_temp.convert_)/CALL pg_temp.protect_schema(); ALTER DOMAIN customer_id RENAME TO old; $over_uuid/r;
	$rich->refuses(
		'a domain without its constraint',
		$recipe =~ s/CONSTRAINT known.*?;/;/r,
		qr/constraint known on public.customer_id is missing/);
	$rich->converts(
		'a domain', $recipe . $drop, %as_uuid,
		type => 'customer_id',
		ids => RichSchema::ids($node, 'uuid'),
		first => "$portable $over_uuid");
}

# Each of these is on a parent that is replaced, and stays only if the user restores it.
my %parent_has = (
	'GRANT SELECT ON events TO app' => 'table public.events had privileges',
	'GRANT UPDATE (kind) ON views_1 TO app' => 'column public.views_1.kind had privileges',
	q{COMMENT ON TABLE events IS 'c'} => 'table public.events had comment = c',
	'ALTER TABLE events ENABLE ROW LEVEL SECURITY' => 'had row security = true',
	'ALTER TABLE events REPLICA IDENTITY FULL' => 'had replica identity = f',
	'ALTER TABLE ONLY events ALTER kind SET STATISTICS 7' => 'had statistics target = 7',
	'CREATE POLICY p ON events USING (true)' => 'policy p on public.events is missing',
	'CREATE STATISTICS s ON kind, actor FROM events' => 'statistics object public.s is missing',
	'ALTER PUBLICATION changes ADD TABLE events' =>
	  'public.events in publication changes is missing',
	'CREATE TRIGGER t BEFORE UPDATE ON events FOR EACH ROW EXECUTE FUNCTION touch()' =>
	  'trigger t on public.events is missing');
{
	my $always = 'ALTER TABLE events ENABLE ALWAYS TRIGGER t;';
	my $all = join '', map { "$_;\n" } sort keys %parent_has;
	my $rich = RichSchema->new(
		$node, %as_ulid,
		first => "CREATE EXTENSION ulid; $portable",
		then => "$load_partitions ALTER TABLE views ADD kind text; $all $always");
	my $recipe_with = sub { $partition_recipe =~ s/^GRANT.*/$_[0]/mr };

	$rich->refuses('a bare parent', $recipe_with->(''), qr/would lose part of the schema/);
	my $losses = $rich->errors($recipe_with->(''));
	like($losses, qr/\Q$parent_has{$_}\E/, "$_: the loss is named") for sort keys %parent_has;
	$rich->refuses('a trigger that no longer fires always',
		$recipe_with->($all), qr/trigger t on public.events had enabled = A/);
	$rich->converts('a restored parent', $key_recipe . $recipe_with->("$all $always"), %as_uuid);
}

# The manual's own tables, from here on.
sql($node, qq{$ulid_tables $flake_table $partitions $portable
	CREATE TABLE events_later PARTITION OF events DEFAULT;
	INSERT INTO customers DEFAULT VALUES; INSERT INTO clicks DEFAULT VALUES;
	CREATE FUNCTION forgotten() RETURNS text LANGUAGE sql AS 'SELECT gen_uuid_v1()::text'});

answers($node, $find_functions, 'forgotten()', 'a function that calls the extension is found');
like(
	sql_error($node, $drop),
	qr/2BP01.*column id of table/s,
	'too early, the drop names what is left');
answers(
	$node, q{BEGIN; DROP EXTENSION ulid CASCADE;
	SELECT count(*) FROM information_schema.columns WHERE table_name = 'invoices'; ROLLBACK},
	0, 'the trap: CASCADE drops the columns');
like(
	sql_error($node, "BEGIN; ALTER TABLE customers ALTER tags TYPE uuid[]; $drop"),
	qr/default value for column tags/,
	'a constant default keeps its old type');

sql($node, "$ulid_recipe $flake_recipe $partition_recipe");
my $now = q{BETWEEN now() - interval '1 ms' AND clock_timestamp()};
answers(
	$node,
	"INSERT INTO customers DEFAULT VALUES RETURNING ulid_timestamp(id::ulid) $now, uuid_is_v7(id)",
	't|t',
	'a new uuid key is of version 7 and of this moment');
answers($node,
	"INSERT INTO clicks DEFAULT VALUES RETURNING ulid_flake_timestamp(id::ulid_flake) $now",
	't', 'a new bigint key is a flake of this moment');
sql($node, $drop);
answers(
	$node, q{
	INSERT INTO events (id) VALUES ('019b76da-a7ff-7000-8000-000000000000'),
		('019b76da-a800-7000-8000-000000000000') RETURNING tableoid::regclass},
	"events_2025\nevents_later", 'the partitions still meet at the first millisecond of 2026');

done_testing();
