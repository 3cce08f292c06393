#version 430 core
// Moves chunks of words from a staging buffer to their places in another, one chunk to a work group. The staging
// buffer begins with three words for each chunk: where it is, where it goes, and its length.

layout(local_size_x = 64) in;

layout(std430, binding = 0) readonly buffer Staging { uint staged[]; };
layout(std430, binding = 1) writeonly buffer Target { uint target[]; };

void main() {
    uint header = 3u * gl_WorkGroupID.x;
    uint from = staged[header], to = staged[header + 1u], count = staged[header + 2u];
    for (uint i = gl_LocalInvocationID.x; i < count; i += gl_WorkGroupSize.x) {
        target[to + i] = staged[from + i];
    }
}
