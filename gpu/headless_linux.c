//go:build !hiddenwindow

// Opens an OpenGL context through EGL, with no display. libEGL is loaded at run time and its few names are
// declared here, so that building needs no EGL headers, and commands without OpenGL run on machines without it.

#include <dlfcn.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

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
    EGL_EXTENSIONS = 0x3055,
    EGL_CUDA_DEVICE_NV = 0x323A,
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

static PlanetDevice describe(void *handle) {
    const char *(*queryString)(void *, int) = planetProcAddress("eglQueryDeviceStringEXT");
    int (*queryAttribute)(void *, int, intptr_t *) = planetProcAddress("eglQueryDeviceAttribEXT");
    const char *extensions = queryString ? queryString(handle, EGL_EXTENSIONS) : NULL;
    int nvidia = extensions && strstr(extensions, "EGL_NV_device_cuda");
    intptr_t cuda;
    return (PlanetDevice){handle, nvidia, nvidia && queryAttribute(handle, EGL_CUDA_DEVICE_NV, &cuda) ? cuda : -1};
}

int planetDevices(PlanetDevice *devices) {
    int (*queryDevices)(int, void **, int *) = planetProcAddress("eglQueryDevicesEXT");
    void *handles[PLANET_MAX_DEVICES];
    int count = 0;
    if (!queryDevices || !queryDevices(PLANET_MAX_DEVICES, handles, &count) || count == 0) {
        devices[0] = (PlanetDevice){NULL, 0, -1};
        return 1;
    }
    for (int i = 0; i < count; i++) {
        devices[i] = describe(handles[i]);
    }
    return count;
}

int planetOpen(PlanetDevice device, PlanetContext *opened) {
    void *(*platformDisplay)(unsigned, void *, const int *) = planetProcAddress("eglGetPlatformDisplayEXT");
    unsigned platform = device.handle ? EGL_PLATFORM_DEVICE_EXT : EGL_PLATFORM_SURFACELESS_MESA;
    return platformDisplay ? openOn(platformDisplay(platform, device.handle, NULL), opened) : PLANET_NO_DRIVER;
}

// The display stays initialised, because other threads may have contexts on it.
void planetClose(PlanetContext opened) {
    int (*destroyContext)(void *, void *) = planetProcAddress("eglDestroyContext");
    makeCurrent(opened.display, NULL);
    destroyContext(opened.display, opened.context);
}
