# Errors are short, and valid in the database's encoding.

use strict;
use warnings;

use Encode qw(decode encode);
use Test::More;
use UlidTest qw(start_node sql sql_error);

my $node = start_node('messages');
my @parsers = qw(ulid_from_text ulid_repair ulid_flake_from_text uuid_parse ulid_from_typeid);

for my $call ((map { "$_(huge)" } @parsers), 'ulid_in(huge::cstring)')
{
	my $error = sql_error($node, "SELECT $call FROM repeat('0', 100000000) huge");
	like($error, qr/22P02.*found 100000000 bytes/s, "$call: 100 MB is refused");
	cmp_ok(length $error, '<', 400, "$call: in few words");
}

# The server converts each message for this client, and would fail on a bad one.
local $ENV{PGCLIENTENCODING} = 'UTF8';
for my $case (
	[ 'UTF8', "\x{3042}", "\"\x{3042}\" (U+3042)" ],
	[ 'LATIN1', "\x{e9}", "\"\x{e9}\" (0xE9)" ],
	[ 'EUC_JP', "\x{3042}", "\"\x{3042}\" (0xA4A2)" ],
	[ 'SQL_ASCII', "\x{3042}", '0xE3' ])
{
	my ($encoding, $character, $named) = @{$case};
	my $database = lc $encoding;
	my $error_for = sub {
		return decode('UTF-8', sql_error($node, encode('UTF-8', "SELECT $_[0]"), $database),
			Encode::FB_CROAK);
	};

	sql($node, "CREATE DATABASE $database ENCODING '$encoding' TEMPLATE template0");
	sql($node, 'CREATE EXTENSION ulid', $database);
	for my $parser (@parsers)
	{
		like(
			$error_for->("$parser('01$character')"),
			qr/22P02.*Character \Q$named\E at position 3 /s,
			"$encoding: $parser names the character");
		my @cut = grep { /22P02: invalid .*[.]{3}"/ }
		  map { $error_for->("$parser(repeat('0', $_) || repeat('$character', 100))") } 1 .. 3;
		is(scalar @cut, 3, "$encoding: $parser cuts between characters");
	}
}

done_testing();
