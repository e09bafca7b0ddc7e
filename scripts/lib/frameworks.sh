# shellcheck shell=bash
# Gets the frameworks that the examples are written for, to run or to check them.
#
# Debian 12's frameworks are too old.  So the languages come from conda-forge,
# and the libraries from conda-forge, npm and later releases of Debian.  Each
# fetch_ function puts its programs on $framework_path.

source "$(dirname "${BASH_SOURCE[0]}")/suite.sh"

# No tool may report its use, or download anything by itself.  Prisma would
# download a schema engine unless it is told where one is; the tests need none.
export CHECKPOINT_DISABLE=1 npm_config_audit=false npm_config_update_notifier=false
export PRISMA_SCHEMA_ENGINE_BINARY=/bin/false
export GO111MODULE=off GOPROXY=off GOTOOLCHAIN=local

# A name for the cache that changes with the files.
fingerprint() {
	cat "$@" | cksum | cut -d ' ' -f 1
}

# download_libraries RELEASE PACKAGE...: puts the packages, and the libraries that
# they need, in the current folder.  apt keeps its state there too, so that the
# system's own sources and packages do not change.
download_libraries() {
	local release=$1 mirror libraries
	local apt=(apt-get -o Dir::Etc::SourceList="$PWD/sources.list" -o Dir::Etc::SourceParts=/dev/null
		-o Dir::State::Lists="$PWD/lists" -o Dir::State::Status=/dev/null -o Dir::Cache="$PWD")
	shift
	# shellcheck disable=SC2016 # apt expands this.
	mirror=$(apt-get indextargets --no-release-info --format '$(REPO_URI)' | grep '/debian/$') ||
		die "apt's sources name no mirror of Debian, which is needed for $*"
	mkdir -p lists/partial
	echo "deb ${mirror%%$'\n'*} $release main" >sources.list
	quietly "${apt[@]}" update --error-on=any
	mapfile -t libraries < <("${apt[@]}" install --simulate --no-install-recommends "$@" |
		awk '/^Inst (golang|php|ruby)-.*\[all\]/ { print $2 }')
	quietly "${apt[@]}" download "$@" "${libraries[@]}"
}

# unpack RELEASE PACKAGE...: sets $unpacked to a cached copy of the /usr/share that
# these libraries have in that release of Debian.
unpack() {
	local package work=$scratch/$1
	unpacked=$(cache_folder)/$1-$(fingerprint <<<"$*")
	[[ ! -f $unpacked/.complete ]] || return 0

	say "Fetching from Debian into $unpacked: $*"
	mkdir -p "$work" "${unpacked%/*}"
	(cd "$work" && download_libraries "$@")
	for package in "$work"/*.deb; do
		dpkg-deb --extract "$package" "$work/root"
	done
	# Debian's PHP libraries find each other by absolute paths.
	find "$work/root" -name autoload.php -exec sed -i "s|'/usr/share/|'$unpacked/|g" {} +
	rm -rf "$unpacked"
	mv "$work/root/usr/share" "$unpacked"
	touch "$unpacked/.complete"
}

# Both come from one release, whose list of packages is then downloaded once.
unpack_pgx_and_eloquent() {
	unpack forky golang-github-{jackc-pgx-v5,oklog-ulid}-dev \
		php-illuminate-{database,events,filesystem,pagination} php-symfony-{process,uid}
}

fetch_go() {
	fetch go-1.26 go-nocgo=1.26
	framework_path=$fetched/bin:$framework_path
	unpack_pgx_and_eloquent

	# Debian has oklog/ulid without the "v2" that programs import it by.
	mkdir -p "$scratch/go/src/github.com/oklog/ulid"
	ln -s "$unpacked/gocode/src/github.com/oklog/ulid" "$scratch/go/src/github.com/oklog/ulid/v2"
	export GOPATH=$scratch/go:$unpacked/gocode
}

fetch_php() {
	fetch php-8.5 php=8.5
	framework_path=$fetched/bin:$framework_path
	unpack_pgx_and_eloquent
	export PHP_LIBRARIES=$unpacked/php
}

# These gems run on Debian 12's own Ruby.
fetch_ruby() {
	unpack trixie ruby-{actiontext,activerecord,activestorage,railties}
	RUBYLIB=$(printf '%s:' "$unpacked"/rubygems-integration/all/gems/*/lib{,/concurrent-ruby})
	export RUBYLIB
}

fetch_python() {
	local pins=$root/test/frameworks/conda-packages.txt
	fetch "python-$(fingerprint "$pins")" --file "$pins"
	framework_path=$fetched/bin:$framework_path
}

# fetch_node TREE: also gives that copy of the tree its npm packages.
fetch_node() {
	local version=24.16.0 manifests=("$root"/test/frameworks/package{,-lock}.json)
	fetch "node-$version-$(fingerprint "${manifests[@]}")" "nodejs=$version"
	framework_path=$fetched/node_modules/.bin:$fetched/bin:$framework_path

	# Tasks take turns, since two installs at once spoil each other.
	(
		exec 9<"$fetched" && flock 9
		# npm writes this file last.
		[[ ! -f $fetched/node_modules/.package-lock.json ]] || exit 0
		say "Installing npm packages into $fetched"
		cp "${manifests[@]}" "$fetched"
		umask 022
		PATH=$framework_path quietly npm ci --ignore-scripts --prefix "$fetched"
	)
	ln -s "$fetched/node_modules" "$1"
}

# fetch_frameworks TREE
fetch_frameworks() {
	framework_path=/usr/bin:$PATH
	fetch_go
	fetch_php
	fetch_ruby
	fetch_python
	fetch_node "$1"
}
