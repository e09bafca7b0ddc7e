# docs/leaving.md: logical replication to a server that has never had the extension.

use strict;
use warnings;

use Manual qw(examples steps run_example ran_every_example);
use PostgreSQL::Test::Utils;
use Test::More;
use UlidTest qw(new_node start_node sql answers major);

my $heading = 'Replicating into uuid columns';
my ($subscribe) = examples('docs/leaving.md', $heading, 'sql subscriber');
my $subscribe_without_copy =
  { %$subscribe, code => $subscribe->{code} =~ s/binary = true\K/, copy_data = false/r };
my ($copy) = steps('leaving', $heading, 'sh');

my $publisher = start_node('publisher');
my $subscriber = new_node('subscriber', 'client_min_messages = warning');
$subscriber->start;
local $ENV{publisher} = $publisher->connstr('postgres');
local $ENV{subscriber} = $subscriber->connstr('postgres');

my $table = 'CREATE TABLE orders (id %1$s PRIMARY KEY, flake %2$s, ids %1$s[], flakes %2$s[]);';
my $insert = 'INSERT INTO orders SELECT gen_ulid(), gen_ulid_flake() FROM generate_series(1, 100);';
my $rows = 'SELECT id::uuid, flake::bigint, ids::uuid[], flakes::bigint[] FROM orders ORDER BY 1';
sql($publisher,
	sprintf($table, qw(ulid ulid_flake)) . "$insert CREATE PUBLICATION everything FOR ALL TABLES");
sql($subscriber, sprintf $table, qw(uuid bigint));

sub subscribe
{
	my ($example) = @_;
	return run_example($subscriber, 'postgres', $example, '-v', "publisher=$ENV{publisher}");
}

sub unsubscribe
{
	return sql($subscriber, 'DROP SUBSCRIPTION leaving; TRUNCATE orders');
}

# The worker retries for ever, so its refusal shows only in the log.
sub refuses_text
{
	my ($name, $action) = @_;
	my $offset = -s $subscriber->logfile;
	$action->();
	return ok($subscriber->wait_for_log(qr/invalid input syntax for type uuid: "\w{26}"/, $offset),
		$name);
}

sub follows_changes
{
	my ($name) = @_;
	sql($publisher, "$insert UPDATE orders SET ids = ARRAY[id, NULL], flakes = ARRAY[flake];
		DELETE FROM orders WHERE id = (SELECT min(id) FROM orders)");
	$publisher->wait_for_catchup('leaving');
	return answers($subscriber, $rows, sql($publisher, $rows), $name);
}

if (major($publisher) >= 16)
{
	subscribe($subscribe);
	$subscriber->wait_for_subscription_sync($publisher, 'leaving');
	follows_changes('in binary, the first copy and the changes arrive');
}
else
{
	refuses_text('before 16, the first copy is text', sub { subscribe($subscribe) });
}
unsubscribe();

subscribe($subscribe_without_copy);
command_ok([ 'sh', '-c', $copy ], 'the rows are copied by hand');
answers($subscriber, $rows, sql($publisher, $rows), 'they all arrive');
follows_changes('and so do the changes');
unsubscribe();

sql($publisher, 'CREATE TABLE digits (id ulid_flake)');
sql($subscriber, 'CREATE TABLE digits (id bigint)');
subscribe({ %$subscribe_without_copy, code => $subscribe_without_copy->{code} =~ s/true/false/r });
sql($publisher, 'INSERT INTO digits VALUES (32)');
$publisher->wait_for_catchup('leaving');
answers($subscriber, 'TABLE digits', 10, 'the trap: as text, flake 32 arrives as 10');
refuses_text('and a ULID does not arrive', sub { sql($publisher, $insert) });

ran_every_example('subscriber');
done_testing();
