// Hands a patch on. The counterpart of tess.instance.

layout(location = 0) in ivec4 words[7];

out Instance {
    ivec4 words[7]; // three lod.Vertex: left, right and apex; then its controls
} instance;

void main() {
    instance.words = words;
}
