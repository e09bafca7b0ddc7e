# docs/migration.md: what a logical subscriber needs when the publisher converts a key.

use strict;
use warnings;

use Manual qw(steps);
use Test::More;
use UlidTest qw(start_node sql sql_error answers);

my ($publisher, $subscriber) = map { start_node($_) } qw(publisher subscriber);
my ($text_tables, $text_recipe) = steps('migration', 'From text or char(26)');
$text_recipe =~ s/'ulid'\K/, accept => '{spelling}'/;

sql($_, "$text_tables CREATE TABLE parted (id uuid) PARTITION BY HASH (id)")
  for $publisher, $subscriber;
sql($publisher, q{
	INSERT INTO users SELECT lower(gen_ulid()::text) FROM generate_series(1, 10);
	CREATE PUBLICATION same FOR TABLE users, parted WITH (publish_via_partition_root)});
sql($subscriber,
	sprintf q{CREATE SUBSCRIPTION same CONNECTION $$%s$$ PUBLICATION same},
	$publisher->connstr('postgres'));
$subscriber->wait_for_subscription_sync($publisher, 'same');

sql($publisher, $text_recipe);
$publisher->wait_for_catchup('same');
answers($subscriber, 'SELECT count(*) FROM users WHERE id = lower(id)',
	10, 'the conversion is not replicated');
sql($subscriber, $text_recipe);
sql($publisher,
	'DELETE FROM users WHERE id = (SELECT min(id) FROM users); INSERT INTO users DEFAULT VALUES');
$publisher->wait_for_catchup('same');
answers(
	$subscriber,
	'TABLE users ORDER BY id',
	sql($publisher, 'TABLE users ORDER BY id'),
	'after the same recipe, changes find their rows');

like(
	sql_error(
		$subscriber, qq{\\i src/migration.sql\nCALL pg_temp.convert_key('parted', 'id', 'ulid')}),
	qr/stops: column id of table parted \(subscription\)/,
	'a parent that is subscribed to cannot be replaced');

done_testing();
