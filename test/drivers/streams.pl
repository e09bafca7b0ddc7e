# What logical decoding sends for each type.  It needs a superuser.

use strict;
use warnings;

use Test::More;

sub sql
{
	my ($statement) = @_;
	open my $psql, '-|', qw(psql -XAtq -c), $statement or BAIL_OUT("psql: $!");
	my $output = do { local $/ = undef; <$psql> };
	close $psql or BAIL_OUT("failed: $statement");
	return $output;
}

# The two columns of pgoutput's one Insert message, each as its format and its bytes.
sub inserted
{
	my ($binary) = @_;
	my $message = sql(
		qq{SELECT encode(data, 'hex') FROM pg_logical_slot_peek_binary_changes('stream', NULL, NULL,
			'proto_version', '1', 'publication_names', 'stream', 'binary', '$binary')
		WHERE get_byte(data, 0) = ascii('I')});
	return [ unpack 'x8 (a N/a)2', pack 'H*', $message =~ s/\n//r ];
}

sql('CREATE TABLE events (id ulid, flake ulid_flake); CREATE PUBLICATION stream FOR TABLE events');
sql(q{SELECT pg_create_logical_replication_slot('stream', 'pgoutput')});
sql(q{INSERT INTO events VALUES ('01arz3ndektsv4rrffq69g5fav', '00cmxb6tak4sa')});

is_deeply(
	inserted('false'),
	[ t => '01ARZ3NDEKTSV4RRFFQ69G5FAV', t => '00CMXB6TAK4SA' ],
	'pgoutput sends the text');
is_deeply(
	inserted('true'),
	[
		b => pack('H*', '01563e3ab5d3d6764c61efb99302bd5b'),
		b => pack('q>', 14_246_757_444_195_114)
	],
	'or the bytes of a uuid and a bigint');

done_testing();
