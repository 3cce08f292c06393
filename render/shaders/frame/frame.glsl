// What every shading pass includes.
#include "frame/frameblock.glsl"
#include "frame/random.glsl"
#include "frame/rays.glsl"
#include "frame/unroll.glsl"

const float PI = 3.14159265;
// The sun's irradiance above the air, in the units of the HDR buffer.
const float SUN = 10.0; // generated from render.sunIrradiance
const float TEXEL_SPREAD = 6.4; // gives the texels of the 3D textures a deviation of 1; theirs is 40 of 255
