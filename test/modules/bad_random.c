/*
 * bad_random.c
 *	  For LD_PRELOAD: spoils OpenSSL's random bytes, and so pg_strong_random().
 *
 * It fails while the file "random_fails" is in the data directory, and gives
 * all ones while "random_ones" is.
 */
#include <dlfcn.h>
#include <string.h>
#include <unistd.h>

typedef int (*RandBytes)(unsigned char *buffer, int length);

extern __attribute__((visibility("default"))) int
RAND_bytes(unsigned char *buffer, int length);

int
RAND_bytes(unsigned char *buffer, int length)
{
	if (access("random_fails", F_OK) == 0)
		return 0;
	if (access("random_ones", F_OK) != 0)
		return ((RandBytes) dlsym(RTLD_NEXT, "RAND_bytes"))(buffer, length);
	memset(buffer, 0xFF, length);
	return 1;
}
