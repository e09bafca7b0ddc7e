# shellcheck shell=bash
# Gets the frameworks that the examples are written for, to run or to check them.

source "$(dirname "${BASH_SOURCE[0]}")/suite.sh"

# Nothing here reports its use, or fetches anything later.
export CHECKPOINT_DISABLE=1 npm_config_audit=false npm_config_update_notifier=false
export GO111MODULE=off GOPROXY=off

# Without this Prisma cannot read its schema, and downloads an engine that the
# schema does not ask for.  Nothing connects by it.
export DATABASE_URL=postgresql:///unused

want_go() {
	want_packages golang-go golang-github-jackc-pgx-v4-dev golang-github-oklog-ulid-dev
}

# Debian has oklog/ulid without the "v2" that programs import it by.
set_go_path() {
	mkdir -p "$scratch/go/src/github.com/oklog/ulid"
	ln -s /usr/share/gocode/src/github.com/oklog/ulid "$scratch/go/src/github.com/oklog/ulid/v2"
	export GOPATH=$scratch/go:/usr/share/gocode
}

# A name for the cache that changes with the files.
fingerprint() {
	cat "$@" | cksum | cut -d ' ' -f 1
}

# Debian's Django and SQLAlchemy are too old.
fetch_python() {
	local pins=$root/test/frameworks/conda-packages.txt
	fetch "python-$(fingerprint "$pins")" --file "$pins"
	framework_path=$fetched/bin:$framework_path
}

# Debian's Node.js is too old for TypeORM.
fetch_node() {
	local version=24.16.0 manifests=("$root"/test/frameworks/package{,-lock}.json)
	fetch "node-$version-$(fingerprint "${manifests[@]}")" "nodejs=$version"
	framework_path=$fetched/node_modules/.bin:$fetched/bin:$framework_path

	# npm writes this file last.
	if [[ ! -f $fetched/node_modules/.package-lock.json ]]; then
		say "Installing npm packages into $fetched"
		cp "${manifests[@]}" "$fetched"
		(umask 022 && PATH=$framework_path quietly npm ci --ignore-scripts --prefix "$fetched")
	fi
	ln -s "$fetched/node_modules" "$1"
}

# fetch_frameworks TREE: gives a copy of the tree its npm packages, and sets
# $framework_path to a PATH with the Python, the Node.js and their tools.
fetch_frameworks() {
	framework_path=/usr/bin:$PATH
	set_go_path
	fetch_python
	fetch_node "$1"
}
