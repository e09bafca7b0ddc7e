# Built by "make bench", and never installed.

MODULES = floor
PROGRAM = codec
OBJS = codec.o $(patsubst %.c,%.o,$(wildcard ../src/core/*.c))
PG_CPPFLAGS = -I../src
override with_llvm = no

PG_CONFIG ?= pg_config
PGXS := $(shell $(PG_CONFIG) --pgxs)
include $(PGXS)

# The core needs none of PostgreSQL's libraries.
LIBS =
