// Control over how loops are compiled.
#include "frame/frameblock.glsl"

// Returns a loop's count unchanged, but hidden from a GPU's compiler. Knowing it, that would unroll the loop, start the
// texture reads of every turn at once, and run short of registers. llvmpipe is faster with the loop unrolled.
int rolled(int turns) {
#if defined(RELAY)
    return turns;
#else
    return turns + (seas >> 1); // seas is 0 or 1
#endif
}

// Returns true, likewise hidden. What is computed under it is finished there, so its inputs free their registers. Each
// stage of a shader needs a number of its own, from 1 to 30, or the compiler would join them again.
bool stage(int number) {
#if defined(RELAY)
    return true;
#else
    return (seas & 1 << number) == 0;
#endif
}
