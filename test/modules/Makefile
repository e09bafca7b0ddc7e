# Libraries that the tests load into their servers.  Never installed.

MODULES = other_hooks drop_hooks put_back relcache_slots early_id bad_random soft_call hog_segments index_calls

# conda's PGXS would build bitcode with a clang that it does not have.
override with_llvm = no

PG_CONFIG ?= pg_config
PGXS := $(shell $(PG_CONFIG) --pgxs)
include $(PGXS)
