# A PGXS build, and the project's tasks.  "make help" lists the targets.

top := $(dir $(firstword $(MAKEFILE_LIST)))
sources = $(sort $(patsubst $(top)%,%,$(wildcard $(addprefix $(top),$(1)))))

EXTENSION = ulid
EXTVERSION := $(shell sed -n "s/^default_version = '\(.*\)'/\1/p" $(top)ulid.control)
MODULE_big = ulid
OBJS := $(patsubst %.c,%.o,$(call sources,src/core/*.c src/pg/*.c))
DATA := $(call sources,src/sql/upgrade/*.sql)
DATA_built = ulid--$(EXTVERSION).sql
PG_CPPFLAGS = -I$(top)src

# Our symbols are hidden, so code that the JIT inlined could not reach them.
PG_CFLAGS = -fvisibility=hidden
override with_llvm = no

# A test named pgNN_* needs PostgreSQL NN or later.
tests := $(basename $(notdir $(call sources,sql/*.sql)))
too_new = $(shell for v in 15 16 17 18; do [ $$v -le $(MAJORVERSION) ] || echo pg$${v}_%; done)
REGRESS = setup $(filter-out setup $(too_new),$(tests))
REGRESS_OPTS = --encoding=UTF8 --no-locale

PG_CONFIG ?= pg_config
PGXS := $(wildcard $(shell $(PG_CONFIG) --pgxs 2>/dev/null))

ifneq ($(PGXS),)
include $(PGXS)

$(OBJS): $(call sources,src/*/*.h) | object-folders
.PHONY: object-folders
object-folders:
	@$(MKDIR_P) src/core src/pg

$(DATA_built): scripts/join-sql.awk $(call sources,src/sql/*.sql src/sql/*/*.sql)
	$(AWK) -f $< $(top)src/sql/install.sql major=$(MAJORVERSION) >$@
else
all install installcheck uninstall clean:
	$(error PGXS not found through "$(PG_CONFIG)": install PostgreSQL's development files, or set PG_CONFIG)
endif

include $(top)scripts/tasks.mk
