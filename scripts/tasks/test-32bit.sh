#!/usr/bin/env bash
# make test-32bit: the unit tests of "make test-cross ARCH=i386".

source "$(dirname "$0")/../lib/cross.sh"

# A compiler that makes 32-bit code itself cannot be installed beside a cross compiler.
if cc -m32 -shared -include stdint.h -x c /dev/null -o /dev/null 2>/dev/null; then
	options=(-m32)
else
	choose_cpu i386
	options=(-static)
fi
make_scratch
tree=$root
run_tap 'unit, 32-bit' unit_tests "${options[@]}"
finish
