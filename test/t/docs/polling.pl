# docs/polling.md: the recipe gets the row that "id > last_seen" misses.

use strict;
use warnings;

use Manual qw(examples);
use Test::More;
use UlidTest qw(start_node sql);

my $node = start_node('polling');
my ($table, $recipe, $after_move) = map { $_->{code} } examples('docs/polling.md');
my $prepare = $recipe =~ s/EXECUTE.*//sr;
my @cursor = (0, '0' x 26);
my $last_seen = '0' x 26;
my (@plain, @safe);

sub poll_both
{
	for my $row (split /\n/,
		sql($node, "SELECT id, body FROM outbox WHERE id > '$last_seen' ORDER BY id"))
	{
		($last_seen, $plain[@plain]) = split /\|/, $row;
	}
	for my $row (split /\n/, sql($node, "$prepare EXECUTE poll('$cursor[0]', '$cursor[1]')"))
	{
		(@cursor[ 0, 1 ], $safe[@safe]) = split /\|/, $row;
	}
	return;
}

sql($node, "$table INSERT INTO outbox (body) VALUES ('first')");
my $slow = $node->background_psql('postgres');
$slow->query_safe(q{BEGIN; INSERT INTO outbox (body) VALUES ('slow')});
sql($node, q{INSERT INTO outbox (body) VALUES ('quick')});
poll_both();
$slow->query_safe('COMMIT');
$slow->quit;
poll_both() for 1, 2;

is("@plain", 'first quick', 'the plain way misses a late commit');
is("@safe", 'first slow quick', 'the recipe gets every row, once');

sql($node, q{INSERT INTO outbox (body) SELECT generate_series(1, 250)});
poll_both() for 1 .. 4;
is("@safe[3 .. $#safe]", "@{[1 .. 250]}", 'also from a transaction that spans pages');

# The old rows' transaction ids are ones that the reader would otherwise come to.
@safe = ();
sql($node, "$after_move INSERT INTO outbox (body) VALUES ('moved')");
@cursor = (1, '0' x 26);
poll_both() for 1, 2;
is("@safe", 'moved', 'after a move, the reader gets the new rows and none of the old');

done_testing();
