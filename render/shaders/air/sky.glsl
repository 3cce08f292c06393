// The sky as the eye sees it, from a table that is filled each frame. Its rows run from the horizon, where they are
// closest, to the zenith, or from space to the top of the air. Its columns turn away from the sun.
#include "air/air.glsl"
#include "frame/frame.glsl"

uniform sampler2D skyView; // the light, and the share of green that gets through

// Under the sea, or in a basin below the bottom of the air, the sky is that seen from the bottom.
float skyAltitude() {
    return max(view.height - air.bottomHeight, 1e-5 * air.thickness);
}

// Returns the angles from the nadir of the table's first and last rows.
vec2 skyAngles() {
    float altitude = skyAltitude(), above = altitude - air.thickness, top = air.bottomRadius + air.thickness;
    return vec2(atan(air.bottomRadius, toHorizon(altitude)), above > 0.0
        ? atan(top, sqrt(above * (2.0 * top + above))) : PI);
}

// Returns a ray's column of the table, and its angle from the nadir.
vec2 placeInSky(vec3 ray) {
    vec3 side = cross(view.up, ray), sunSide = cross(view.up, sun);
    float turn = dot(side, sunSide) * inversesqrt(max(dot(side, side) * dot(sunSide, sunSide), 1e-20));
    return vec2(sqrt(clamp(0.5 - 0.5 * turn, 0.0, 1.0)), atan(length(side), -dot(view.up, ray)));
}

vec4 skyToward(vec3 ray) {
    vec2 angles = skyAngles(), place = placeInSky(ray);
    return readTable(skyView, vec2(place.x, sqrt(clamp((place.y - angles.x) / (angles.y - angles.x), 0.0, 1.0))));
}
