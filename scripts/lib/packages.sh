# shellcheck shell=bash
# Installs the Debian packages that a task lacks.

wanted=()
has_root=

# By default apt-get also upgrades the siblings of what it installs.  The server is a
# sibling of its headers, and upgrading it would restart it.
install_options=(--no-install-recommends -o APT::Get::Upgrade-By-Source-Package=false)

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

# Ubuntu's needrestart would restart each service whose libraries apt-get has upgraded.
apt_get() {
	local command=(env DEBIAN_FRONTEND=noninteractive NEEDRESTART_SUSPEND=1
		apt-get -o DPkg::Lock::Timeout=300 "$@")
	((EUID == 0)) || command=(sudo "${command[@]}")
	if [[ -t 2 ]]; then "${command[@]}" >&2; else quietly "${command[@]}"; fi
}

# sudo is tried once, since it may ask for a password or refuse.
can_install() {
	is_debian || return 1
	if [[ -z $has_root ]]; then
		has_root=false
		if ((EUID == 0)) || { have sudo && sudo -p 'Password of %p, to install packages: ' true; }; then
			has_root=true
		fi
	fi
	$has_root
}

installed_version() {
	is_installed "$1" 2>/dev/null && dpkg-query -W -f '${Version}' "$1"
}

# Prints apt-get's argument for each wanted package.  A server's headers are asked for
# in the version of the installed server, if apt still offers that.
wanted_versions() {
	local package version
	for package in "${wanted[@]}"; do
		if [[ $package == postgresql-server-dev-[0-9]* ]] &&
			version=$(installed_version "${package/-server-dev/}") &&
			[[ $(apt-cache madison "$package") == *" $version |"* ]]; then
			package+="=$version"
		fi
		echo "$package"
	done
}

# The command that brings a compiler, a server, its headers and its test tools.
install_advice() {
	if is_debian; then
		echo "apt-get update && apt-get install ${install_options[*]} $(wanted_versions | paste -sd ' ' -)"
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

# announce PACKAGE...: says what installing these will do.  It refuses to touch a server.
announce() {
	local plan servers
	plan=$(LC_ALL=C apt-get install --simulate "${install_options[@]}" "$@" 2>&1) || die "apt cannot install $*:
$plan"
	servers=$(sed -En 's/^(Inst|Remv) (postgresql-[0-9]+) \[.*/\2/p' <<<"$plan" | paste -sd ' ' -)
	[[ -z $servers ]] || die "installing $* would upgrade or remove $servers, and so stop its servers.
If you want that, run this as root, then try again:
    $(install_advice)"

	say "Installing with apt-get: $*"
	say "With all that they need, these are $(grep -c '^Inst ' <<<"$plan") packages."
	LC_ALL=C apt-get install --print-uris -y "${install_options[@]}" "$@" | grep -E '^(Need to get|After this)' >&2 || true
	if grep -qE '^Inst postgresql-[0-9]+ ' <<<"$plan"; then
		say "Debian's server package starts a cluster of its own, which this task does not use."
	fi
	if grep -q '^Inst pgbouncer ' <<<"$plan"; then
		say 'pgbouncer starts a service, which the tests do not use.  To stop it for good: systemctl disable --now pgbouncer'
	fi
}

install_with_apt() {
	local packages
	apt_get update || say 'apt-get update failed; going on with the lists at hand.'
	mapfile -t packages < <(wanted_versions)
	announce "${packages[@]}"
	apt_get install -y "${install_options[@]}" "${packages[@]}" || die "could not install ${wanted[*]}
Mend what apt-get reports above, or run this as root, then try again:
    $(install_advice)"
}

install_wanted() {
	((${#wanted[@]} > 0)) || return 0
	can_install || die "missing, by their Debian names: ${wanted[*]}
Run this (as root, unless it is for Homebrew), then try again:
    $(install_advice)"
	in_turn /var/lib/apt install_with_apt || exit
	wanted=()
}
