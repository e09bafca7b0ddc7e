/*
 * backend_state.c
 *	  All that the generators remember within one process.
 */
#include "postgres.h"

#include "pg/state/backend_state.h"

BackendState backend_state_data;

void
reset_backend_state(void)
{
	backend_state_data =
		(BackendState){.pid = MyProcPid, .next_ms_starts = DT_NOBEGIN};
	entropy_init(&backend_state_data.entropy, pg_strong_random);
}
