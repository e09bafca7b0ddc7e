# The tasks beyond PGXS, one script each.  Lines that start with ## are "make help".

## make                  build
## make install          install into PostgreSQL (PG_CONFIG=, DESTDIR=)
## make uninstall        remove what "make install" installed
## make installcheck     run the SQL tests on a running server that has it and contrib
## make clean            remove what the build made
## make help             show this
##
## These use throwaway servers.  They take PG_CONFIG=, or PG= and a version such as 17
## or 17.0, which micromamba then fetches from conda-forge.
##
## make demo             take a tour, then stay in psql
## make test             run the unit, SQL and multi-server tests (ONLY=regex)
## make test-drivers     test drivers, change streams and npm's id libraries (ONLY=regex)
## make test-engines     test the Citus, TimescaleDB, pg_partman and HypoPG of PG_CONFIG
## make test-frameworks  run the examples with their frameworks (ONLY=regex)
## make test-upgrade     update from each release (or FROM=commit), also under traffic,
##                       and pg_upgrade from conda-forge's 16 to its 18 (ONLY=regex)
## make test-builds      run the Dockerfile's make commands and the CMake build on this
##                       system, and load the results; from 18 on, also as a folder
## make test-ubsan       run the SQL tests under UBSan
## make test-valgrind    run the SQL tests under Valgrind (EXCEPT=names)
## make soak             for each type, insert ten million ids from 32 connections
## make fuzz             fuzz each parser, and the planner with random queries
##                       (SECONDS_EACH=600, ONLY=regex, SEED= for the queries)
## make bench            compare with uuid (ROWS=, ROUNDS=, ONLY=regex, CHART=file)
##
## These choose their own servers.
##
## make test-asserts     run the SQL and random tests (or ONLY=regex) on a server with
##                       assertions, built from Debian's source (DEBIAN=trixie)
## make test-minors      check that a library built for one minor release fits the others
##                       (ONLY=regex of major versions)
## make test-cross       run the unit and SQL tests on Debian's PostgreSQL for another
##                       CPU (ARCH=arm64, s390x or i386; ONLY=unit or sql)
## make test-fresh       as root, run "make demo" and "make test ONLY=$TESTS" in a new
##                       Debian (DEBIAN=release), and then the parts older_server, faults,
##                       packages and packager (ONLY=regex)
## make test-packages    as root, install into the system's PostgreSQL from the
##                       archive, the package and a clone, and remove each again
##
## make lint             run the linters (FIX=1 reformats first); ONLY=c, shell, perl,
##                       python, node, ruby, php, go, java or cmake checks one language
## make dist             make the source archive of the last commit, in dist/
## make deb              make the Debian package, in dist/
##
## On Debian and Ubuntu, each task from "demo" on installs the packages that it lacks.
## Tasks work in /tmp, or in the folder that ULID_SCRATCH= names.

TASKS := $(basename $(notdir $(call sources,scripts/tasks/*.sh)))

.PHONY: help $(TASKS)

help:
	@sed -n 's/^## \{0,1\}//p' $(top)scripts/tasks.mk

# Not PGXS's compiler and flags, and not this make's options.
$(TASKS):
	@env -u MAKEFLAGS -u MAKELEVEL -u CC -u CFLAGS -u CPPFLAGS -u LDFLAGS \
		PG_CONFIG='$(PG_CONFIG)' bash $(top)scripts/tasks/$@.sh
