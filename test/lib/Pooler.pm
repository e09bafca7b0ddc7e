# PgBouncer in transaction mode, in front of a test's server.
package Pooler;

use strict;
use warnings;

use IPC::Run;
use PostgreSQL::Test::Utils;
use Test::More;
use Time::HiRes qw(sleep);

my ($program) = grep { -x } map { "$_/pgbouncer" } split(/:/, $ENV{PATH}), '/usr/sbin';
my @running;

END
{
	# Waiting for a pooler must not change the test's exit status.
	local $? = 0;
	$_->kill_kill for @running;
}

sub or_skip_all
{
	plan skip_all => 'PgBouncer is not installed' if !$program;
	return;
}

# It listens on a private socket only, lets these roles in, and uses its connections in turn.
sub start
{
	my ($class, $node, @roles) = @_;
	my $folder = PostgreSQL::Test::Utils::tempdir_short();

	# The psql of a beta asks for a protocol that does not exist, which older PgBouncers refuse.
	$ENV{PGMAXPROTOCOLVERSION} = '3.0';    ## no critic (RequireLocalizedPunctuationVars)

	append_to_file("$folder/users", qq{"$_" ""\n}) for @roles;
	append_to_file("$folder/pgbouncer.ini", <<"SETTINGS");
[databases]
* = host=@{[ $node->host ]} port=@{[ $node->port ]}
[pgbouncer]
unix_socket_dir = $folder
listen_port = 6432
auth_type = trust
auth_file = $folder/users
pool_mode = transaction
server_round_robin = 1
SETTINGS
	push @running,
	  IPC::Run::start([ $program, "$folder/pgbouncer.ini" ],
		'>&', "$PostgreSQL::Test::Utils::log_path/pgbouncer.log");

	my $deadline = time + $PostgreSQL::Test::Utils::timeout_default;
	sleep 0.05 while !-S "$folder/.s.PGSQL.6432" && time < $deadline;
	return bless { folder => $folder }, $class;
}

sub connstr
{
	my ($self, $database) = @_;
	return "host=$self->{folder} port=6432 dbname=$database";
}

1;
