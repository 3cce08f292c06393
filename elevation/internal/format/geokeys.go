package format

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/planet/planet/elevation/internal/projection"
	"github.com/planet/planet/internal/portable"
)

// The keys of GeoTIFF that are read, and some of their values.
const (
	keyModel, keyRaster, keyCitation                         = 1024, 1025, 1026
	keyGeographic, keyGeographicName, keyDatum, keyAngleUnit = 2048, 2049, 2050, 2054
	keyEllipsoid, keyMajorAxis, keyMinorAxis                 = 2056, 2057, 2058
	keyInverseFlattening, keyMeridian                        = 2059, 2061
	keyProjected, keyProjectedName, keyProjection, keyMethod = 3072, 3073, 3074, 3075
	keyUnit, keyUnitSize, keyParallel                        = 3076, 3077, 3078
	keyOriginLongitude, keyOriginLatitude                    = 3080, 3081
	keyFalseEasting, keyFalseNorthing                        = 3082, 3083
	keyCentreLongitude, keyCentreLatitude, keyScale          = 3088, 3089, 3092
	keyVertical, keyVerticalName, keyVerticalUnit            = 4096, 4097, 4099

	projectedModel, geographicModel, pixelIsPoint, userDefined = 1, 2, 2, 32767
)

const foot, surveyFoot = 0.3048, 1200.0 / 3937 // metres

var (
	// lengthUnits holds the metres in each, by its code.
	lengthUnits = map[float64]float64{0: 1, 9001: 1, 9002: foot, 9003: surveyFoot, 9036: 1000}
	geoMethods  = map[float64]projection.Method{
		1: projection.Transverse, 12: projection.Equidistant, 17: projection.Equirectangular,
	}
	methodNames = map[float64]string{
		3: "oblique Mercator", 7: "Mercator", 8: "Lambert conformal conic", 9: "Lambert conformal conic",
		10: "Lambert azimuthal equal-area", 11: "Albers equal-area", 12: "azimuthal equidistant", 14: "stereographic",
		15: "polar stereographic", 16: "oblique stereographic", 21: "orthographic", 23: "Robinson", 24: "sinusoidal",
	}
	// systemNames holds those of common systems, for files that give only the code.
	systemNames = map[float64]string{
		2056: "Swiss LV95", 2154: "Lambert-93", 3031: "Antarctic polar stereographic", 3035: "ETRS89 / LAEA Europe",
		3395: "World Mercator", 3413: "Arctic polar stereographic", 3857: "Pseudo-Mercator", 5070: "Conus Albers",
		27700: "British National Grid",
	}
	// utmName matches the names of zones on the datums that have the ellipsoid of WGS 84, and lie within metres of it.
	utmName = regexp.MustCompile(
		`^(?:WGS 84|NAD83|ETRS89|GDA|SIRGAS|JGD20|NZGD2000|RGF93)[^/]*/ (?:UTM zone (\d\d?)([NS])|MGA zone (\d\d))`)
)

type geoKeys struct {
	numbers map[int]float64
	texts   map[int]string
}

func geoKeysOf(d *directory) geoKeys {
	keys := geoKeys{map[int]float64{}, map[int]string{}}
	table, numbers, text := d.numbers[tagGeoKeys], d.numbers[tagGeoNumbers], d.texts[tagGeoText]
	for i := 4; i+4 <= len(table); i += 4 {
		key, where, count, value := int(whole(table[i])), table[i+1], whole(table[i+2]), whole(table[i+3])
		switch {
		case min(count, value) < 0:
		case where == 0:
			keys.numbers[key] = float64(value)
		case where == tagGeoNumbers && value < int64(len(numbers)):
			keys.numbers[key] = numbers[value]
		case where == tagGeoText && value+count <= int64(len(text)):
			keys.texts[key] = strings.TrimSuffix(text[value:value+count], "|")
		}
	}
	return keys
}

// verticalUnit returns the metres in one of the heights.
func (k geoKeys) verticalUnit() float64 {
	switch names := k.texts[keyCitation] + k.texts[keyVerticalName]; {
	case k.numbers[keyVerticalUnit] != 0:
		return cmp.Or(lengthUnits[k.numbers[keyVerticalUnit]], 1)
	case k.numbers[keyVertical] == 6360 || k.numbers[keyVertical] == 5702 || strings.Contains(names, "height (ftUS)"):
		return surveyFoot
	case k.numbers[keyVertical] == 8228 || strings.Contains(names, "height (ft)"):
		return foot
	}
	return 1
}

func (k geoKeys) ellipsoid() (e projection.Ellipsoid) {
	n := k.numbers
	switch {
	case n[keyMajorAxis] > 0 && n[keyMinorAxis] > 0:
		return projection.Ellipsoid{Radius: n[keyMajorAxis], Flattening: 1 - n[keyMinorAxis]/n[keyMajorAxis]}
	case n[keyMajorAxis] > 0:
		return projection.Ellipsoid{Radius: n[keyMajorAxis], Flattening: flattening(n[keyInverseFlattening])}
	case slices.Contains([]float64{4326, 4269, 4258, 4283, 4674}, n[keyGeographic]), n[keyDatum] == 6326,
		n[keyEllipsoid] == 7030, n[keyEllipsoid] == 7019:
		return projection.WGS84
	}
	return e
}

// registered returns the system that has an EPSG code, if it is one that planet knows.
func (k geoKeys) registered(code int) (projection.System, bool) {
	name := utmName.FindStringSubmatch(k.name())
	switch zone := code % 100; {
	case code == 4087 || code == 32662:
		return projection.System{Method: projection.Equirectangular, Ellipsoid: projection.WGS84, Unit: 1}, true
	case (code/100 == 326 || code/100 == 327) && zone >= 1 && zone <= 60, // WGS 84
		code >= 26901 && code <= 26923, code >= 25828 && code <= 25838: // NAD83 and ETRS89
		return projection.UTM(zone, code/100 == 327), true
	case name != nil && !strings.Contains(name[0], "ft"):
		zone, _ = strconv.Atoi(name[1] + name[3]) // one of them is digits
		return projection.UTM(zone, name[2] != "N"), lengthUnits[k.numbers[keyUnit]] == 1
	}
	return projection.System{}, false
}

func (k geoKeys) system() (s projection.System, known bool) {
	n := k.numbers
	if n[keyModel] == geographicModel {
		s.Ellipsoid, s.Longitude = k.ellipsoid(), n[keyMeridian]
		return s, slices.Contains([]float64{0, 9102, 9122, userDefined}, n[keyAngleUnit]) // degrees
	}
	if code := int(whole(n[keyProjected])); code != 0 && code != userDefined {
		return k.registered(code)
	}
	unit := cmp.Or(lengthUnits[n[keyUnit]], n[keyUnitSize])
	if code := int(whole(n[keyProjection])); code/200 == 80 && code%100 >= 1 && code%100 <= 60 {
		s, known = projection.UTM(code%100, code/100 == 161), true
	} else {
		s.Method, known = geoMethods[n[keyMethod]]
		s.Longitude, s.Latitude = n[keyOriginLongitude]+n[keyCentreLongitude], n[keyOriginLatitude]+n[keyCentreLatitude]
		s.Parallel, s.Scale = n[keyParallel], cmp.Or(n[keyScale], 1)
		s.FalseEasting, s.FalseNorthing = n[keyFalseEasting]*unit, n[keyFalseNorthing]*unit
	}
	s.Ellipsoid, s.Unit, s.Longitude = k.ellipsoid(), unit, s.Longitude+n[keyMeridian]
	return s, known && usable(s)
}

// name says what the system is called.
func (k geoKeys) name() string {
	name := cmp.Or(k.texts[keyProjectedName], k.texts[keyCitation], systemNames[k.numbers[keyProjected]],
		k.texts[keyGeographicName], "unnamed")
	if item := wktItem.FindStringSubmatch(name); item != nil {
		name = item[2]
	}
	if method := methodNames[k.numbers[keyMethod]]; method != "" {
		name += ", " + method
	}
	if code := k.numbers[keyProjected]; code != 0 && code != userDefined {
		name += fmt.Sprintf(", EPSG:%.0f", code)
	}
	return name
}

func (f *File) placeByGeoKeys(in input, d *directory, keys geoKeys) {
	scale, tie, matrix := d.numbers[tagPixelScale], d.numbers[tagTiepoint], d.numbers[tagTransformation]
	var x, y, dx, dy float64 // of the first cell; dy is negative if the rows run from the south
	switch {
	case len(scale) >= 2 && len(tie) >= 6:
		dx, dy = scale[0], math.Abs(scale[1])
		x, y = portable.MulAdd(-tie[0], dx, tie[3]), portable.MulAdd(tie[1], dy, tie[4])
	case len(matrix) == 16 && matrix[0] > 0 && matrix[1] == 0 && matrix[4] == 0:
		x, y, dx, dy = matrix[3], matrix[7], matrix[0], -matrix[5]
	case matrix != nil || tie != nil:
		f.Unplaced = unsupported(in, keys.name()+", rotated or by control points")
		return
	default:
		f.Unplaced = ErrNoPlace
		return
	}
	if keys.numbers[keyRaster] == pixelIsPoint {
		x, y = portable.MulAdd(-0.5, dx, x), portable.MulAdd(0.5, dy, y)
	}
	if f.BottomUp = dy < 0; f.BottomUp {
		y, dy = portable.MulAdd(-dy, float64(f.Size.Y), y), -dy
	}
	system, known := keys.system()
	f.Frame, f.Radius = system.Frame(x, y, dx, dy), system.Radius
	switch hasSystem := keys.numbers[keyModel]+keys.numbers[keyProjected] != 0; {
	case !hasSystem && couldBeDegrees(x, y, dx, dy, f):
	case !hasSystem:
		f.Unplaced, f.Spacing = ErrNoPlace, [2]float64{dx, dy}
	case !known:
		f.Unplaced = unsupported(in, keys.name())
	}
}
