// Finds the plants that are near enough to be drawn as meshes.
#include "plants/plant.glsl"

uniform int stamp; // tells this pass's records from older ones

out Candidate {
    vec4 place, up, across, color, sway;
    flat int kept;
} candidate;

// The record is read by mesh.vert.
void main() {
    Plant p = thisPlant();
    vec2 shares = sharesOf(p);
    // Herbs have no impostors. They sink into the ground as they fade.
    float scale = p.scale * (p.model >= GRASSES ? mix(0.55, 1.0, shares.y) : 1.0);
    candidate.place = vec4(p.offset, stamp);
    candidate.up = vec4(p.up, scale);
    candidate.across = vec4(p.across, float(p.model) + p.shade);
    candidate.color = vec4(p.color, shares.x);
    candidate.sway = vec4(p.sway, p.phase);
    candidate.kept = int(shares.x > 0.0 && inSight(p));
}
