// Leaves the apron out of a formation's shadow map. The terrain casts its own shadows.

in float own;

void main() {
    if (own < 0.3) discard;
}
