# shellcheck shell=bash
# Installs the Debian packages that a task lacks.

wanted=()

# want PACKAGE CHECK...: if the check fails, install_wanted will install the package.
want() {
	local package=$1
	shift
	"$@" >/dev/null 2>&1 || wanted+=("$package")
}

# Wants each of the packages that dpkg does not have.
want_packages() {
	local package
	for package in "$@"; do
		want "$package" is_installed "$package"
	done
}

want_compiler() {
	want gcc have cc
	want libc6-dev cc -E -include stdio.h -x c /dev/null
}

is_installed() {
	[[ $(dpkg-query -W -f '${Status}' "$1") == *' installed' ]]
}

is_debian() {
	[[ -f /etc/debian_version ]] && have apt-get
}

apt_get() {
	local command=(env DEBIAN_FRONTEND=noninteractive apt-get -o DPkg::Lock::Timeout=300 "$@")
	((EUID == 0)) || command=(sudo "${command[@]}")
	quietly "${command[@]}"
}

can_install() {
	is_debian && { ((EUID == 0)) || have sudo; }
}

# The command that brings a compiler, a server, its headers and its test tools.
install_advice() {
	if is_debian; then
		echo "apt-get update && apt-get install ${wanted[*]}"
	elif have dnf; then
		echo 'dnf install gcc libasan libubsan redhat-rpm-config postgresql-server postgresql-contrib postgresql-server-devel postgresql-test perl-IPC-Run libfaketime'
	elif have zypper; then
		echo 'zypper install gcc postgresql-server postgresql-contrib postgresql-server-devel perl-IPC-Run libfaketime'
	elif have pacman; then
		echo 'pacman -S gcc postgresql perl-ipc-run libfaketime'
	elif have apk; then
		echo 'apk add build-base postgresql postgresql-contrib postgresql-dev perl-ipc-run libfaketime'
	elif have brew; then
		# Homebrew keeps a versioned PostgreSQL off the PATH, and has no IPC::Run.
		# shellcheck disable=SC2016 # the user's shell expands these
		echo 'brew install postgresql@18 && sudo cpan IPC::Run && export PATH="$(brew --prefix postgresql@18)/bin:$PATH"'
	else
		echo "(your package manager) install ${wanted[*]}"
	fi
}

install_wanted() {
	((${#wanted[@]} > 0)) || return 0
	can_install || die "missing, by their Debian names: ${wanted[*]}
Run this (as root, unless it is for Homebrew), then try again:
    $(install_advice)"

	say "Installing with apt-get: ${wanted[*]}"
	if [[ " ${wanted[*]} " =~ \ postgresql-[0-9]+\  ]]; then
		say "Debian's server package also starts a cluster of its own, which this task does not use."
	fi
	apt_get update || say 'apt-get update failed; going on with the lists at hand.'
	# Upgrading the headers' sibling packages would restart a running server.
	apt_get install -y --no-install-recommends \
		-o APT::Get::Upgrade-By-Source-Package=false "${wanted[@]}" ||
		die "could not install ${wanted[*]}"
	wanted=()
}
