# A server whose wall clock the test sets, through libfaketime.
package FakeClock;

use strict;
use warnings;

use Exporter qw(import);
use PostgreSQL::Test::Utils;
use Test::More;

our @EXPORT_OK = qw(set_clock start_with_clock);

my ($library) = grep { -f }
  map { glob "$_/faketime/libfaketime.so.1" } qw(/usr/lib/* /usr/lib /usr/lib64 /usr/local/lib);
my $file;

sub require_library
{
	plan skip_all => 'macOS has no LD_PRELOAD' if $^O eq 'darwin';
	plan skip_all => 'libfaketime is not installed' if !$library;
	return;
}

# An offset in seconds, such as "-3600", or a time at which to stand still.
sub set_clock
{
	my ($setting) = @_;
	$file //= PostgreSQL::Test::Utils::tempdir() . '/clock';
	append_to_file("$file.new", "$setting\n");
	rename "$file.new", $file or BAIL_OUT("cannot rename $file.new: $!");
	return;
}

sub start_with_clock
{
	my ($node, $setting) = @_;
	set_clock($setting);
	local $ENV{LD_PRELOAD} = $library;
	local $ENV{FAKETIME_TIMESTAMP_FILE} = $file;
	local $ENV{FAKETIME_NO_CACHE} = 1;
	local $ENV{FAKETIME_DONT_FAKE_MONOTONIC} = 1;
	local $ENV{TZ} = 'UTC';
	return $node->start;
}

1;
