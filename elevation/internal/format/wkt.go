package format

import (
	"cmp"
	"math"
	"regexp"
	"strings"

	"github.com/planet/planet/elevation/internal/projection"
)

// wktItem matches the start of an item of well-known text: its keyword, its name, and up to two numbers.
var wktItem = regexp.MustCompile(`(\w+)\s*\[\s*"([^"]*)"(?:\s*,\s*([-+.\dEe]+)[\s,\]]\s*([-+.\dEe]*))?`)

var wktMethods = map[string]projection.Method{
	"transverse_mercator": projection.Transverse, "gauss_kruger": projection.Transverse,
	"equirectangular": projection.Equirectangular, "equidistant_cylindrical": projection.Equirectangular,
	"plate_carree": projection.Equirectangular, "azimuthal_equidistant": projection.Equidistant,
}

// parseWKT reads the coordinate system of a .prj file, in the first version of well-known text.
func parseWKT(data input, text string) (projection.System, error) {
	s := projection.System{Scale: 1, Unit: 1}
	text, _, _ = strings.Cut(strings.ReplaceAll(text, "VERT_CS", "VERTCS"), "VERTCS")
	items := wktItem.FindAllStringSubmatch(text, -1)
	if len(items) == 0 {
		return s, unsupported(data, strings.Join(strings.Fields(text[:min(len(text), 40)]), " "))
	}
	parameters, known, meridian := map[string]float64{}, strings.EqualFold(items[0][1], "GEOGCS"), 0.0
	for _, item := range items {
		name := strings.ToLower(item[2])
		first, _ := parseNumber(item[3]) // 0 if there is none
		switch strings.ToUpper(item[1]) {
		case "SPHEROID":
			if s.Radius = first; item[4] != "" {
				inverse, _ := parseNumber(item[4])
				s.Flattening = flattening(inverse)
			}
		case "PRIMEM":
			meridian = first
		case "UNIT": // the projection's comes last
			s.Unit = first
		case "PROJECTION":
			s.Method, known = wktMethods[name]
		case "PARAMETER":
			parameters[name] = first
		}
	}
	s.Latitude = cmp.Or(parameters["latitude_of_origin"], parameters["latitude_of_center"])
	s.Longitude = meridian + cmp.Or(parameters["central_meridian"], parameters["longitude_of_center"])
	s.Parallel, s.Scale = parameters["standard_parallel_1"], cmp.Or(parameters["scale_factor"], 1)
	s.FalseEasting, s.FalseNorthing = parameters["false_easting"]*s.Unit, parameters["false_northing"]*s.Unit
	inDegrees := s.Unit == 1 || math.Abs(s.Unit-math.Pi/180) < 1e-6
	if !known || !usable(s) || s.Method == projection.Geographic && !inDegrees {
		return s, unsupported(data, items[0][2])
	}
	return s, nil
}

// flattening takes its inverse, which is 0 for a sphere.
func flattening(inverse float64) float64 {
	if inverse == 0 {
		return 0
	}
	return 1 / inverse
}

// usable reports whether a system has all that its method needs, and is one that package projection has.
func usable(s projection.System) bool {
	return s.Method == projection.Geographic || s.Radius > 0 && s.Flattening >= 0 && s.Flattening < 0.1 &&
		(s.Method != projection.Equidistant || s.Flattening == 0)
}
