# Runs the manual's recipes on test/data/rich_schema.sql, as an owner who is no superuser.
#
# What a recipe should leave is known without it: the same schema and rows,
# created with the new type from the start.
package RichSchema;

use strict;
use warnings;

use PostgreSQL::Test::Utils;
use Test::More;
use UlidTest qw(sql);

my $databases = 0;

# The same 100 ids, as each type writes them.  They rise, and the uuids are of version 7.
my $uuid = q{(lpad(to_hex(1700000000000 + n), 12, '0') || '7000b' || left(md5(n::text), 15))::uuid};
my $flake = q{(n::bigint << 40) + n};
my %id_of_n = (
	uuid => $uuid,
	ulid => "${uuid}::ulid",
	text => "${uuid}::ulid",
	bigint => $flake,
	ulid_flake => "($flake)::ulid_flake");

# The options are the schema's variables: parent, type, default and perhaps ids.
# "first" is SQL to run before it is loaded, and "then" after.
sub new
{
	my ($class, $node, %options) = @_;
	my $self = bless { node => $node, database => 'rich_' . ++$databases, options => \%options },
	  $class;
	my %variables = (%options, ids => $options{ids} // ids($node, $options{type}));

	sql($node, 'CREATE ROLE keeper LOGIN; CREATE ROLE app') if $databases == 1;
	sql($node, "CREATE DATABASE $self->{database} OWNER keeper");
	$self->run(
		join "\n",
		$options{first} // 'CREATE EXTENSION ulid;',
		(map { "\\set $_ '" . $variables{$_} =~ s/'/''/gr . q{'} } qw(parent type default ids)),
		'\i test/data/rich_schema.sql',
		$options{then} // '');
	return $self;
}

sub ids
{
	my ($node, $type) = @_;
	return sql($node, "SELECT array_agg($id_of_n{$type}) FROM generate_series(1, 100) n");
}

# Another database like this one, but for these options.
sub twin
{
	my ($self, %options) = @_;
	return RichSchema->new($self->{node}, %{ $self->{options} }, %options);
}

sub run
{
	my ($self, $sql) = @_;
	return $self->{node}->safe_psql($self->{database}, $sql, extra_params => ['--username=keeper']);
}

# What a script writes to stderr.  Like a paste into psql, it goes on after an error.
sub errors
{
	my ($self, $sql) = @_;
	my (undef, undef, $stderr) = $self->{node}
	  ->psql($self->{database}, $sql, on_error_stop => 0, extra_params => ['--username=keeper']);
	return $stderr;
}

sub dumped
{
	my ($self) = @_;
	return dump_of($self->{node}, $self->{database});
}

# Any database's schema and rows, without the random key that newer versions put in a dump.
sub dump_of
{
	my ($node, $database, @options) = @_;
	my ($dump, $stderr) = run_command([ 'pg_dump', @options, $node->connstr($database) ]);
	BAIL_OUT("pg_dump failed: $stderr") if $dump !~ /dump complete/;

	# Some servers keep a stamp among a column's options, which no two databases share.
	$dump =~ s/, pg_attver=\d+|pg_attver=\d+, //g;
	$dump =~ s/^ALTER .* SET [(]pg_attver=\d+[)];\n//gm;
	return $dump =~ s/^\\(?:un)?restrict .*\n//gmr;
}

sub dumps_as
{
	my ($self, $expected, $name) = @_;
	local $Test::Builder::Level = $Test::Builder::Level + 1;
	return is_deeply([ split /\n/, $self->dumped ], [ split /\n/, $expected ], $name);
}

# Tests that a recipe runs, and leaves what the twin with these options has.
sub converts
{
	my ($self, $name, $recipe, %options) = @_;
	local $Test::Builder::Level = $Test::Builder::Level + 1;
	is($self->errors($recipe), '', "$name: the recipe runs");
	return $self->dumps_as($self->twin(%options)->dumped, "$name: nothing else differs");
}

# Tests that a recipe fails with this error, and changes nothing.
sub refuses
{
	my ($self, $name, $recipe, $error) = @_;
	my $before = $self->dumped;
	local $Test::Builder::Level = $Test::Builder::Level + 1;
	like($self->errors($recipe), $error, "$name: the recipe fails");
	return $self->dumps_as($before, "$name: nothing has changed");
}

1;
