// How clouds look along a ray: marched as a volume nearby, and shaded as a sheet where their depth is too small to see.
#include "clouds/clouds.glsl"

const float CIRRUS_HEIGHT = 2.7; // thicknesses above the base

struct Cloud {
    vec3 light;
    float through;
    float range; // to where most of the light comes from
};

Cloud thinned(Cloud cloud, float share) {
    return Cloud(cloud.light * share, mix(1.0, cloud.through, share), cloud.range);
}

// Returns two clouds that stop different shares of a ray's light.
Cloud beside(Cloud a, Cloud b) {
    vec2 stopped = 1.0 - vec2(a.through, b.through);
    float both = stopped.x + stopped.y;
    return Cloud(a.light + b.light, max(1.0 - both, 0.0), dot(stopped, vec2(a.range, b.range)) / max(both, 1e-6));
}

Cloud inFrontOf(Cloud near, Cloud far) {
    return beside(near, thinned(far, near.through));
}

float henyeyGreenstein(float cosine, float g) {
    float spike = inversesqrt(1.0 + g * g - 2.0 * g * cosine);
    return (1.0 - g * g) * spike * spike * spike / FOUR_PI;
}

// The light at a height, above an offset from the eye.
struct Daylight {
    vec3 direct, ambient;
    float sunCosine;
};

Daylight daylightAt(vec3 offset, float height) {
    float altitude = height - air.bottomHeight, sunCosine = dot(upAt(offset), sun);
    return Daylight(SUN * sunColor(altitude, sunCosine), SUN * skyIrradiance(altitude, sunCosine) / PI, sunCosine);
}

// Returns the mean of clamp(x, 0, 1) as x goes evenly from one value to another.
float meanDensity(float from, float to) {
    vec2 x = vec2(from, abs(to - from) < 1e-2 ? from + 1e-2 : to), inside = clamp(x, 0.0, 1.0);
    vec2 integral = inside * (x - 0.5 * inside);
    return (integral.y - integral.x) / (x.y - x.x);
}

// Returns a factor for the light of a closed deck, in which one look toward the sun finds the same everywhere. Where
// the deck is thick, its top is brighter and its base darker.
float deckTone(float broad, float lumps, float layer) {
    float top = ramp(0.05, 0.35, layer);
    lumps = clamp(lumps, -2.0, 2.0);
    return 1.0 + ramp(0.3, 1.5, broad) * mix(-0.24 * lumps, 0.04 * broad + 0.19 * lumps - 0.5, top);
}

// Returns the stretch of a ray that lies in the layer. One that dips below and comes back has only its first.
vec2 cloudStretch(vec3 ray, float range) {
    vec2 lower = crossSphere(ray, clouds.base), upper = crossSphere(ray, clouds.base + clouds.thickness);
    bool beneath = view.height < clouds.base;
    float start = beneath ? lower.y : max(upper.x, 0.0);
    float end = !beneath && lower.x > 0.0 ? lower.x : upper.y;
    return vec2(start, max(min(end, range), start));
}

// Marches in up to CLOUD_LEGS legs, which grow with the distance. What varies slowly is looked up once a leg. A leg
// has two steps in clear air, and up to CLOUD_STEPS near cloud. Between steps the density is taken to be linear and
// integrated exactly, so they need no jitter to hide them.
Cloud marchClouds(vec3 ray, vec2 stretch, float angle) {
    const float FORWARD = 0.7, BACKWARD = -0.15, FORWARD_SHARE = 0.55; // the two lobes of the phase function
    const vec2 DIFFUSION = vec2(0.085, 0.165); // light scattered many times, under a low sun and a high one
    const float OPAQUE = 0.01; // the transmittance at which the march ends
    const float LOOK = 0.12, GLANCE = 0.03; // thicknesses toward the sun at which medium and small billows cast shade
    float thickness = clouds.thickness, span = stretch.y - stretch.x, near = stretch.x + 0.3 * thickness;
    float growth = max(log(1.0 + span / near), 1.5 * thickness / (near + thickness)) / float(CLOUD_LEGS);
    float turn = dot(ray, sun);
    float phase = mix(henyeyGreenstein(turn, BACKWARD), henyeyGreenstein(turn, FORWARD), FORWARD_SHARE);

    // Along the ray, the place in the layer is a parabola, and the medium billows' coordinates are a line.
    vec3 start = ray * stretch.x;
    float climb = dot(upAt(start), ray);
    vec3 parabola = vec3(layerAt(start), climb / thickness, (1.0 - climb * climb) / (2.0 * view.radius * thickness));
    mat2x3 medium = mat2x3(inBillows(MEDIUM, start), clouds.toBillows[MEDIUM] * ray);
    vec2 cells = vec2(clouds.eyeInBillows[MEDIUM].w, clouds.eyeInBillows[SMALL].w);
    float lightRange = min(stretch.y, stretch.x + 5.0 * thickness), sunCosine = dot(upAt(ray * lightRange), sun);
    float diffusion = mix(DIFFUSION.x, DIFFUSION.y, clamp(1.3 * sunCosine, 0.0, 1.0));

    vec3 sums = vec3(0.0); // of the shares of direct and ambient light that reach the eye, and of ranges
    float through = 1.0, gone = 0.0, before = cloudiness(start, stretch.x * angle), lastDensity = -0.5, lastLight = 0.0;
    int leg = 0;
    do {
        float from = gone, whole = max(near * (exp(growth * float(leg + 1)) - 1.0) - from, 1e-3 * thickness);
        float end = min(from + whole, span);
        float range = stretch.x + end;
        Regime regime = regimeAt(ray * range);
        float after = cloudiness(regime, ray * range, max(range * angle, 0.3 * whole));
        float shortest = whole / float(CLOUD_STEPS), evenness = 1.0 / regime.lumpiness;
        do {
            float t = min(gone + clamp(-0.06 * thickness * lastDensity, shortest, 0.5 * whole), end), metres = t - gone;
            float footprint = max((stretch.x + t) * angle, 0.3 * growth * (near + t) / float(CLOUD_STEPS));
            vec3 mediums = regime.lumpiness * resolvedOctaves(MEDIUM, cells.x, footprint);
            vec3 smalls = resolvedOctaves(SMALL, cells.y, footprint);
            float layer = dot(parabola, vec3(1.0, t, t * t));
            float broad = mix(before, after, (t - from) / max(end - from, 1e-3));
            vec3 at = ray * (stretch.x + t), bent = bend(inBillows(LARGE, at));
            vec3 inMedium = medium * vec2(1.0, t) + bent, inSmall = inBillows(SMALL, at) + 7.0 * bent.zxy;
            float fine = readBillows(inSmall, smalls) * smoothstep(-0.1, 0.15, layer);
            float density = max(condensed(broad + readBillows(inMedium, mediums) + fine, layer), -20.0);

            // One look toward the sun, and the excess there, stand for all the cloud on the way.
            float sunward = broad + readBillows(inMedium + LOOK * clouds.sunInBillows[MEDIUM], mediums);
            float sunLayer = layer + LOOK * sunCosine;
            float shade = LOOK * clamp(0.6 * condensed(sunward + 0.3 * fine, sunLayer), 0.0, 1.0)
                + 0.35 * clamp(0.3 * condensed(sunward + 0.2, sunLayer + 0.3 * max(sunCosine, 0.1)), 0.0, 1.0);
#if !LOW_QUALITY
            float glanced = readBillows(inSmall + GLANCE * clouds.sunInBillows[SMALL], smalls);
            shade += GLANCE * clamp(0.3 + 2.5 * (glanced - fine), 0.0, 1.5);
#endif
            float light = phase * exp(-CLOUD_DEPTH * shade)
                + diffusion * (0.1 + 0.9 / (1.0 + 0.8 * CLOUD_DEPTH * shade));

            // The eye sees about one optical depth past the cloud's edge.
            float depth = CLOUD_DEPTH * meanDensity(lastDensity, density) * metres / thickness;
            float stopped = through * (1.0 - exp(-depth));
            float edge = clamp(-lastDensity / max(density - lastDensity, 1e-3), 0.0, 1.0);
            float seen = mix(edge, 1.0, 1.0 / (2.0 + 0.4 * depth));
            float tone = deckTone(broad, (sunward - broad) * evenness + fine, layer);
            sums += stopped * vec3(tone * mix(lastLight, light, seen),
                tone * mix(0.85, 1.0, clamp(layer, 0.0, 1.0)) / (1.0 + 1.2 * shade), stretch.x + t);
            through -= stopped, gone = t, lastDensity = density, lastLight = light;
        } while (gone < end && through > OPAQUE);
        before = after;
    } while (gone < span && through > OPAQUE && ++leg < CLOUD_LEGS);
    Daylight day = daylightAt(ray * lightRange, clouds.base + 0.5 * thickness);
    float stopped = 1.0 - through; // the last hundredth would let the sun's disc through
    return Cloud(day.direct * sums.x + day.ambient * sums.y, max(1.0 - stopped / (1.0 - OPAQUE), 0.0),
        sums.z / max(stopped, 1e-6));
}

// Returns how much of the sheet shows over ground that is some metres below it. Mountains stand through it.
float sheetOver(float metres) {
    return smoothstep(-0.6, 0.0, metres / clouds.thickness);
}

// From far above, cloud is as bright as it is thick, and has a little relief.
Cloud cloudSheet(vec3 ray, float range, float angle) {
    const vec2 ALBEDOS = vec2(0.62, 1.05); // of thin cloud and of thick, which also sends light back toward the sun
    const float STRIDE = 0.003; // radii over which the slope of the tops of storms is found: about a texel of the map
    const float SHARPER = 0.6; // than a texel: the edges of clouds are crisp, and can bear some aliasing
    const float SIDES = 0.35; // the excess that the sides of clouds add, seen edge on
    float t = crossSphere(ray, clouds.base + WIDEST_LAYER * clouds.thickness).x;
    vec3 at = ray * max(t, 0.0), up = upAt(at);
    float slant = max(-dot(up, ray), 0.05), footprint = SHARPER * t * angle * inversesqrt(sqrt(slant));
    vec3 toSun = sun - up * dot(up, sun);
    Regime here = regimeAt(at);
    // A little way toward the sun, and then here. As a loop, the two need the registers of one.
    float excess = 0.0, relief, aside = 0.8 * footprint + 0.1 * clouds.thickness;
    for (int look = rolled(1); look >= 0; look--) {
        float found = lumpyCloudiness(here, at + toSun * (float(look) * aside), footprint);
        relief = found - excess, excess = found;
    }
    Daylight day = daylightAt(at, clouds.base + clouds.thickness);
    float slope = clouds.synoptic * (here.humidity - airMassAt(clouds.drift * (up + STRIDE * toSun)).x);
    float lit = max(day.sunCosine + 0.07 + 0.5 * clamp(slope, -0.7, 0.4) * ramp(0.5, 2.5, excess)
        + clamp(relief, -1.0, 1.0) * (0.08 + 0.34 * sqrt(clouds.thickness / (clouds.thickness + footprint))), 0.02);
    // Under a high sun it is dimmed, as snow is.
    float albedo = mix(ALBEDOS.x, ALBEDOS.y, ramp(1.0, 4.0, excess + 1.2 * here.lumpiness))
        * (1.0 - 0.3 * ramp(0.3, 1.0, day.sunCosine));
    // At a slant, the sides of clouds hide the gaps between them. Sheets thin out at their edges more than heaps do.
    float opaque = coverage(excess + SIDES * (1.0 - slant), here.lumpiness, footprint)
        * (1.0 - mix(0.85, 0.45, here.lumpiness) * exp(-0.9 * max(excess - WIDEST_EXCESS, 0.0)));
    float overGround = sheetOver(min(range - t, 1e9) * slant);
    return thinned(Cloud(day.direct * (albedo * lit / PI) + day.ambient, 0.0, t), t > 0.0 ? opaque * overGround : 0.0);
}

// A thin sheet of ice, far above the layer. It fades as the eye nears it, since it has no depth to pass through.
Cloud cirrus(vec3 ray, float range, float angle, float height) {
    const float DEPTH = 0.11; // optical, at an excess of 1 and straight through
    const float MEANDER = 9.0; // thicknesses by which the streaks move north for each unit of excess, and so curve
    vec2 crossings = crossSphere(ray, height);
    float t = view.height < height ? crossings.y : crossings.x;
    vec3 at = ray * max(t, 0.0);
    float slant = max(abs(dot(upAt(at), ray)), 0.02), footprint = t * angle * inversesqrt(slant);
    float veil = cirrusAt(at);
    vec3 blown = at + vec3(0.0, 0.0, MEANDER * clouds.synoptic * clouds.thickness * veil);
    float wisps = billow(WISPS, blown, footprint);
    float excess = veil + 0.5 * wisps
        + billow(FIBRES, blown + wisps * clouds.thickness * vec3(0.2, 0.3, 0.4), footprint);
    float depth = DEPTH * max(excess, 0.0) * min(max(excess, 0.0), 1.5) / (0.35 + 0.65 * slant);
    Daylight day = daylightAt(at, height);
    vec3 light = day.direct * (0.5 * henyeyGreenstein(dot(ray, sun), 0.7)
        + mix(0.06, 0.24, clamp(day.sunCosine, 0.0, 1.0))) + day.ambient;
    float shows = t > 0.0 && t < range ? smoothstep(0.0, 1.5 * clouds.thickness, abs(view.height - height)) : 0.0;
    return thinned(Cloud(light, 0.0, t), shows * depth / (1.0 + depth));
}

// Returns all the cloud on a ray, up to a range. The angle is that of a pixel.
Cloud cloudsAlong(vec3 ray, float range, float angle) {
    // The volume gives way to a sheet between these widths of a pixel, in thicknesses of the layer.
    const vec2 SHEET_FROM = vec2(0.1, 0.35);
    vec2 stretch = cloudStretch(ray, range);
    float above = (view.height - clouds.base) / clouds.thickness;
    float flatness = smoothstep(SHEET_FROM.x, SHEET_FROM.y, stretch.x * angle / clouds.thickness)
        * smoothstep(3.0, 10.0, above);
    Cloud volume = marchClouds(ray, flatness < 1.0 ? stretch : stretch.xx, angle);
    Cloud layer = beside(thinned(volume, 1.0 - flatness), thinned(cloudSheet(ray, range, angle), flatness));
#if LOW_QUALITY
    return layer;
#else
    float height = clouds.base + CIRRUS_HEIGHT * clouds.thickness;
    Cloud high = cirrus(ray, range, angle, height);
    return view.height < height ? inFrontOf(layer, high) : inFrontOf(high, layer);
#endif
}
