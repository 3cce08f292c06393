// The rasters and tables that kernels read. Their words fill the rows of each layer in turn.
uniform isampler2DArray noiseData;

// Where one of them starts in that order, and its length.
struct NoiseData {
    int origin, words;
};

int noiseFetch(int word) {
    uint side = uint(NOISE_DATA_SIDE), row = uint(word) / side;
    return texelFetch(noiseData, ivec3(uint(word) % side, row % side, row / side), 0).x;
}
