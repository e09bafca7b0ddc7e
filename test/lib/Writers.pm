# Clients that repeat a pgbench script until they are stopped.
package Writers;

use strict;
use warnings;

use IPC::Run;
use PostgreSQL::Test::Utils;
use Test::More;

my $groups = 0;

# Returns once all are connected and one has begun.  The options are pgbench's.
# "database" may be a connection string, which can lead through a pooler.
sub start
{
	my ($class, $node, $database, $script, @options) = @_;
	my $self = bless { output => '' }, $class;
	my $file = PostgreSQL::Test::Utils::tempdir() . '/script.sql';
	my $target = $database =~ /=/ ? $database : $node->connstr($database);
	my $name = 'writer_' . ++$groups;

	append_to_file($file, $script);
	$self->{run} = IPC::Run::start(
		[
			'pgbench', '--no-vacuum',
			"--file=$file", "--time=$PostgreSQL::Test::Utils::timeout_default",
			@options, "$target application_name=$name"
		],
		'>&',
		\$self->{output});
	$node->poll_query_until('postgres',
		qq{SELECT count(*) > 0 FROM pg_stat_activity WHERE application_name = '$name' AND query <> ''}
	) or BAIL_OUT('the writers did not start');
	return $self;
}

# Tests that they are still writing, and that none has met an error.
sub running_ok
{
	my ($self, $name) = @_;
	$self->{run}->pump_nb;
	local $Test::Builder::Level = $Test::Builder::Level + 1;
	return unlike($self->{output}, qr/processed|error|abort/i, $name);
}

# For writers whose connections the server has ended.
sub wait_for_end
{
	my ($self) = @_;
	return $self->{run}->finish;
}

# Tests that they were still writing, and that no transaction failed.
sub stop_ok
{
	my ($self, $name) = @_;

	$self->{run}->pump_nb;
	my $running = $self->{output} !~ /processed/;

	# pgbench takes this signal for the end of its time.
	$self->{run}->signal('ALRM') if $running;
	my $clean = $self->{run}->finish;
	my ($done) = $self->{output} =~ /actually processed: (\d+)/;

	local $Test::Builder::Level = $Test::Builder::Level + 1;
	return ok($running && $clean && $done && $self->{output} !~ /failed transactions: [1-9]/, $name)
	  || diag $self->{output};
}

1;
