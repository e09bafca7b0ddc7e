#!/usr/bin/env bash
# make soak: test/soak.pl.

source "$(dirname "$0")/../lib/suite.sh"

want_tap
open_sandbox
run_tap soak perl_test test/soak.pl
finish
