package app

// glibc reserves 64 MiB of address space for each thread that allocates, which under "ulimit -v" soon leaves none for
// the work. This makes the threads share, and must run before Go starts any.

/*
#include <malloc.h>
#include <sys/resource.h>

__attribute__((constructor)) static void shareArenas(void) {
#ifdef M_ARENA_MAX
    struct rlimit limit;
    if (getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY) {
        mallopt(M_ARENA_MAX, 1);
    }
#endif
}
*/
import "C"
