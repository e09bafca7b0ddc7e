# The tasks beyond PGXS, one script each.  Lines that start with ## are "make help".

## make                  build
## make install          install into PostgreSQL (PG_CONFIG=, DESTDIR=)
## make uninstall        remove what "make install" installed
## make installcheck     run the SQL tests on a running server that has it and contrib
## make clean            remove what the build made
## make help             show this
##
## These use throwaway servers.  They take PG_CONFIG=, or PG= and a major version,
## which micromamba then fetches from conda-forge.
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
## make test-cross       run the unit and SQL tests on Debian's PostgreSQL for another
##                       CPU (ARCH=arm64, s390x or i386; ONLY=unit or sql)
## make test-32bit       run the unit tests in a 32-bit build
## make test-packages    as root, install into the system's PostgreSQL from the
##                       archive, the package and a clone, and remove each again;
##                       this upgrades a server that is older than its headers
## make lint             run the linters (FIX=1 reformats first); ONLY=c, shell, perl,
##                       python, node, ruby, php, go, java or cmake checks one language
## make dist             make the source archive of the last commit, in dist/
## make deb              make the Debian package, in dist/
##
## On Debian and Ubuntu, each task from "demo" on installs the packages that it lacks.

TASKS := $(basename $(notdir $(call sources,scripts/tasks/*.sh)))

.PHONY: help $(TASKS)

help:
	@sed -n 's/^## \{0,1\}//p' $(top)scripts/tasks.mk

# Not PGXS's compiler and flags, and not this make's options.
$(TASKS):
	@env -u MAKEFLAGS -u MAKELEVEL -u CC -u CFLAGS -u CPPFLAGS -u LDFLAGS \
		PG_CONFIG='$(PG_CONFIG)' bash $(top)scripts/tasks/$@.sh
