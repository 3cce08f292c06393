// Hands a patch's corners on, and its factors to the tessellator. They come from gpu/tess/fractional.go.

layout(vertices = 1) out;

in Instance {
    ivec4 words[7];
} instance[];

out Corners {
    ivec4 left0, left1, right0, right1, apex0, apex1; // three lod.Vertex
} corners[];

void main() {
    corners[gl_InvocationID].left0 = instance[0].words[0];
    corners[gl_InvocationID].left1 = instance[0].words[1];
    corners[gl_InvocationID].right0 = instance[0].words[2];
    corners[gl_InvocationID].right1 = instance[0].words[3];
    corners[gl_InvocationID].apex0 = instance[0].words[4];
    corners[gl_InvocationID].apex1 = instance[0].words[5];

    vec4 factors = intBitsToFloat(instance[0].words[6]);
    gl_TessLevelOuter[0] = factors.x;
    gl_TessLevelOuter[1] = factors.y;
    gl_TessLevelOuter[2] = factors.z;
    gl_TessLevelInner[0] = factors.w;
}
