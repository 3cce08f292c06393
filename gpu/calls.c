// Stand-ins for the OpenGL functions that wait for the GPU or write to buffers. The bindings load them in place of
// the driver's own, so every call is counted, whoever makes it. A context belongs to one thread, and so do its counts.

#include <stdbool.h>
#include <stddef.h>
#include <string.h>

#include "_cgo_export.h"

enum {
    GL_QUERY_RESULT = 0x8866,
    GL_QUERY_RESULT_AVAILABLE = 0x8867,
    GL_READ_ONLY = 0x88B8,
    GL_WRITE_ONLY = 0x88B9,
    GL_ALREADY_SIGNALED = 0x911A,
    GL_CONDITION_SATISFIED = 0x911C,
    GL_MAP_READ_BIT = 1,
    GL_MAP_WRITE_BIT = 2,
};

static _Thread_local PlanetCalls calls;
static _Thread_local uintptr_t onWait;
static _Thread_local bool inOnWait;
static _Thread_local bool arrived; // a query or a fence has just been found ready, so the next read cannot block

static void countWait(void) {
    if (inOnWait) {
        return;
    }
    calls.waits++;
    if (onWait) {
        inOnWait = true;
        planetBeforeWait(onWait);
        inOnWait = false;
    }
}

static void countRead(void) {
    if (!arrived) {
        countWait();
    }
    arrived = false;
}

// Defines the stand-in for a function that returns nothing, which runs a statement first.
#define STAND_IN(name, parameters, arguments, statement) \
    static void(*real##name) parameters;                 \
    static void counted##name parameters {               \
        statement;                                       \
        real##name arguments;                            \
    }

STAND_IN(Finish, (void), (), countWait())
STAND_IN(GetBufferSubData, (unsigned target, intptr_t at, intptr_t size, void *data), (target, at, size, data), countRead())
STAND_IN(GetTexImage, (unsigned target, int level, unsigned format, unsigned type, void *data),
         (target, level, format, type, data), countRead())
STAND_IN(ReadPixels, (int x, int y, int width, int height, unsigned format, unsigned type, void *data),
         (x, y, width, height, format, type, data), countRead())
STAND_IN(BufferData, (unsigned target, intptr_t size, const void *data, unsigned usage), (target, size, data, usage),
         calls.uploads += data != NULL)
STAND_IN(BufferSubData, (unsigned target, intptr_t at, intptr_t size, const void *data), (target, at, size, data), calls.uploads++)
STAND_IN(CopyBufferSubData, (unsigned source, unsigned target, intptr_t from, intptr_t to, intptr_t size),
         (source, target, from, to, size), calls.uploads++)

#define QUERY_STAND_IN(name, Result)                                          \
    static void (*real##name)(unsigned, unsigned, Result *);                  \
    static void counted##name(unsigned query, unsigned what, Result *result) { \
        if (what == GL_QUERY_RESULT) {                                        \
            countRead();                                                      \
        }                                                                     \
        real##name(query, what, result);                                      \
        arrived = what == GL_QUERY_RESULT_AVAILABLE && *result;               \
    }

QUERY_STAND_IN(GetQueryObjectiv, int32_t)
QUERY_STAND_IN(GetQueryObjectuiv, uint32_t)
QUERY_STAND_IN(GetQueryObjecti64v, int64_t)
QUERY_STAND_IN(GetQueryObjectui64v, uint64_t)

static unsigned (*realClientWaitSync)(void *, unsigned, uint64_t);
static unsigned countedClientWaitSync(void *fence, unsigned flags, uint64_t timeout) {
    if (timeout > 0) {
        countWait();
    }
    unsigned status = realClientWaitSync(fence, flags, timeout);
    arrived = status == GL_ALREADY_SIGNALED || status == GL_CONDITION_SATISFIED;
    return status;
}

static void countMapping(bool reads, bool writes) {
    if (reads) {
        countRead();
    }
    calls.uploads += writes;
}

static void *(*realMapBuffer)(unsigned, unsigned);
static void *countedMapBuffer(unsigned target, unsigned access) {
    countMapping(access != GL_WRITE_ONLY, access != GL_READ_ONLY);
    return realMapBuffer(target, access);
}

static void *(*realMapBufferRange)(unsigned, intptr_t, intptr_t, unsigned);
static void *countedMapBufferRange(unsigned target, intptr_t at, intptr_t size, unsigned access) {
    countMapping(access & GL_MAP_READ_BIT, access & GL_MAP_WRITE_BIT);
    return realMapBufferRange(target, at, size, access);
}

void *planetCounted(const char *name, void *function) {
#define ENTRY(name) {"gl" #name, (void **)&real##name, (void *)counted##name}
    static const struct {
        const char *name;
        void **real, *counted;
    } entries[] = {
        ENTRY(Finish), ENTRY(ClientWaitSync), ENTRY(GetBufferSubData), ENTRY(GetTexImage), ENTRY(ReadPixels),
        ENTRY(GetQueryObjectiv), ENTRY(GetQueryObjectuiv), ENTRY(GetQueryObjecti64v), ENTRY(GetQueryObjectui64v),
        ENTRY(BufferData), ENTRY(BufferSubData), ENTRY(CopyBufferSubData), ENTRY(MapBuffer), ENTRY(MapBufferRange),
    };
    for (size_t i = 0; function && i < sizeof entries / sizeof *entries; i++) {
        if (strcmp(name, entries[i].name) == 0) {
            *entries[i].real = function;
            return entries[i].counted;
        }
    }
    return function;
}

PlanetCalls planetCalls(void) {
    return calls;
}

void planetOnWait(uintptr_t handle) {
    onWait = handle;
}
