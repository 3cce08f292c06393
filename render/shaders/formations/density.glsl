// Code generated from internal/formation/density/field.go; DO NOT EDIT. The comments are there.

struct Cone {
    vec3 from;
    float radius;
    vec3 along;
    float flare;
    vec3 squeeze;
    float perLength;
    float floor;
    float floorRise;
    float ceiling;
    float ceilingRise;
};

layout(std140) uniform Field {
    int rocks;
    int windows;
    int passages;
    int pillars;
    vec3 low;
    float roughness;
    vec3 high;
    float bedding;
    float squareness;
    float blend;
    float perBlend;
    uint salt;
    Cone[32] cones;
} field;

float scalarProduct(vec3 a, vec3 b) {
    precise float result = ((a.x * b.x) + (a.y * b.y)) + (a.z * b.z);
    return result;
}

float lerp(float a, float b, float share) {
    precise float result = a + ((b - a) * share);
    return result;
}

float saturate(float x) {
    precise float result = min(max(x, 0e+00), 1e+00);
    return result;
}

float root(float x) {
    precise float inverse = uintBitsToFloat(1597463174u - (floatBitsToUint(x + 1e-12) >> 1));
    inverse *= 1.5e+00 - (((5e-01 * x) * inverse) * inverse);
    inverse *= 1.5e+00 - (((5e-01 * x) * inverse) * inverse);
    precise float result = x * inverse;
    return result;
}

float smoothMax(float a, float b, float metres, float perMetre) {
    precise float overlap = max(metres - abs(a - b), 0e+00);
    precise float result = max(a, b) + (((2.5e-01 * overlap) * overlap) * perMetre);
    return result;
}

float scrambled(uint h) {
    h = (h ^ (h >> 16)) * 2146121005u;
    h = (h ^ (h >> 15)) * 2221713035u;
    precise float result = float(int(h) >> 8) * 1.1920929e-07;
    return result;
}

float valueNoise(vec3 p, float sharpness, uint salt) {
    precise vec3 cell = vec3(floor(p.x), floor(p.y), floor(p.z));
    precise vec3 within = (((p - cell) - vec3(5e-01, 5e-01, 5e-01)) * sharpness);
    precise float x = saturate(within.x + 5e-01);
    precise float y = saturate(within.y + 5e-01);
    precise uint h = (((uint(int(cell.x)) * 2376512323u) + (uint(int(cell.y)) * 3625334849u)) + (uint(int(cell.z)) * 3407524639u)) + salt;
    precise float below = lerp(lerp(scrambled(h), scrambled(h + 2376512323u), x), lerp(scrambled(h + 3625334849u), scrambled((h + 2376512323u) + 3625334849u), x), y);
    h += 3407524639u;
    precise float above = lerp(lerp(scrambled(h), scrambled(h + 2376512323u), x), lerp(scrambled(h + 3625334849u), scrambled((h + 2376512323u) + 3625334849u), x), y);
    precise float result = lerp(below, above, saturate(within.z + 5e-01));
    return result;
}

float fieldRelief(vec3 p) {
    precise vec3 turned = vec3((8e-01 * p.x) + (6e-01 * p.y), (8e-01 * p.y) - (6e-01 * p.x), p.z);
    precise float lumps = valueNoise((turned * 1.1e-01), 1e+00, field.salt);
    precise float bed = (p.z + (9e-01 * lumps)) + (6e-02 * p.x);
    precise float blocks = valueNoise(vec3((2.7e-01 * p.x) + (3e-01 * lumps), (2.7e-01 * p.y) + (4e-02 * p.z), 1.3e-01 * bed), 2.2e+00, field.salt + 1u);
    precise float chips = valueNoise(vec3((6.2e-01 * turned.x) + (3e-01 * blocks), 6.2e-01 * turned.y, 5e-01 * bed), 1.3e+00, field.salt + 2u);
    precise float ledges = valueNoise(vec3(3e-02 * p.x, 3e-02 * p.y, 6.2e-01 * bed), 1.8e+00, field.salt + 3u);
    precise float result = (field.roughness * (((5e-01 * lumps) + (3.6e-01 * blocks)) + (1.4e-01 * chips))) + (field.bedding * ledges);
    return result;
}

float fieldCone(vec3 p, int i) {
    precise vec3 offset = (p - field.cones[i].from);
    precise float share = saturate(scalarProduct(offset, field.cones[i].along) * field.cones[i].perLength);
    precise vec3 v = ((offset - (field.cones[i].along * share)) * field.cones[i].squeeze);
    precise float distance = lerp(root(scalarProduct(v, v)), max(max(abs(v.x), abs(v.y)), abs(v.z)), field.squareness);
    precise float between = min((p.z - field.cones[i].floor) - (share * field.cones[i].floorRise), (field.cones[i].ceiling + (share * field.cones[i].ceilingRise)) - p.z);
    precise float result = min((field.cones[i].radius + (share * field.cones[i].flare)) - distance, 2e+00 * between);
    return result;
}

float fieldJoined(vec3 p, int first, int end) {
    precise float merged = -1e+03;
    for (precise int i = first; i < end; i++) {
        merged = smoothMax(merged, fieldCone(p, i), 5e-01 * field.blend, 2e+00 * field.perBlend);
    }
    precise float result = merged;
    return result;
}

float fieldHollow(vec3 p) {
    precise float result = fieldJoined(p, field.windows, field.passages) - fieldRelief(p);
    return result;
}

float fieldAt(vec3 p, float depth) {
    precise float proud = fieldRelief(p);
    precise float rock = fieldJoined(p, 0, field.rocks) + proud;
    precise float hollow = fieldJoined(p, field.windows, field.passages) - proud;
    precise float ground = min(depth - (3e-01 * saturate((-5e-01) * hollow)), max(rock, hollow) + 4e+00);
    rock = -smoothMax(-rock, fieldJoined(p, field.rocks, field.windows) - proud, 1e+00, 1e+00);
    precise float solid = min(smoothMax(ground, rock, field.blend, field.perBlend), -hollow);
    solid = smoothMax(solid, fieldJoined(p, field.passages, field.pillars) + (2.5e-01 * proud), 1e+00, 1e+00);
    precise vec3 above = (p - field.low);
    precise vec3 below = (field.high - p);
    precise float result = min(min(min(min(min(min(solid, above.x), above.y), above.z), below.x), below.y), below.z);
    return result;
}
