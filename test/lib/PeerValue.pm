# A few ids of each type, and the ways to write them as other types.
package PeerValue;

use strict;
use warnings;

use Exporter qw(import);
use POSIX qw(strftime);

our @EXPORT_OK = qw(pick chance family random_id fits literal instant time_of ours twins);

# The ids lie at eight instants, six hours apart, from the flake's epoch on.
my $EPOCH_MS = 1_704_067_200_000;
my @offsets = map { $_ * 6 * 3_600_000 } 0 .. 7;
my @ulids;
my @flakes = (0 .. 7, map { (($_ << 20) + 1, ($_ << 20) + 0xfffff) } @offsets[ 1 .. 7 ]);

for my $offset (@offsets)
{
	push @ulids, map { sprintf '%012x%s', $EPOCH_MS + $offset, $_ x 10 } qw(00 5a e7);
}

# For each id type: core's type that has the same bits, the types that it can be
# compared with, and a table's columns of each type.
my %families = (
	ulid => {
		plain => 'uuid',
		peers => [qw(uuid text varchar)],
		columns => { ulid => [qw(id ref)], uuid => ['u'], text => [qw(t t2)], varchar => ['v'] },
		time_of => 'ulid_timestamp'
	},
	ulid_flake => {
		plain => 'bigint',
		peers => [qw(bigint integer smallint)],
		columns =>
		  { ulid_flake => [qw(id ref)], bigint => [qw(b b2)], integer => ['i'], smallint => ['s'] },
		time_of => 'ulid_flake_timestamp'
	});

sub pick
{
	my @choices = @_;
	return $choices[ rand @choices ];
}

sub chance
{
	my ($probability) = @_;
	return rand() < $probability;
}

sub family
{
	my ($id_type) = @_;
	return $families{$id_type};
}

sub fits
{
	my ($type, $id) = @_;
	return $type !~ /integer|smallint/ || $id < 2**15;
}

# An id that this type can hold: a number, or 32 hexadecimal digits.  A bigint may
# also be negative, which no flake is.
sub random_id
{
	my ($id_type, $type) = @_;
	return pick(@ulids) if $id_type eq 'ulid';
	return -1 if $type eq 'bigint' && chance(0.05);
	return pick(grep { fits($type, $_) } @flakes);
}

sub base32
{
	my ($hex) = @_;
	my @digits = (0 .. 9, grep { !/[ILOU]/ } 'A' .. 'Z');
	my $bits = '00' . unpack 'B*', pack 'H*', $hex;
	return join '', map { $digits[ oct "0b$_" ] } $bits =~ /(.{5})/g;
}

# As text, these neither equal each other nor sort as the ids do.
sub spelling
{
	my ($hex) = @_;
	my $ulid = base32($hex);
	return pick($ulid, $ulid, lc $ulid, " $ulid", uc $hex, join '-', unpack 'A8 A4 A4 A4 A12',
		$hex);
}

# An id, or undef, as a constant of this type: {ours|the twin's}.
sub literal
{
	my ($id_type, $type, $id) = @_;
	my $plain = $families{$id_type}{plain};
	return "{NULL::$type|NULL::$plain}" if !defined $id;

	my $ours =
		$type eq 'ulid_flake' ? "${id}::bigint"
	  : $type =~ /ulid|text|varchar/ ? "'" . spelling($id) . "'"
	  : "'$id'";
	return "{${ours}::$type|'$id'::$plain}";
}

# These two choose a side of each {ours|the twin's} in a text.

sub ours
{
	my ($text) = @_;
	return $text =~ s/\{(.*?)\|.*?\}/$1/gsr;
}

sub twins
{
	my ($text) = @_;
	return $text =~ s/\{.*?\|(.*?)\}/$1/gsr;
}

sub timestamp
{
	my ($offset) = @_;
	return strftime q{timestamptz '%F %T+00'}, gmtime(($EPOCH_MS + $offset) / 1000);
}

sub instant
{
	return timestamp(pick(@offsets));
}

sub time_of
{
	my ($id_type, $id) = @_;
	return timestamp($id >> 20) if $id_type eq 'ulid_flake';
	return timestamp(hex(substr $id, 0, 4) * 2**32 + hex(substr $id, 4, 8) - $EPOCH_MS);
}

1;
