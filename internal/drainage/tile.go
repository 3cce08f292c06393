package drainage

import "math"

// A tile is a raster whose middle is the centre of its cell, with the outlet toward +x.
const (
	TileWidth  = 320 // texels
	TileHeight = 352
	Spacing    = 256   // texels between the centres of two cells
	RowSpacing = 224   // the same between rows of cells: near √3/2 of it, and exact in integers
	Overlap    = 16    // texels by which a tile reaches beyond its cell
	Texel      = 117.0 // metres

	TileLevels = 6 // of the relief, each with half the texels of the last along a side

	// BrookReach is the texels from a brook to where it no longer shapes the ground.
	BrookReach = 0.75
	// TrunkSteps is the units of a distance from a trunk river in one texel.
	TrunkSteps = 256
	// VertexSteps is the same for the position of a brook's vertex.
	VertexSteps = 128
	// VertexWords are those of a vertex: its position; its rise and size; and the course of its mouth.
	VertexWords = 3
	// MaxVertices is the most that a tile can hold.
	MaxVertices = 1536
)

// Where the parts of a tile start among its words.
const (
	texels       = TileWidth * TileHeight
	BrookIndexAt = 0                                    // for each texel, two vertices, each the start of two segments
	TrunksAt     = BrookIndexAt + texels                // at half the resolution: the signed distances from both rivers
	VerticesAt   = TrunksAt + texels/4                  // the first is the start of no segment
	ReliefAt     = VerticesAt + VertexWords*MaxVertices // each level in turn: the rise, and the course
	TileWords    = ReliefAt + (4*texels-texels>>(2*TileLevels-2))/3
)

// A Vertex is a point of a brook.
type Vertex struct {
	X, Y         float32 // in texels from the tile's corner
	Rise, Course float32
	Size         float32 // the root of the share of the tile that drains through it
	Mouth        bool    // no segment leads on from it
}

// A Tile is a catchment's landscape. Its rasters run row by row.
type Tile struct {
	// Rise is the height above the trunk river, from 0 to 1.
	Rise []float32
	// Course is where the water joins that river, from 0 at the outlet, by ½ at a confluence, to 1 at an inlet.
	Course []float32
	// Trunks are the signed distances in texels from each river, at half the resolution.
	Trunks [2][]float32
	// Vertices hold each brook from its source down. The first must be a mouth, and the next too.
	Vertices []Vertex
	// Index lists, for each texel, two vertices whose next two segments are all that come within [BrookReach].
	Index [][2]uint16
}

func halves(upper, lower int32) int32 { return upper<<16 | lower&math.MaxUint16 }

func fraction(x float32) int32 { return int32(float32(min(max(x, 0), 1)*math.MaxUint16) + 0.5) }

// Pack fills [TileWords] words. An atlas is the words of its tiles in order. It uses up Rise and Course.
func (t *Tile) Pack(words []int32) {
	for i, pair := range t.Index {
		words[BrookIndexAt+i] = halves(int32(pair[0]), int32(pair[1]))
	}
	steps := func(texels float32) int32 { return int32(min(max(texels*TrunkSteps, -math.MaxInt16), math.MaxInt16)) }
	for i := range t.Trunks[0] {
		words[TrunksAt+i] = halves(steps(t.Trunks[0][i]), steps(t.Trunks[1][i]))
	}
	for i, v := range t.Vertices {
		size := fraction(v.Size) &^ 1
		if v.Mouth {
			size |= 1
		}
		copy(words[VerticesAt+VertexWords*i:], []int32{
			halves(int32(v.X*VertexSteps), int32(v.Y*VertexSteps)), halves(fraction(v.Rise), size), fraction(v.Course),
		})
	}
	rise, course, level := t.Rise, t.Course, words[ReliefAt:]
	for width := TileWidth; width > TileWidth>>TileLevels; width /= 2 {
		for i := range rise {
			level[i] = halves(fraction(rise[i]), fraction(course[i]))
		}
		level, rise, course = level[len(rise):], halve(rise, width), halve(course, width)
	}
}

// halve replaces a raster by the means of its squares of four.
func halve(raster []float32, width int) []float32 {
	means := raster[:len(raster)/width/2*(width/2)]
	for i := range means {
		at := i/(width/2)*2*width + i%(width/2)*2
		means[i] = (raster[at] + raster[at+1] + raster[at+width] + raster[at+width+1]) / 4
	}
	return means
}
