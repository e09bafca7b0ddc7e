# docs/troubleshooting.md: each query that it calls slow has the symptom, and the
# query that it gives instead has the same rows without the symptom.

use strict;
use warnings;

use Manual qw(steps);
use PostgreSQL::Test::Utils;
use Test::More;
use UlidTest qw(start_node sql);

my $node = start_node('troubleshooting');
my ($tables) = steps('troubleshooting');
sql($node, $tables);

my $scan = qr/Seq Scan on (?:visits|sessions|clicks)/;
my $late_partition = qr/events_late [^\n]* \(actual/x;
my $as_tenant = q{CREATE ROLE tenant; GRANT SELECT ON visits, links TO tenant;
	ALTER TABLE visits ENABLE ROW LEVEL SECURITY; CREATE POLICY own ON visits USING (tenant = 0);
	SET LOCAL ROLE tenant;};

# An empty file stands for a partition on another server.
my $foreign_partition =
  q{CREATE EXTENSION file_fdw; CREATE SERVER files FOREIGN DATA WRAPPER file_fdw;
	DROP TABLE events_late; ALTER TABLE events DROP CONSTRAINT events_pkey;
	CREATE FOREIGN TABLE events_late PARTITION OF events
		FOR VALUES FROM (ulid_lower_bound('2026-03-01')) TO (MAXVALUE)
		SERVER files OPTIONS (filename '/dev/null');};

# For each heading, the symptom in a plan, and what the page's text assumes.
my %cases = (
	'The time is converted before it is compared' => [$scan],
	'The query has a long list of times' => [$scan],
	'The query has `< ANY` or `> ANY`' => [$scan],
	'The query sorts by a cast of the id' => [$scan],
	'The flakes are in a `bigint` column, or have their own epoch' => [$scan],
	q{An index's expression compares an id with a time} =>
	  [ $scan, 'SET LOCAL ulid.enable_time_planning = off;' ],
	'The id is cast to text' => [$scan],
	'A `ulid` is joined to a `uuid` column' => [$scan],
	'Strings under row-level security' => [ $scan, $as_tenant ],
	'The time comes out of a `UNION ALL`' => [$late_partition],
	'A join makes three or more times equal' => [$late_partition],
	'Some partitions are foreign tables' => [ $late_partition, $foreign_partition ],
	'The scan is not index-only' => [qr/Index Scan/],
	'The query sorts by the time and then by another column' =>
	  [ qr/Sort/, 'CREATE INDEX ON visits (id, tenant);' ]);

# Returns the plan and the sorted rows of the last of some statements.
sub plan_and_rows
{
	my ($setup, $statements) = @_;
	my ($before, $query) = $statements =~ /\A(.*;\n)?(.*;)\s*\z/s;
	my $start = "BEGIN; $setup " . ($before // '');

	return (
		sql($node, "$start EXPLAIN (ANALYZE) $query"),
		join "\n",
		sort split /\n/,
		sql($node, "$start $query"));
}

# Only newer minor releases count the cast of a subquery's result as leaky.
# PostgreSQL's own cast from text to uuid shows what this one does.
my ($own_cast) = plan_and_rows(
	"$as_tenant RESET ROLE; ALTER TABLE visits ADD twin uuid UNIQUE; SET LOCAL ROLE tenant;",
	'SELECT * FROM visits WHERE twin = (SELECT NULL::text FROM links LIMIT 1)::uuid;');

my $tried = 0;
for my $heading (sort keys %cases)
{
	my ($symptom, $setup) = @{ $cases{$heading} };
	my $code = join '', steps('troubleshooting', $heading);

	while ($code =~ /^--[ ]Slow:\n(.*?)^--[ ]Instead:\n(.*?)(?=^--|\z)/gmsx)
	{
		my ($slow, $instead) = ($1, $2);
		my ($slow_plan, $slow_rows) = plan_and_rows($setup // '', $slow);
		my ($plan, $rows) = plan_and_rows($setup // '', $instead);

		$tried++;
	  SKIP:
		{
			skip 'needs PostgreSQL 15.20, 17.12 or a later minor release', 1
			  if $slow =~ /id = \(SELECT/ && $own_cast !~ $scan;
			like($slow_plan, $symptom, "$heading: the slow query has the symptom");
		}
		unlike($plan, $symptom, 'the other does not');
		is($rows, $slow_rows || 'some rows', 'and has the same rows');
	}
}
my $shown = () = slurp_file('docs/troubleshooting.md') =~ /^-- Slow:/gm;
is($tried, $shown, 'every slow query on the page was tried');

# In these cases, a statement makes the same query fast.  Each query runs in a new connection.
sql($node, q{ALTER TABLE visits DROP CONSTRAINT visits_check;
	ALTER TABLE sessions ADD created_at timestamptz GENERATED ALWAYS AS (ulid_timestamp(id::ulid)) STORED;
	ALTER TABLE sessions ADD CHECK (created_at IS NOT DISTINCT FROM ulid_timestamp(id::ulid))});
for my $case ([ '`created_at` has lost its CHECK', 'visits' ],
	[ 'The id is a `uuid`, and only new connections are slow', 'sessions' ])
{
	my ($heading, $table) = @{$case};
	my $explain = "EXPLAIN SELECT * FROM $table WHERE created_at < '2026-01-02'";

	like(sql($node, $explain), $scan, "$heading: the query scans");
	sql($node, steps('troubleshooting', $heading));
	unlike(sql($node, $explain), $scan, 'and after the statement it does not');
}

done_testing();
