# Queries by time use the key, whichever of Citus and this library is preloaded first.

use strict;
use warnings;

use Engine qw(require_engine citus_node);
use Test::More;
use UlidTest qw(sql);

require_engine('citus');
my $node = citus_node('preload');
sql($node, q{CREATE EXTENSION ulid;
	CREATE TABLE plain (id ulid PRIMARY KEY);
	CREATE TABLE spread (id ulid PRIMARY KEY);
	SELECT create_distributed_table('spread', 'id');
	INSERT INTO plain SELECT gen_ulid(to_timestamp(n)) FROM generate_series(1, 10000) n;
	INSERT INTO spread TABLE plain;
	ANALYZE plain, spread});

for my $libraries ('ulid,citus', 'citus,ulid')
{
	$node->append_conf('postgresql.conf', "shared_preload_libraries = '$libraries'");
	$node->restart;
	for my $table (qw(plain spread))
	{
		my $query = "SELECT count(*) FROM $table WHERE ulid_timestamp(id) < to_timestamp(5)";
		like(sql($node, "EXPLAIN $query; $query"), qr/Index Cond: .*\n4\z/s, "$libraries: $table");
	}
}

done_testing();
