// White where the terrain pass drew, and black elsewhere.

uniform sampler2D depths;

layout(location = 0) out vec4 color;

void main() {
    color = vec4(vec3(texelFetch(depths, ivec2(gl_FragCoord.xy), 0).r > 0.0), 1.0);
}
