# A PGXS build, and the project's tasks.  "make help" lists the targets.

top := $(dir $(firstword $(MAKEFILE_LIST)))
sources = $(sort $(patsubst $(top)%,%,$(wildcard $(addprefix $(top),$(1)))))

EXTENSION = ulid
MODULE_big = ulid
OBJS := $(patsubst %.c,%.o,$(call sources,src/*/*.c src/pg/*/*.c))

script := ulid--$(shell sed -n "s/^default_version = '\(.*\)'/\1/p" $(top)ulid.control).sql
DATA := $(call sources,src/sql/updates/*.sql)
DATA_built := $(script) ulid_portable.sql ulid_migration.sql
EXTRA_CLEAN = src/migration.sql

RELEASE := $(shell sed -n 's/^  "version": "\(.*\)",/\1/p' $(top)META.json)
PG_CPPFLAGS = -I$(top)src -DULID_RELEASE='"$(RELEASE)"'

# Our symbols are hidden, so code that the JIT inlined could not reach them.
PG_CFLAGS = -fvisibility=hidden
override with_llvm = no

# A test named pgNN_* needs PostgreSQL NN or later.  EXCEPT names tests to leave out.
tests := $(basename $(notdir $(call sources,sql/*.sql)))
needed := $(patsubst pg%,%,$(filter pg%,$(foreach test,$(tests),$(firstword $(subst _, ,$(test))))))
too_new = $(shell for v in $(needed); do [ $$v -le $(MAJORVERSION) ] || echo pg$${v}_%; done)
REGRESS = setup $(filter-out setup $(too_new) $(EXCEPT),$(tests))
REGRESS_OPTS = --encoding=UTF8 --no-locale
REGRESS_PREP = test-inputs

PG_CONFIG ?= pg_config
PGXS := $(wildcard $(shell $(PG_CONFIG) --pgxs 2>/dev/null))

# Without that option, apt-get would also upgrade the server, and so restart it.
define missing_headers
"$(PG_CONFIG)" leads to no development files for PostgreSQL's server.
Set PG_CONFIG to another pg_config, or install them.  On Debian and Ubuntu, run this as root:
    apt-get install -o APT::Get::Upgrade-By-Source-Package=false postgresql-server-dev-$(or $(MAJORVERSION),all)
Then try again
endef

ifneq ($(PGXS),)
include $(PGXS)

# The planner code takes our functions' addresses.  Looking each up in the
# server's symbols first would slow every connection's first call.
ifeq ($(PORTNAME),linux)
SHLIB_LINK += -Wl,-Bsymbolic-functions
endif

$(OBJS): $(call sources,src/*/*.h src/pg/*/*.h) | object-folders server-files
src/pg/module.o: META.json

.PHONY: object-folders server-files test-inputs
object-folders:
	@$(MKDIR_P) $(sort $(dir $(OBJS)))

# Some packages of PostgreSQL's client have PGXS, but no headers or no server.
server-files:
ifeq ($(wildcard $(includedir_server)/postgres.h),)
	$(error $(missing_headers))
else ifeq ($(wildcard $(bindir)/postgres*),)
	$(warning "$(PG_CONFIG)" describes $(bindir), which has no server: set PG_CONFIG to choose another)
endif

# The SQL tests read these from the current folder, which need not be the sources'.
test-inputs:
	@$(MKDIR_P) src
	@for path in test src/portable.sql; do [ -e $$path ] || ln -s $(abspath $(top))/$$path $$path; done

$(script): $(call sources,src/sql/install/*.sql)
	cat $^ >$@

# The folder is a prerequisite so that removing or renaming a part is noticed too.
src/migration.sql: $(call sources,src/migration/*.sql) $(top)src/migration | object-folders
	cat $(filter %.sql,$^) >$@

# Every extension installs into the same folder, so the name says whose this is.
ulid_portable.sql ulid_migration.sql: ulid_%.sql: src/%.sql
	cp $< $@
else
all install installcheck uninstall clean:
	$(error $(missing_headers))
endif

include $(top)scripts/tasks.mk
