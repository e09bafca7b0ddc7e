# Prints and runs the steps of docs/busy.md, as the role "keeper".
package BusyTable;

use strict;
use warnings;

use Cwd qw(getcwd);
use Exporter qw(import);
use IPC::Run;
use Manual qw(steps);
use PostgreSQL::Test::Utils;
use Test::More;

our @EXPORT_OK = qw(printed_steps errors_of);

# Runs the page's own command, with any further arguments, and returns the five files' text.
sub printed_steps
{
	my ($connstr, $arguments) = @_;
	my ($command) = steps('busy', undef, 'sh');
	my $folder = PostgreSQL::Test::Utils::tempdir();
	my $tree = getcwd();

	$command =~ s{src/migration}{$tree/src/migration};
	$command =~ s/psql\K/ "$connstr user=keeper"/;
	$command =~ s/'ulid'\K/, $arguments/ if $arguments;
	IPC::Run::run([ 'sh', '-c', "cd '$folder' && $command" ], '2>', \my $errors);
	BAIL_OUT("the steps were not printed: $errors") if $errors;
	return map { slurp_file("$folder/step$_.sql") } 1 .. 5;
}

# What a script writes to stderr.  psql goes on after an error, even within a transaction.
sub errors_of
{
	my ($connstr, $script) = @_;
	my ($output, $errors);
	IPC::Run::run([ 'psql', '-Xq', '--set=ON_ERROR_ROLLBACK=on', "$connstr user=keeper" ],
		\$script, \$output, \$errors);
	return $errors;
}

1;
