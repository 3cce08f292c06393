// Hands the factors of a patch's edges to the tessellator, or drops a patch that is out of sight.

layout(vertices = 3) out;

uniform bool cull;

in Edge {
    flat ivec4 start[2];
    flat float factor;
    flat int hidden;
} edges[];

out Corner {
    flat ivec4 first, second;
} corners[];

void main() {
    corners[gl_InvocationID].first = edges[gl_InvocationID].start[0];
    corners[gl_InvocationID].second = edges[gl_InvocationID].start[1];
    if (gl_InvocationID == 0) {
        float kept = cull && edges[0].hidden + edges[1].hidden + edges[2].hidden == 3 ? 0.0 : 1.0;
        // An outer level belongs to the edge that faces its corner.
        gl_TessLevelOuter[0] = kept * edges[1].factor;
        gl_TessLevelOuter[1] = kept * edges[2].factor;
        gl_TessLevelOuter[2] = kept * edges[0].factor;
        gl_TessLevelInner[0] = max(edges[0].factor, max(edges[1].factor, edges[2].factor));
    }
}
