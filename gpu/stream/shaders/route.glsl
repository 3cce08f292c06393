// What a vertex shader hands to its geometry shader: a leaf, and the streams to send it to.

const int TO_MESH = 1, TO_NEXT_PASS = 2, COUNT_WAITING = 4, COUNT_LEAVING = 8;

// The pair is the indices of a diamond's two leaves. Only agree.geom has use for it.
#define ROUTED Routed { flat ivec4 words[9]; flat int streams; flat ivec2 pair; }
