typedef struct {
    void *display, *context;
} PlanetContext;

// What planetOpen returns, best first.
enum { PLANET_OPENED, PLANET_TOO_OLD, PLANET_NO_DRIVER };

int planetOpen(PlanetContext *opened);
void planetClose(PlanetContext opened);
void *planetProcAddress(const char *name);
