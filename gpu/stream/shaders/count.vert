// The third pass tells the GPU how long a queue is, which OpenGL 4.1 would only tell the CPU. Every so many leaves
// draw a number into the same texel. They are drawn in order, so the last one's stays: the length, rounded up.

layout(location = 0) in ivec4 firstWord;

uniform int countStep;
uniform int texel; // 0 or 1, of a target of 2 by 1

flat out uint entry;

void main() {
    entry = uint(gl_VertexID + countStep);
    // Nothing tests the depth. It is read from the leaf because llvmpipe draws nothing from a queue that goes unread.
    float depth = 0.5 * float(firstWord.x & 1);
    gl_Position = vec4(gl_VertexID % countStep == 0 ? float(texel) - 0.5 : 2.0, 0.0, depth, 1.0);
}
