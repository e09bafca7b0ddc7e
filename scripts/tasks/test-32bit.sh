#!/usr/bin/env bash
# make test-32bit: the core's unit tests in a 32-bit build.

source "$(dirname "$0")/../lib/suite.sh"

want_compiler
want gcc-multilib cc -m32 -shared -include stdint.h -x c /dev/null -o /dev/null
install_wanted
make_scratch
tree=$root
run_tap 'unit, 32-bit' unit_tests -m32
finish
