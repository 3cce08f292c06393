#include <stdint.h>

typedef struct {
    int waits, uploads;
} PlanetCalls;

// Returns what to call in place of one of the driver's functions: itself, or a stand-in that counts the call first.
void *planetCounted(const char *name, void *function);
// Returns the counts of this thread.
PlanetCalls planetCalls(void);
// Sets the handle of the Go function that this thread calls before it waits, or 0 for none.
void planetOnWait(uintptr_t handle);
