# shellcheck shell=bash
# Gets packages from any release of Debian, through the mirrors that this system's apt
# uses.  The system's own sources, lists and packages do not change.

source "$(dirname "${BASH_SOURCE[0]}")/suite.sh"

this_release() {
	sed -n 's/^VERSION_CODENAME=//p' /etc/os-release
}

# debian_sources TYPE RELEASE: prints the lines of a sources.list, whose TYPE is deb or
# deb-src.  The release itself is first, and its security updates follow.
debian_sources() {
	local own
	own=$(this_release)
	# shellcheck disable=SC2016 # apt expands these.
	apt-get indextargets --no-release-info --format '$(RELEASE) $(COMPONENT) $(REPO_URI)' |
		LC_ALL=C sort -u | sed -En "s|^$own(-security)? main (.*)|$1 \2 $2\1 main|p" | grep . ||
		die "apt's sources name no mirror of Debian's $own"
}

# open_archive TYPE RELEASE [ARCH]: from now on, archive_apt works on that release, as if
# no package were installed.  Its lists and downloads stay in $archive.
open_archive() {
	is_debian || die "this task takes packages from Debian's mirrors, so it needs Debian"
	make_scratch
	archive=$(mktemp -d "$scratch/apt.XXXXXX")
	mkdir -p "$archive"/{lists,archives}/partial
	touch "$archive/status"
	debian_sources "$1" "$2" >"$archive/sources.list"

	# The system's hooks are left out, since some delete what another apt-get is downloading.
	cat >"$archive/config" <<CONFIG
#clear APT::Update::Pre-Invoke;
#clear APT::Update::Post-Invoke;
#clear APT::Update::Post-Invoke-Success;
#clear APT::Architectures;
APT::Architecture "${3:-$(dpkg --print-architecture)}";
Acquire::Languages "none";
Dir::Cache "$archive";
Dir::State "$archive";
Dir::State::status "$archive/status";
Dir::Etc::SourceList "$archive/sources.list";
Dir::Etc::SourceParts "/dev/null";
CONFIG
	quietly archive_apt get update --error-on=any || die "could not read the packages of Debian's $2"
}

# archive_apt get|cache ARGUMENT...
archive_apt() (
	cd "$archive/archives" && "apt-$1" -c "$archive/config" "${@:2}"
)

# unpack_downloads FOLDER
unpack_downloads() {
	local package
	mkdir -p "$1"
	for package in "$archive"/archives/*.deb; do
		dpkg --extract "$package" "$1"
	done
}
