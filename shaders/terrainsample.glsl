// What is known of a point of the terrain, and how that is stored in textures.

// The counterpart of terrain.Sample.
struct Ground {
    float height;
    vec3 slope; // the rise per metre, as a vector along the surface
    float ruggedness, temperature, moisture, sand, stone, tone, ridges, blend;
};

// Rivers and lakes: the counterpart of terrain.Water, less the sea.
struct Inland {
    float depth;
    vec3 deepening; // its gradient, as groundAt gives slopes; it is not stored
    float discharge, cover, salt, damp;
};

const Inland NO_INLAND = Inland(0.0, vec3(0.0), 0.0, 0.0, 0.0, 0.0);

// A salt pan is never shaded as damp, so one channel holds both.
vec4 packInland(Inland w) {
    return vec4(w.depth, log2(1.0 + w.discharge), w.cover, w.salt - w.damp * (1.0 - w.salt));
}

Inland unpackInland(vec4 w) {
    return Inland(w.x, vec3(0.0), exp2(w.y) - 1.0, w.z, max(w.w, 0.0), max(-w.w, 0.0));
}

const float NEAREST = 1e-3; // metres: the range that is stored as 0, as it is where there is no ground

// The marks fit eight bits a channel. Shading needs no ruggedness, so its place goes to the range from the eye.
void packGround(Ground g, float range, out vec4 shape, out vec4 climate, out vec4 marks) {
    shape = vec4(g.slope, g.height);
    climate = vec4(g.temperature, g.moisture, g.blend, log2(range / NEAREST));
    marks = vec4(g.sand, g.stone, g.tone, 0.5 + 0.5 * g.ridges);
}

Ground unpackGround(vec4 shape, vec4 climate, vec4 marks) {
    return Ground(shape.w, shape.xyz, 0.0, climate.x, climate.y, marks.x, marks.y, marks.z,
        2.0 * marks.w - 1.0, climate.z);
}
