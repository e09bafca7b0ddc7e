# Random statements that compare ids with their peers: the strings, UUIDs and
# numbers that stand for ids.  PeerTwin.pm makes the tables and runs them.
#
# A statement is written once for both the table under test and its twin.  Where
# they differ, it says {ours|the twin's}.  The twin has only core's types, so its
# version has plain values, and no casts.
package PeerQuery;

use strict;
use warnings;

use Exporter qw(import);
use PeerValue qw(pick chance family random_id literal instant ours twins);

our @EXPORT_OK = qw(filter change join_query);

# The statement that is being made: its id type, that type's family, whether it
# filters rows in a join's condition, and the types and values of its parameters.
my ($id_type, $family, $filters_join, @parameters);

sub is_peer
{
	my ($type) = @_;
	return $type ne $id_type;
}

# The types that a value of this type can be compared with, or cast from.
sub partners
{
	my ($type) = @_;
	return is_peer($type) ? $id_type : ($id_type, @{ $family->{peers} });
}

# A bigint is not cast, since it may be negative, and a smallint has no cast.
sub cast_sources
{
	my ($type) = @_;
	return grep { !/bigint|smallint/ } @{ $family->{peers} } if !is_peer($type);
	return $type =~ /integer|smallint/ ? () : $id_type;
}

sub parameter
{
	my ($type, $text) = @_;
	push @parameters, [ $type, ours($text) ];
	return sprintf '{$%d|%s}', scalar @parameters, twins($text);
}

# An expression of this type, which $make gives, perhaps through a cast.
sub perhaps_cast
{
	my ($type, $make) = @_;
	my @sources = cast_sources($type);
	return @sources && chance(0.2) ? $make->(pick(@sources)) . "{::$type|}" : $make->($type);
}

sub value
{
	my ($wanted) = @_;
	return perhaps_cast(
		$wanted,
		sub {
			my ($type) = @_;
			my $text = literal($id_type, $type, random_id($id_type, $type));
			return chance(0.5) ? $text : chance(0.6) ? parameter($type, $text) : "(SELECT $text)";
		});
}

sub column
{
	my ($alias, $wanted) = @_;
	return perhaps_cast($wanted, sub { "$alias." . pick(@{ $family->{columns}{ $_[0] } }) });
}

sub array
{
	my ($type) = @_;
	my $elements = join ', ', map { literal($id_type, $type, random_id($id_type, $type)) } 1 .. 3;
	return "ARRAY[$elements]" if chance(0.3);
	return parameter("$type\[]", "ARRAY[$elements]") if chance(0.6);
	return 'ARRAY[' . join(', ', map { value($type) } 1 .. 2) . ']';
}

# Two types that can be compared in this order.  No public operator has a uuid
# on the left of a ulid, but a uuid is often compared with a ulid that is cast.
sub type_pair
{
	my $peer = pick(partners($id_type));
	return ($family->{plain}) x 2 if chance(0.1);
	return $peer eq 'uuid' || chance(0.7) ? ($id_type, $peer) : ($peer, $id_type);
}

sub operator
{
	return chance(0.7) ? '=' : pick(qw(<> < <= > >=));
}

sub time_test
{
	my ($alias) = @_;
	my $time = pick(("$alias.created_at") x 3, "$family->{time_of}($alias.id)", "$alias.id");
	return "{$time|$alias.created_at} " . pick(qw(< <= > >=)) . ' ' . instant();
}

sub list_test
{
	my ($alias) = @_;
	my ($left, $right) = type_pair();
	my $column = column($alias, $left);
	return "$column " . pick('= ANY', '= ANY', '<> ALL') . ' (' . array($right) . ')'
	  if chance(0.6);
	my @values = map { value(is_peer($left) ? $right : pick(partners($left))) } 1 .. 3;
	return "$column " . pick('IN', 'IN', 'NOT IN') . ' (' . join(', ', @values) . ')';
}

# Two peers that equal one id make the planner compare the peers with each other.
sub equalities
{
	my ($count, $alias, $other) = @_;
	my $id = column($alias, $id_type);
	return join ' AND ', map { "$id = " . column($other, pick(partners($id_type))) } 1 .. $count;
}

sub test
{
	my ($alias) = @_;
	my ($left, $right) = type_pair();
	return time_test($alias) if chance(0.15);
	return list_test($alias) if chance(0.25);
	return equalities(2, $alias, $alias) if chance(0.1);
	return sprintf '(%s, %s.n) > (%s, 20)', column($alias, $left), $alias, value($right)
	  if chance(0.05);

	my $operator = chance(0.05) ? 'IS NOT DISTINCT FROM' : operator();
	return join ' ', value($left), $operator, column($alias, $right) if chance(0.15);
	return join ' ', column($alias, $left), $operator,
	  chance(0.15) ? column($alias, $right) : value($right);
}

sub condition
{
	my @aliases = @_;
	my $test = test(pick(@aliases));
	return $test if chance(0.7);
	return "NOT ($test)" if chance(0.2);
	return "($test " . pick(qw(AND OR)) . ' ' . test(pick(@aliases)) . ')';
}

sub join_condition
{
	my @aliases = @_;
	@aliases = reverse @aliases if chance(0.5);
	my ($left, $right) = type_pair();
	my $condition =
		chance(0.25)
	  ? equalities(2, @aliases)
	  : column($aliases[0], $left) . ' = ' . column($aliases[1], $right);
	return $condition if chance(0.7);
	$filters_join = 1;
	return "$condition AND " . condition(@aliases);
}

sub table
{
	my ($name, $alias) = @_;
	return "{$name|${name}_twin} $alias";
}

# A condition on the table "a" that reads another table.
sub subquery_test
{
	my ($other) = @_;
	my ($left, $right) = type_pair();
	my $from = 'FROM ' . table($other, 's') . ' WHERE';
	my $not = pick('', 'NOT ');
	return "${not}EXISTS (SELECT $from " . join_condition(qw(a s)) . ')' if chance(0.4);
	return "(SELECT count(*) $from " . join_condition(qw(a s)) . ') = 1' if chance(0.3);
	my $selected = column('s', $right);
	return
		column('a', $left)
	  . " ${not}IN (SELECT $selected $from $selected IS NOT NULL AND "
	  . condition('s') . ')';
}

# Selects the rows' numbers, or else the first ids in order.
sub select_from
{
	my ($rest, @aliases) = @_;
	return (sql => 'SELECT ' . join(', ', map { "$_.n" } @aliases) . " FROM $rest")
	  if chance(0.6);
	my $id = pick(@aliases) . '.' . pick(@{ $family->{columns}{$id_type} });
	my $order = pick('', ' DESC') . pick('', ' LIMIT 5');
	return (
		sql => "SELECT $id\::$family->{plain} AS sorted FROM $rest ORDER BY $id$order",
		ordered => 1);
}

sub statement
{
	my ($type, $make) = @_;
	($id_type, $family, $filters_join, @parameters) = ($type, family($type), 0);
	my %statement = $make->();
	return { %statement, filters_join => $filters_join, parameters => [@parameters] };
}

# Each of these makes a statement on tables whose ids have this type.  It has its
# "sql" and "parameters", and says whether its rows are "ordered", whether it
# "filters_join", and which table it "changes".

sub filter
{
	my ($type, @tables) = @_;
	return statement($type,
		sub { select_from(table(pick(@tables), 'a') . ' WHERE ' . condition('a'), 'a') });
}

sub change
{
	my ($type, @tables) = @_;
	my $target = pick(@tables);
	my @others = grep { $_ ne $target } @tables;
	return statement(
		$type,
		sub {
			my $verb = sprintf pick('DELETE FROM %s', 'UPDATE %s SET n = -a.n'),
			  table($target, 'a');
			my $where = @others && chance(0.4) ? subquery_test(pick(@others)) : condition('a');
			return (sql => "$verb WHERE $where", changes => $target);
		});
}

sub join_query
{
	my ($type, @tables) = @_;
	return statement(
		$type,
		sub {
			my $from = table(pick(@tables), 'a');
			return select_from("$from WHERE " . subquery_test(pick(@tables)), 'a') if chance(0.25);

			my @aliases = ('a');
			for my $alias ('b', chance(0.25) ? 'c' : ())
			{
				$from .= sprintf ' %s JOIN %s ON %s', pick(qw(INNER INNER LEFT LEFT RIGHT FULL)),
				  table(pick(@tables), $alias), join_condition(pick(@aliases), $alias);
				push @aliases, $alias;
			}
			return select_from($from . (chance(0.4) ? ' WHERE ' . condition(@aliases) : ''),
				@aliases);
		});
}

1;
