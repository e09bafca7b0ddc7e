# Libraries that the tests load into their servers.  Never installed.

MODULES = early_id bad_random soft_call hog_segments index_calls

PG_CONFIG ?= pg_config
PGXS := $(shell $(PG_CONFIG) --pgxs)
include $(PGXS)
