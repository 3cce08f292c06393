//go:build !hiddenwindow

// Opens an OpenGL context through EGL, with no display. libEGL is loaded at run time and its few names are
// declared here, so that building needs no EGL headers, and commands without OpenGL run on machines without it.

#include <dlfcn.h>
#include <stddef.h>

#include "headless_linux.h"

enum {
    EGL_NONE = 0x3038,
    EGL_OPENGL_API = 0x30A2,
    EGL_CONTEXT_MAJOR_VERSION = 0x3098,
    EGL_CONTEXT_MINOR_VERSION = 0x30FB,
    EGL_CONTEXT_OPENGL_PROFILE_MASK = 0x30FD,
    EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT = 1,
    EGL_PLATFORM_DEVICE_EXT = 0x313F,
    EGL_PLATFORM_SURFACELESS_MESA = 0x31DD,
    MAX_DEVICES = 16,
};

static void *find(const char *library, const char *finder, const char *name) {
    void *handle = dlopen(library, RTLD_LAZY | RTLD_LOCAL);
    void *(*lookUp)(const char *) = handle ? dlsym(handle, finder) : NULL;
    return lookUp ? lookUp(name) : NULL;
}

void *planetProcAddress(const char *name) {
    return find("libEGL.so.1", "eglGetProcAddress", name);
}

// go-gl names this function, which would make libGL a condition of starting at all. This one stands in for it.
__attribute__((weak, visibility("hidden"))) void *glXGetProcAddress(const char *name) {
    return find("libGL.so.1", "glXGetProcAddress", name);
}

static int makeCurrent(void *display, void *context) {
    int (*call)(void *, void *, void *, void *) = planetProcAddress("eglMakeCurrent");
    return call(display, NULL, NULL, context);
}

static int openOn(void *display, PlanetContext *opened) {
    int (*initialize)(void *, int *, int *) = planetProcAddress("eglInitialize");
    int (*bindAPI)(unsigned) = planetProcAddress("eglBindAPI");
    void *(*createContext)(void *, void *, void *, const int *) = planetProcAddress("eglCreateContext");
    if (!display || !initialize(display, NULL, NULL) || !bindAPI(EGL_OPENGL_API)) {
        return PLANET_NO_DRIVER;
    }
    // Some drivers give the very version that is asked for, and compute shaders need 4.3.
    for (int minor = 3; minor >= 1; minor -= 2) {
        const int core[] = {
            EGL_CONTEXT_MAJOR_VERSION, 4, EGL_CONTEXT_MINOR_VERSION, minor,
            EGL_CONTEXT_OPENGL_PROFILE_MASK, EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT, EGL_NONE,
        };
        *opened = (PlanetContext){display, createContext(display, NULL, NULL, core)};
        if (opened->context && makeCurrent(display, opened->context)) {
            return PLANET_OPENED;
        }
        if (opened->context) {
            planetClose(*opened);
        }
    }
    return PLANET_TOO_OLD;
}

int planetOpen(PlanetContext *opened) {
    int (*queryDevices)(int, void **, int *) = planetProcAddress("eglQueryDevicesEXT");
    void *(*platformDisplay)(unsigned, void *, const int *) = planetProcAddress("eglGetPlatformDisplayEXT");
    if (!platformDisplay) {
        return PLANET_NO_DRIVER;
    }
    void *devices[MAX_DEVICES];
    int count = 0;
    if (!queryDevices || !queryDevices(MAX_DEVICES, devices, &count)) {
        count = 0;
    }
    // Drivers list real GPUs before software ones. Mesa's surfaceless platform is the last resort.
    int best = PLANET_NO_DRIVER;
    for (int i = 0; i <= count && best != PLANET_OPENED; i++) {
        int result = openOn(i < count ? platformDisplay(EGL_PLATFORM_DEVICE_EXT, devices[i], NULL)
                                      : platformDisplay(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL), opened);
        best = result < best ? result : best;
    }
    return best;
}

// The display stays initialised, because other threads may have contexts on it.
void planetClose(PlanetContext opened) {
    int (*destroyContext)(void *, void *) = planetProcAddress("eglDestroyContext");
    makeCurrent(opened.display, NULL);
    destroyContext(opened.display, opened.context);
}
