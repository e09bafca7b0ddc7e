# The tasks beyond PGXS.  Each builds a copy of the tree in a temporary folder
# and installs the packages it lacks.  Lines that start with ## are "make help".

## make                  build
## make install          install into PostgreSQL (PG_CONFIG=, DESTDIR=)
## make uninstall        remove what "make install" installed
## make installcheck     run the SQL tests on a running server that has it installed
## make clean            remove what the build made
##
## make demo             take a tour on a throwaway server, then stay in psql
## make test             run the unit, SQL and multi-server tests (ONLY=regex)
## make test-drivers     test node-postgres, psycopg and JDBC
## make test-upgrade     test pg_upgrade, and updating from a commit (FROM=)
## make test-32bit       run the unit tests in a 32-bit build
## make test-ubsan       run the SQL tests under UBSan
## make test-valgrind    run the SQL tests under Valgrind
## make test-packages    install from the archive, the package and a clone (as root)
## make soak             insert ten million ids from 32 connections
## make fuzz             fuzz each parser (SECONDS_EACH=600)
## make bench            compare with uuid (ROWS=, ROUNDS=, ONLY=, CHART=)
## make lint             run the linters (FIX=1 reformats)
## make dist             make the source archive, in dist/
## make deb              make the Debian package, in dist/
##
## The tasks that start a server take PG_CONFIG=, or PG=14 to 18 to fetch that
## version from conda-forge with micromamba.

TASKS = demo test test-drivers test-upgrade test-32bit test-ubsan test-valgrind \
	test-packages soak fuzz bench lint dist deb

.PHONY: help $(TASKS)

help:
	@sed -n 's/^## \{0,1\}//p' $(top)scripts/tasks.mk

# Not PGXS's compiler and flags, and not this make's options.
$(TASKS):
	@env -u MAKEFLAGS -u MAKELEVEL -u CC -u CFLAGS -u CPPFLAGS -u LDFLAGS \
		PG_CONFIG='$(PG_CONFIG)' bash $(top)scripts/tasks/$@.sh
