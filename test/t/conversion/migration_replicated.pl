# docs/migration.md: what a logical subscriber needs when the publisher converts a key.

use strict;
use warnings;

use Manual qw(steps);
use Test::More;
use UlidTest qw(start_node sql sql_error answers);

my ($publisher, $subscriber) = map { start_node($_) } qw(publisher subscriber);
my ($text_tables, $text_recipe) = steps('migration', 'From text or char(26)');
my ($serial_tables, $serial_recipe) = steps('migration', 'From bigserial and created_at');
$text_recipe =~ s/'ulid'\K/, accept => '{spelling}'/;

sub subscribe
{
	my ($name) = @_;
	sql($subscriber, sprintf q{CREATE SUBSCRIPTION %1$s CONNECTION $$%2$s$$ PUBLICATION %1$s},
		$name, $publisher->connstr('postgres'));
	return $subscriber->wait_for_subscription_sync($publisher, $name);
}

sub agrees
{
	my ($subscription, $query, $name) = @_;
	$publisher->wait_for_catchup($subscription);
	return answers($subscriber, $query, sql($publisher, $query), $name);
}

sql($_, "$text_tables $serial_tables CREATE TABLE parted (id uuid) PARTITION BY HASH (id)")
  for $publisher, $subscriber;
sql($publisher, q{
	INSERT INTO users SELECT lower(gen_ulid()::text) FROM generate_series(1, 10);
	INSERT INTO posts SELECT FROM generate_series(1, 10);
	INSERT INTO comments SELECT id, id FROM posts;
	CREATE PUBLICATION same FOR TABLE users, parted WITH (publish_via_partition_root);
	CREATE PUBLICATION anew FOR TABLE posts, comments});
subscribe($_) for qw(same anew);

sql($publisher, $text_recipe);
$publisher->wait_for_catchup('same');
answers($subscriber, 'SELECT count(*) FROM users WHERE id = lower(id)',
	10, 'the conversion is not replicated');
sql($subscriber, $text_recipe);
sql($publisher,
	'DELETE FROM users WHERE id = (SELECT min(id) FROM users); INSERT INTO users DEFAULT VALUES');
agrees('same', 'TABLE users ORDER BY id', 'after the same recipe, changes find their rows');

sql($publisher, $serial_recipe);
sql($subscriber, "DROP SUBSCRIPTION anew; TRUNCATE posts, comments; $serial_recipe");
subscribe('anew');
sql($publisher, 'INSERT INTO posts DEFAULT VALUES');
agrees(
	'anew',
	'SELECT * FROM posts LEFT JOIN comments ON post = id ORDER BY id',
	'bigserial: a new copy brings the new ids');

like(
	sql_error(
		$subscriber, qq{\\i src/migration.sql\nCALL pg_temp.convert_key('parted', 'id', 'ulid')}),
	qr/table public.parted had subscriptions = 1/,
	'a parent that is replaced does not leave its subscription unnoticed');

done_testing();
