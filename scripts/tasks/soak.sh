#!/usr/bin/env bash
# make soak: test/soak.pl.

# shellcheck source=scripts/lib/sandbox.sh
source "$(dirname "$0")/../lib/sandbox.sh"
source "$root/scripts/lib/suite.sh"

want_tap
open_sandbox
run_tap soak perl_test test/soak.pl
finish
