// Copies the errors of a lattice of pixels into a buffer, by transform feedback.

uniform sampler2D errors;
uniform int columns; // of the lattice
uniform int spacing; // in pixels

out float error;

void main() {
    error = texelFetch(errors, ivec2(gl_VertexID % columns, gl_VertexID / columns) * spacing, 0).r;
}
