# Compares a partitioned or distributed table with a plain twin, at the edges of
# a day.  The twin has only PostgreSQL's own types, and a column for the time.
package Twin;

use strict;
use warnings;

use Exporter qw(import);
use POSIX qw(strftime);
use Test::More;
use UlidTest qw(sql);

our @EXPORT_OK = qw(time_spellings);

my $DAY = 86_400;
my $FLAKE_EPOCH_MS = 1_704_067_200_000;

# The UTC midnight that began yesterday, in Unix seconds.
my $midnight = (int(time / $DAY) - 1) * $DAY;

# For each type: the twin's type, the function for its time, and the twin's ids
# of one millisecond, in order.
my %types = (
	ulid => {
		plain => 'uuid',
		time_of => 'ulid_timestamp',
		ids => sub {
			my ($ms) = @_;
			return map { sprintf '%012x%s', $ms, $_ } '0' x 20, '0' x 19 . '1', '8' x 20, 'f' x 20;
		}
	},
	ulid_flake => {
		plain => 'bigint',
		time_of => 'ulid_flake_timestamp',
		ids => sub {
			my ($ms) = @_;
			return map { (($ms - $FLAKE_EPOCH_MS) << 20) + $_ } 0, 1, 0x88888, 0xfffff;
		}
	});

# The ways to write an id's time on the left of a comparison.
sub time_spellings
{
	my ($type) = @_;
	return ('id', "$types{$type}{time_of}(id)", 'id::timestamptz');
}

# Fills an empty table, whose "id" is of this type, and makes its twin.  The rows
# lie within 2 ms of three midnights in a row.  %columns gives SQL for any others.
sub new
{
	my ($class, $node, $table, $type, %columns) = @_;
	my $self = bless { %{ $types{$type} }, node => $node, table => $table, type => $type }, $class;
	my @rows;

	# Citus cannot be forced into a generic plan, whatever the parameter's type.
	my $citus = sql($node, q{SELECT count(*) FROM pg_extension WHERE extname = 'citus'});
	$self->{plans} = $citus ? 'auto' : 'force_generic_plan';

	for my $ms (map { ($_ * 1000 - 2 .. $_ * 1000 + 1) } map { $midnight + $_ } -$DAY, 0, $DAY)
	{
		push @rows, map { "('$_', timestamptz 'epoch' + interval '$ms ms')" } $self->{ids}->($ms);
	}
	$columns{id} = "id::$type";
	my ($names, $values) = (join(', ', keys %columns), join ', ', values %columns);
	sql($node, "CREATE TABLE ${table}_twin (id $self->{plain}, at timestamptz);
		INSERT INTO ${table}_twin VALUES @{[ join ', ', @rows ]};
		INSERT INTO $table ($names) SELECT $values FROM ${table}_twin; ANALYZE $table");
	return $self;
}

# A condition is its text for the table, its text for the twin, and perhaps the
# value of its parameter.
sub time_conditions
{
	my ($self) = @_;
	my $day = strftime '%F', gmtime $midnight;
	my @times = map {
		sprintf "timestamptz '%s.%06d+00'",
		  strftime('%F %T', gmtime $midnight - ($_ < 0)), $_ % 1_000_000
	} -1000, -1, 0, 1, 500, 1000;
	my @conditions;

	for my $left (time_spellings($self->{type}))
	{
		my $add = sub {
			my ($form, @parameter) = @_;
			push @conditions, [ $form =~ s/@/$left/gr, $form =~ s/@/at/gr, @parameter ];
		};
		for my $operator (qw(< <= > >=), $left eq 'id' ? () : '=')
		{
			$add->("@ $operator $_")
			  for "date '$day'", "timestamp '$day'", '(SELECT NULL::timestamptz)',
			  map { ($_, "(SELECT $_)", "$_ + interval '0'") } @times,
			  q{timestamptz '-infinity'}, q{timestamptz 'infinity'};
			$add->("@ $operator \$1::timestamptz", $_) for @times;
			$add->("$_ $operator @") for $left eq 'id' ? () : @times;
		}
		for my $from (@times[ 1 .. 3 ])
		{
			$add->($_) for map {
				(   "@ BETWEEN $from AND $_",
					"@ >= $from AND @ < $_",
					"@ > $from AND @ <= $_",
					"@ NOT BETWEEN $from AND $_",
					"@ < $from OR @ > (SELECT $_)")
			} @times[ 2 .. 5 ];

			# These become joins, whose times are known only row by row.
			my $others =
			  "SELECT FROM (VALUES ($from), ($from + interval '24 hours'), (NULL)) v (t)";
			$add->("$_ ($others WHERE @ >= t AND @ < t + interval '1 ms')")
			  for 'EXISTS', 'NOT EXISTS';
		}
	}
	return @conditions;
}

# The twin's ids of the millisecond before midnight, and of the one after.
sub edge_ids
{
	my ($self) = @_;
	return map { "'$_'::$self->{plain}" } map { $self->{ids}->($midnight * 1000 + $_) } -1, 0;
}

# A condition from a form in which each %s stands for one of the twin's ids.
sub with_ids
{
	my ($self, $form, @ids) = @_;
	return [ sprintf($form, map { "${_}::$self->{type}" } @ids), sprintf $form, @ids ];
}

# The same for every two of the ids at the edge, the smaller first.
sub with_id_pairs
{
	my ($self, $form) = @_;
	my @ids = $self->edge_ids;
	my @conditions;
	while (defined(my $low = shift @ids))
	{
		push @conditions, map { $self->with_ids($form, $low, $_) } @ids;
	}
	return @conditions;
}

sub id_conditions
{
	my ($self) = @_;
	my @conditions = map { $self->with_id_pairs($_) } 'id BETWEEN %s AND %s', 'id IN (%s, %s)';

	for my $id ($self->edge_ids)
	{
		for my $operator (qw(< <= = <> > >=))
		{
			push @conditions,
			  [ ("id $operator $id") x 2 ],
			  [ "id $operator \$1::$self->{type}", "id $operator $id", "${id}::$self->{type}" ],
			  map { $self->with_ids("id $operator $_", $id) } '%s', '(SELECT %s)';
		}
	}
	return @conditions;
}

# Ranges that leave out an end.
sub open_id_ranges
{
	my ($self) = @_;
	return map { $self->with_id_pairs($_) } 'id > %s AND id < %s', 'id > %s AND id <= %s',
	  'id >= %s AND id < %s';
}

sub conditions
{
	my ($self) = @_;
	return ($self->time_conditions, $self->id_conditions, $self->open_id_ranges);
}

# One line for each condition: the ids that it selects, or that its DELETE leaves.
sub outcomes
{
	my ($self, $table, $verb, @conditions) = @_;
	my $ids = "SELECT 'ids', array_agg(id::$self->{plain}) FROM $table";
	my $script = "SET plan_cache_mode = $self->{plans};";

	for (@conditions)
	{
		my ($text, $parameter) = @$_;
		my $statement = ($verb eq 'DELETE' ? "DELETE FROM $table" : $ids) . " WHERE $text";
		$statement = "PREPARE q AS $statement; EXECUTE q($parameter); DEALLOCATE q"
		  if $text =~ /\$1/;
		$script .= $verb eq 'DELETE' ? "BEGIN; $statement; $ids; ROLLBACK;\n" : "$statement;\n";
	}
	my @lines = split /\n/, sql($self->{node}, $script);
	@lines == @conditions or BAIL_OUT("$table: not one answer for each condition");
	return map { join ' ', sort /([\w-]+)/g } @lines;
}

# The conditions under which SELECT or DELETE treats the two tables differently.
sub differences
{
	my ($self, $verb, @conditions) = @_;
	my @ours = $self->outcomes($self->{table}, $verb, map { [ @$_[ 0, 2 ] ] } @conditions);
	my @twins = $self->outcomes("$self->{table}_twin", $verb, map { [ @$_[ 1, 2 ] ] } @conditions);
	return map { $conditions[$_][0] } grep { $ours[$_] ne $twins[$_] } keys @conditions;
}

# Tests that there is none: under these conditions, or else under all.
sub agrees
{
	my ($self, $verb, $name, @conditions) = @_;
	@conditions = $self->conditions if !@conditions;
	local $Test::Builder::Level = $Test::Builder::Level + 1;
	return is(join("\n", $self->differences($verb, @conditions)),
		'', "$name: $verb agrees with a plain table under " . @conditions . ' conditions');
}

# Tests the order of the rows by id and by time, both ways, and the least and the
# greatest id.
sub sorts_alike
{
	my ($self, $name) = @_;
	my ($table, $plain) = @$self{qw(table plain)};
	my $sorted = "SELECT id::$plain AS value FROM %1\$s ORDER BY id;
		SELECT id::$plain AS value FROM %1\$s ORDER BY id DESC;
		SELECT id::$plain AS value FROM %1\$s ORDER BY %2\$s, id;
		SELECT id::$plain AS value FROM %1\$s ORDER BY %2\$s DESC, id DESC;";
	my $twins = sql($self->{node}, sprintf $sorted, "${table}_twin", 'at');
	my @ids = split /\n/, $twins;

	local $Test::Builder::Level = $Test::Builder::Level + 1;
	return is(
		sql($self->{node},
			sprintf($sorted, $table, "$self->{time_of}(id)")
			  . "SELECT min(id)::$plain, max(id)::$plain FROM $table"),
		"$twins\n$ids[0]|$ids[@ids / 4]",
		"$name: sorts as a plain table does");
}

1;
