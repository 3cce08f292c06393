// Tints the picture where an edge of the mesh is in sight.

uniform sampler2D depths;
uniform sampler2D edgeDepths;

layout(location = 0) out vec4 color; // blended over the picture

void main() {
    const vec3 TINT = vec3(1.0, 0.85, 0.3);
    const float OPACITY = 0.55;
    float edge = texelFetch(edgeDepths, ivec2(gl_FragCoord.xy), 0).r;
    float surface = texelFetch(depths, ivec2(gl_FragCoord.xy), 0).r;
    const float SLACK = 0.97; // a line's pixels are not quite those of its triangles
    color = vec4(TINT, edge > 0.0 && edge >= SLACK * surface ? OPACITY : 0.0);
}
