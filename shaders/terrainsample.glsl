// What is known of a point of the terrain, and how that is stored in three textures.

// The counterpart of terrain.Sample.
struct Ground {
    float height;
    vec3 slope; // the rise per metre, as a vector along the surface
    float ruggedness, temperature, moisture, sand, stone, tone, ridges, blend;
};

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
