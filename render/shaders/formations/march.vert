// Hands a cube that classify.geom kept to march.geom.

layout(location = 0) in ivec4 crossed;

flat out ivec4 cube;

void main() {
    cube = crossed;
}
