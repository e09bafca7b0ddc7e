/*
 * errors.c
 *	  The errors that more than one type raises.
 */
#include "postgres.h"

#include "pg/compat.h"

#include "miscadmin.h"
#include "utils/datetime.h"
#include "utils/timestamp.h"

#include "pg/errors.h"

/* Formats a time in ISO style and UTC, whatever the session's settings. */
static char *
utc_string(TimestampTz at)
{
	char *text = palloc(MAXDATELEN + 1);
	struct pg_tm tm;
	fsec_t fsec;

	if (TIMESTAMP_NOT_FINITE(at))
		EncodeSpecialTimestamp(at, text);
	else if (timestamp2tm(at, NULL, &tm, &fsec, NULL, NULL) == 0)
	{
		tm.tm_isdst = 0; /* else the zone is left out */
		EncodeDateTime(&tm, fsec, true, 0, NULL, USE_ISO_DATES, text);
	}
	else
		elog(ERROR, "timestamp out of range");
	return text;
}

void
report_time_range(const char *type_name, TimestampTz at, TimestampTz first,
				  TimestampTz last, const char *hint, Node *escontext)
{
	errsave(escontext, errcode(ERRCODE_DATETIME_VALUE_OUT_OF_RANGE),
			errmsg("timestamp out of range for type %s: \"%s\"", type_name,
				   utc_string(at)),
			at < first ? errdetail("The earliest time it can hold is %s.",
								   utc_string(first))
					   : errdetail("The latest time it can hold is %s.",
								   utc_string(last)),
			hint != NULL ? errhint("%s", hint) : 0);
}

void
report_generator_failure(const char *type_name, GenStatus status)
{
	if (status == GEN_NO_ENTROPY)
		ereport(ERROR, errcode(ERRCODE_INTERNAL_ERROR),
				errmsg("could not generate random values"));
	ereport(ERROR, errcode(ERRCODE_NUMERIC_VALUE_OUT_OF_RANGE),
			errmsg("%s overflow", type_name),
			errdetail("No larger value is left in this millisecond."));
}

bool
check_byte_count(const char *what, size_t found, size_t expected,
				 Node *escontext)
{
	if (unlikely(found != expected))
		errsave(escontext, errcode(ERRCODE_INVALID_BINARY_REPRESENTATION),
				errmsg("invalid length for %s", what),
				errdetail("Expected %zu bytes, found %zu.", expected, found));
	return found == expected;
}

void
report_argument_range(const char *name, int64 value, int64 min, int64 max)
{
	ereport(ERROR, errcode(ERRCODE_INVALID_PARAMETER_VALUE),
			errmsg("%s is out of range: %lld", name, (long long) value),
			errdetail("It must be between %lld and %lld.", (long long) min,
					  (long long) max));
}
