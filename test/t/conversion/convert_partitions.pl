# src/migration.sql keeps what PostgreSQL itself would lose of partitions and triggers.
# Each schema is compared with a twin that had the new type from the start.

use strict;
use warnings;

use RichSchema;
use Test::More;
use UlidTest qw(start_node sql sql_error major);

my $node = start_node(
	'convert_partitions',
	'client_min_messages = warning',
	'allow_in_place_tablespaces = on');
sql($node, q{CREATE TABLESPACE elsewhere LOCATION ''});
my $load = "\\i src/migration.sql\n";
my $id = q{'01563e3a-b5d3-d676-4c61-efb99302bd5b'};
my $databases = 0;

# A dump leaves out the partitions' foreign keys and the constraints' triggers.
my $undumped = q{
	SELECT conrelid::regclass::text, conname, obj_description(oid, 'pg_constraint') FROM pg_constraint
	WHERE contype = 'f' AND confrelid IN (SELECT oid FROM pg_class WHERE NOT relispartition)
	UNION ALL
	SELECT tgrelid::regclass::text, tgfoid::regproc::text, tgenabled::text FROM pg_trigger ORDER BY 1, 2, 3};

# In the schema, TYPE stands for the type of the column "id" of $table.
sub converts
{
	my ($name, $table, $schema) = @_;
	my @states;
	for my $type (qw(uuid ulid))
	{
		my $database = 'db_' . ++$databases;
		sql($node, "CREATE DATABASE $database");
		sql($node, 'CREATE EXTENSION ulid;' . $schema =~ s/\bTYPE\b/$type/gr, $database);
		if ($type eq 'uuid')
		{
			my (undef, undef, $errors) = $node->psql(
				$database, "BEGIN; $load CALL pg_temp.lock_key('$table', 'id');
				CALL pg_temp.convert_key('$table', 'id', 'ulid'); CALL pg_temp.end_conversion(); COMMIT");
			is($errors, '', "$name: it converts");
		}

		# A constraint's trigger has its OID in its name.
		my $dump = RichSchema::dump_of($node, $database) =~ s/ConstraintTrigger_\w+//gr;
		push @states, [ split /\n/, $dump . sql($node, $undumped, $database) ];
	}
	return is_deeply($states[0], $states[1], "$name: nothing else differs");
}

converts(
	"partitions' own indexes and foreign keys", 'people', qq{
	CREATE TABLE people (id TYPE PRIMARY KEY);
	CREATE TABLE visits (id TYPE NOT NULL REFERENCES people, day integer NOT NULL, PRIMARY KEY (id, day))
		PARTITION BY LIST (day);
	CREATE TABLE first PARTITION OF visits FOR VALUES IN (1);
	CREATE TABLE second PARTITION OF visits FOR VALUES IN (2);
	CREATE TABLE rest PARTITION OF visits DEFAULT PARTITION BY LIST (day);
	CREATE TABLE "The rest" PARTITION OF rest DEFAULT;
	CREATE INDEX "By id" ON first (id) WITH (fillfactor = 60) TABLESPACE elsewhere;
	CREATE INDEX ON visits (id);
	ALTER INDEX first_pkey RENAME TO swapped; ALTER INDEX second_pkey RENAME TO first_pkey;
	ALTER INDEX swapped RENAME TO second_pkey;
	ALTER INDEX rest_pkey RENAME TO middle_key;
	ALTER INDEX "The rest_pkey" RENAME TO last_key;
	COMMENT ON INDEX "By id" IS 'it''s 100% mine';
	ALTER TABLE first CLUSTER ON "By id";
	ALTER TABLE "The rest" REPLICA IDENTITY USING INDEX last_key;
	ALTER TABLE second RENAME CONSTRAINT visits_id_fkey TO "My link";
	COMMENT ON CONSTRAINT "My link" ON second IS 'mine';
	INSERT INTO people VALUES ($id); INSERT INTO visits SELECT $id, generate_series(1, 3)});

# A dump from 17 makes each partition in this way, so on 18 it names its own NOT NULL.
converts(
	'partitions that were attached', 'events', qq{
	CREATE TABLE actors (actor integer PRIMARY KEY);
	CREATE TABLE events (id TYPE NOT NULL, n integer NOT NULL, actor integer REFERENCES actors,
		PRIMARY KEY (id, n), UNIQUE (n)) PARTITION BY LIST (n);
	CREATE TABLE attached (id TYPE NOT NULL, n integer NOT NULL, actor integer);
	ALTER TABLE events ATTACH PARTITION attached FOR VALUES IN (1);
	CREATE TABLE created PARTITION OF events DEFAULT;
	CREATE TABLE notes (n integer REFERENCES events (n));
	CREATE TRIGGER t BEFORE UPDATE ON events FOR EACH ROW EXECUTE FUNCTION suppress_redundant_updates_trigger();
	ALTER TABLE attached DISABLE TRIGGER t;
	INSERT INTO events VALUES ($id, 1), ($id, 2); INSERT INTO notes VALUES (1), (2)});

SKIP:
{
	skip 'needs PostgreSQL 18: NOT NULL constraints with names', 6 if major($node) < 18;
	is( sql($node, qq{BEGIN; $load CALL pg_temp.lock_key('events', 'id');
			SELECT string_agg(relname, ' ' ORDER BY relname) FROM pg_locks JOIN pg_class ON oid = relation
			WHERE mode = 'AccessExclusiveLock' AND relpersistence <> 't'}, "db_$databases"),
		'actors attached created events notes',
		'the tables that detaching touches are locked first');

	my $stops = qq{BEGIN; $load
		SELECT object FROM pg_temp.key_dependents('%s', 'id') WHERE effect ~ 'own NOT NULL'};
	is(sql($node, sprintf($stops, 'events'), "db_$databases"), '', 'so a partition stops nothing');
	sql($node, q{CREATE TABLE parent (id uuid PRIMARY KEY);
		CREATE TABLE plain () INHERITS (parent); CREATE TABLE keyed (PRIMARY KEY (id)) INHERITS (parent)}
	);
	is(sql($node, sprintf $stops, 'parent'), 'column id of table keyed', 'but such a child does');
	is( sql($node,
			qq{BEGIN; $load CALL pg_temp.protect_schema(); ALTER TABLE keyed NO INHERIT parent;
			CALL pg_temp.convert_key('parent', 'id', 'ulid', also => '{keyed.id}');
			ALTER TABLE keyed INHERIT parent; COMMIT; SELECT pg_typeof((NULL::keyed).id)}),
		'ulid',
		'unless it is taken out and listed, as the manual says');

	converts(
		'a NOT NULL that is not valid', 'events', qq{
		CREATE TABLE events (id TYPE PRIMARY KEY, n integer) PARTITION BY RANGE (id);
		CREATE TABLE rest PARTITION OF events DEFAULT;
		INSERT INTO events VALUES ($id, NULL);
		ALTER TABLE events ADD CONSTRAINT later NOT NULL n NOT VALID});
}

converts(
	'foreign keys on some partitions', 'customers', qq{
	CREATE TABLE customers (id TYPE PRIMARY KEY);
	CREATE TABLE payments (customer TYPE, day integer) PARTITION BY LIST (day);
	CREATE TABLE linked PARTITION OF payments (FOREIGN KEY (customer) REFERENCES customers) FOR VALUES IN (1);
	CREATE TABLE unlinked PARTITION OF payments DEFAULT;
	INSERT INTO customers VALUES ($id); INSERT INTO payments VALUES ($id, 1), ($id, 2)});

converts(
	'triggers that were turned off or on', 'parents', q{
	CREATE TABLE parents (id TYPE PRIMARY KEY, other TYPE REFERENCES parents UNIQUE DEFERRABLE);
	CREATE TABLE children (parent TYPE REFERENCES parents ON DELETE CASCADE, n integer) PARTITION BY LIST (n);
	CREATE TABLE off PARTITION OF children FOR VALUES IN (1);
	CREATE TABLE always PARTITION OF children FOR VALUES IN (2);
	CREATE TABLE plain PARTITION OF children DEFAULT;
	ALTER TABLE parents DISABLE TRIGGER ALL;
	ALTER TABLE off DISABLE TRIGGER ALL;
	SELECT format('ALTER TABLE always ENABLE ALWAYS TRIGGER %I', tgname)
	FROM pg_trigger WHERE (tgrelid, tgtype) = ('always'::regclass, 5) \gexec});

converts(
	"tables with the names of the file's own", 'converted', q{
	CREATE TABLE converted (id TYPE PRIMARY KEY);
	CREATE TABLE protected (id TYPE REFERENCES converted);
	CREATE TABLE new_parent (id TYPE REFERENCES converted) PARTITION BY HASH (id);
	CREATE TABLE pending_checks (id TYPE REFERENCES converted)});

# Bounds are printed with quotes or without, by their type and sign.
sub bounds_after
{
	my ($type, $conversion, $partitions) = @_;
	return sql(
		$node,
		"BEGIN; $load CREATE FUNCTION f(k $type) RETURNS ulid_flake RETURN ($conversion)::bigint::ulid_flake;
		CREATE TABLE t (id $type) $partitions;
		CALL pg_temp.convert_key('t', 'id', 'ulid_flake', conversion => 'f');
		SELECT pg_get_expr(relpartbound, oid) FROM pg_class WHERE relname = 'p'");
}
my $partition = '(id); CREATE TABLE p PARTITION OF t FOR VALUES';
is( bounds_after('integer', 'k + 10', "PARTITION BY RANGE $partition FROM (-5) TO (22)"),
	q{FOR VALUES FROM ('0000000000005') TO ('0000000000010')},
	'integer bounds are converted');
is( bounds_after('numeric', 'k * 2', "PARTITION BY LIST $partition IN (1.5, NULL, 4)"),
	q{FOR VALUES IN ('0000000000003', NULL, '0000000000008')},
	'so is a list of numbers');
is( bounds_after('char(9)', 'length(k)', "PARTITION BY LIST $partition IN ('it''s, 2')"),
	q{FOR VALUES IN ('0000000000007')},
	'and the whole of a padded string');
is( bounds_after('integer', 'k + 10', "PARTITION BY HASH $partition WITH (MODULUS 2, REMAINDER 1)"),
	'FOR VALUES WITH (modulus 2, remainder 1)',
	"a hash partition's numbers are not");

# In lower case the id is after the bound, and as a ulid it is before it.
for
  my $case ([ 'RANGE', q{FOR VALUES FROM (MINVALUE) TO ('01B00000000000000000000000')}, 'DEFAULT' ],
	[ 'HASH', map { "FOR VALUES WITH (MODULUS 2, REMAINDER $_)" } 0, 1 ])
{
	my ($strategy, @bounds) = @$case;
	like(
		sql_error(
			$node, "BEGIN; $load CREATE TABLE t (id text) PARTITION BY $strategy (id);
			CREATE TABLE p PARTITION OF t $bounds[0]; CREATE TABLE q PARTITION OF t $bounds[1];
			INSERT INTO t SELECT '01arz3ndektsv4rrffq69g5f' || n FROM generate_series(10, 50) n;
			CALL pg_temp.check_key('t', 'id', 'ulid', accept => '{spelling}')"),
		qr/partition: t does not fit the new type: rows of [pq] would belong in another/,
		"$strategy: rows that would have to move are found without a lock");
}

done_testing();
