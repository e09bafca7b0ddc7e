# Tries a conversion of posts.id as an owner who is no superuser, and rolls it back.
package Conversion;

use strict;
use warnings;

use Exporter qw(import);
use UlidTest qw(start_node sql);

our @EXPORT_OK = qw(keepers_node posts outcome named $ID $UUID);

# The example in the ULID specification, and the same bits as a UUID.
our ($ID, $UUID) = qw(01ARZ3NDEKTSV4RRFFQ69G5FAV 01563e3a-b5d3-d676-4c61-efb99302bd5b);

my $node;

# Starts the server that outcome() uses.
sub keepers_node
{
	my ($name) = @_;
	$node = start_node($name, 'client_min_messages = warning');
	sql($node, 'CREATE ROLE keeper; ALTER DATABASE postgres OWNER TO keeper');
	return $node;
}

sub posts
{
	my ($type, @ids) = @_;
	return "CREATE TABLE posts (id $type PRIMARY KEY);" . join '',
	  map { "INSERT INTO posts VALUES ('$_');" } @ids;
}

# Makes the tables, converts posts.id, and gives a query's answer or the error.  The arguments
# follow the new type, which is ulid unless they start with another.
sub outcome
{
	my ($tables, $arguments, $query) = @_;
	$arguments = join ', ', q{'ulid'}, $arguments || () if ($arguments // '') !~ /\A'/;
	my (undef, $stdout, $stderr) = $node->psql(
		'postgres', "BEGIN; SET ROLE keeper; $tables;\n\\i src/migration.sql
		CALL pg_temp.convert_key('posts', 'id', $arguments); CALL pg_temp.end_conversion();"
		  . ($query // 'SELECT pg_typeof((NULL::posts).id)'));
	return $stdout . $stderr;
}

# The kind and the name on each line of a refusal, or else the outcome as it is.
sub named
{
	my ($outcome) = @_;
	my ($lines) = $outcome =~ /is refused\nDETAIL:  (.*?)\nHINT:/s or return $outcome;
	my %seen;
	return join ', ', grep { !$seen{$_}++ }
	  map { s/ (?:has|is|cannot|does|passes|mentions) .*//r } split /\n/, $lines;
}

1;
