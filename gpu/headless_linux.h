typedef struct {
    void *display, *context;
} PlanetContext;

typedef struct {
    void *handle; // NULL for Mesa's surfaceless platform
    int nvidia;
    int cuda; // its number in CUDA, or -1
} PlanetDevice;

// What planetOpen returns, best first.
enum { PLANET_OPENED, PLANET_TOO_OLD, PLANET_NO_DRIVER };

enum { PLANET_MAX_DEVICES = 64 };

// Fills a list of PLANET_MAX_DEVICES in EGL's order, and returns how many there are.
int planetDevices(PlanetDevice *devices);
int planetOpen(PlanetDevice device, PlanetContext *opened);
void planetClose(PlanetContext opened);
void *planetProcAddress(const char *name);
