// What a vertex shader hands to stream_route.geom: a leaf, and the streams to send it to.

const int TO_MESH = 1, TO_NEXT_PASS = 2, COUNT_WAITING = 4, COUNT_LEAVING = 8;

#define ROUTED Routed { flat ivec4 words[9]; flat int streams; }
