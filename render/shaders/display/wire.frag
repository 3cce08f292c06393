// Tints the picture where an edge of the mesh is in sight.

uniform sampler2D depths;
uniform sampler2D edgeDepths;

layout(location = 0) out vec4 color; // blended over the picture

void main() {
    float edge = texelFetch(edgeDepths, ivec2(gl_FragCoord.xy), 0).r, surface = texelFetch(depths, ivec2(gl_FragCoord.xy), 0).r;
    const float SLACK = 0.97; // a line's pixels are not quite those of its triangles
    color = vec4(1.0, 0.85, 0.3, edge > 0.0 && edge >= SLACK * surface ? 0.55 : 0.0);
}
