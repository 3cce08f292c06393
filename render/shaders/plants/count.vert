// Writes the command that draws the records which cull.geom has just made. OpenGL 4.1 has no other way to take a count
// of instances from transform feedback without waiting for it. The new records come first, so a binary search finds
// their end.

uniform isamplerBuffer instances;
uniform int stamp;
uniform int most; // records
uniform int indices; // of a model

flat out int command[5];

void main() {
    const int VECTORS = 5; // in a record
    int count = 0;
    for (int stride = 1 << findMSB(most); stride > 0; stride >>= 1) {
        int last = min(count + stride, most) - 1;
        count = intBitsToFloat(texelFetch(instances, VECTORS * last).w) == float(stamp) ? last + 1 : count;
    }
    command[0] = indices, command[1] = count, command[2] = 0, command[3] = 0, command[4] = 0;
}
