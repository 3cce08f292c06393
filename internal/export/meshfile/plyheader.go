package meshfile

import (
	"encoding/binary"
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// A plyHeader says how the rest of a PLY file is laid out.
type plyHeader struct {
	format   string
	elements []plyElement
}

// A plyElement is a table, such as that of the vertices.
type plyElement struct {
	name       string
	count      int
	properties []plyProperty
}

type plyProperty struct {
	name   string
	value  scalar
	length scalar // of a list; none for a single value
}

// plyFormats has the byte order of each format, and nil for text.
var plyFormats = map[string]binary.ByteOrder{
	"ascii": nil, "binary_little_endian": binary.LittleEndian, "binary_big_endian": binary.BigEndian,
}

var plyTypes = map[string]scalar{
	"char": int8s, "uchar": uint8s, "short": int16s, "ushort": uint16s, "int": int32s, "uint": uint32s,
	"int8": int8s, "uint8": uint8s, "int16": int16s, "uint16": uint16s, "int32": int32s, "uint32": uint32s,
	"int64": int64s, "uint64": uint64s, "float": float32s, "double": float64s, "float32": float32s, "float64": float64s,
}

// readPLYHeader leaves the text at the start of the body. A comment may change the placement.
func readPLYHeader(text *lines, placement *Placement) (h plyHeader, err error) {
	if magic, _ := text.next(); !strings.EqualFold(magic, "ply") {
		return h, errors.New(`it is not PLY, whose first line is "ply"`)
	}
	for line, ok := text.next(); ok; line, ok = text.next() {
		switch words := strings.Fields(line); words[0] {
		case "comment", "obj_info":
			err = placement.heed(strings.TrimPrefix(line, words[0]))
		case "end_header":
			if _, known := plyFormats[h.format]; !known {
				err = fmt.Errorf("the format is %.40q, but must be ascii, binary_little_endian or binary_big_endian",
					h.format)
			}
			return h, err
		default:
			err = h.declare(words)
		}
		if err != nil {
			return h, text.blame(err)
		}
	}
	return h, fmt.Errorf("the header has no end: %w", errTruncated)
}

func (h *plyHeader) declare(words []string) error {
	switch {
	case words[0] == "format" && len(words) == 3:
		h.format = words[1]
	case words[0] == "element" && len(words) == 3:
		count, err := strconv.Atoi(words[2])
		if err != nil || count < 0 {
			return fmt.Errorf("the count of the element %.40s is %.40q, which no file can hold", words[1], words[2])
		}
		h.elements = append(h.elements, plyElement{name: words[1], count: count})
	case words[0] == "property" && len(h.elements) > 0:
		var p plyProperty
		if len(words) == 3 {
			p = plyProperty{name: words[2], value: plyTypes[words[1]]}
		} else if len(words) == 5 && words[1] == "list" && plyTypes[words[2]].size > 0 {
			p = plyProperty{words[4], plyTypes[words[3]], plyTypes[words[2]]}
		}
		if p.value.size == 0 {
			return fmt.Errorf("%.60q has no type that PLY knows", strings.Join(words, " "))
		}
		last := &h.elements[len(h.elements)-1]
		last.properties = append(last.properties, p)
	default:
		return fmt.Errorf("%.60q does not belong in a header", strings.Join(words, " "))
	}
	return nil
}
