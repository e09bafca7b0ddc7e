#!/usr/bin/env bash
# make dist: the last commit as a source archive for PGXN.

source "$(dirname "$0")/../lib/common.sh"
source "$root/scripts/lib/packages.sh"

want git have git
install_wanted
cd "$root"
git rev-parse -q --verify HEAD >/dev/null || die 'make dist needs a git checkout'
git diff --quiet HEAD || say 'warning: uncommitted changes are left out'

name=ulid-$(release_version)
mkdir -p dist
git archive --format=zip --prefix="$name/" --output="dist/$name.zip" HEAD
echo "dist/$name.zip"
