// The part of the clouds that stays put: what the ground does to the air over it. The counterpart of
// render.climateTexels.

uniform sampler3D climate;

struct Climate {
    float humidity; // what it adds to the weather's
    float sea; // 1 over open water
    float tropical; // 1 where it is warm and wet enough for deep convection
    float sheltered; // 1 around the named places
};

Climate climateAt(vec3 up) {
    const float RADIUS = 30.0 / 64.0, HUMIDITY_RANGE = 4.0;
    vec4 texel = textureLod(climate, 0.5 + RADIUS * up, 0.0);
    return Climate(HUMIDITY_RANGE * (texel.x - 0.5), texel.y, texel.z, texel.w);
}
