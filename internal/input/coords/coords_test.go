package coords

import (
	"math"
	"slices"
	"strings"
	"testing"
)

var tables = map[string]string{
	"plain":              "12.5,-45.25\n-3,190\n",
	"header":             "lat,lon\n12.5,-45.25\n-3,190",
	"BOM and CRLF":       "\ufefflat,lon\r\n12.5,-45.25\r\n-3,190\r\n",
	"old Macintosh":      "lat,lon\r12.5,-45.25\r-3,190\r",
	"decimal commas":     "Lat;Lon\n12,5;-45,25\n-3;190\n",
	"quoted commas":      "\"12,5\",\"-45,25\"\n\"-3\",\"190\"\n",
	"tabs":               "12.5\t-45.25\n-3\t190\n",
	"spaces":             "lat lon\n 12.5  -45.25\n-3 190\n",
	"blank rows":         "\n,\nlat,lon\n\n12.5, -45.25\n,\n# a remark\n-3,190,\n",
	"title":              "Survey 2 of the north, lat and lon\n\nlat,lon\n12.5,-45.25\n-3,190\n",
	"other order":        "name,Longitude (deg),Latitude (deg)\n\"a, b\",-45.25,12.5\nc,190,-3\n",
	"typographic":        "12.5°,\u221245.25°\n\u22123°,190°\n",
	"the output of ours": "lat,lon,height,material\n12.5,-45.25,3,rock\n-3,190,4,sand\n",

	"numpy":                 "# lon lat\n-4.525e+01 1.25e+01\n190 -3\n",
	"numpy with more":       "# height lon lat\n7 -45.25 12.5\n8 190 -3\n",
	"numpy with commas":     "# lon lat\n-45.25, 12.5\n190, -3\n",
	"a labelled remark":     "# made today\n#columns: LON [deg] LAT [deg]\n-45.25 12.5\n190 -3\n",
	"R":                     "\"lon\" \"lat\" \"site\"\n-45.25 12.5 \"a b\"\n190 -3 \"c\"\n",
	"pandas":                ",lon,lat\n0,-45.25,12.5\n1,190,-3\n",
	"joined files":          "# lat lon\n12.5 -45.25\n# lon lat\n190 -3\n",
	"prose after a header":  "lon,lat\n-45.25,12.5\n# lat fixed, lon not\n190,-3\n",
	"Darwin Core":           "id,decimalLongitude,decimalLatitude\n1,-45.25,12.5\n2,190,-3\n",
	"other columns of both": "lat_error,lon_error,lat,lon\n1,1,12.5,-45.25\n1,1,-3,190\n",
	"hemispheres":           "12.5N,45.25W\n3S,190E\n",
	"hemispheres first":     "W45.25 N12.5\nE190 S3\n",
	"hemispheres apart":     "12.5 N 45.25 W\n3 s 190 e\n",
	"hemisphere columns":    "lat,ns,lon,ew\n12.5,N,45.25,W\n3,S,190,E\n",
	"EXIF":                  "GPSLatitude;GPSLongitude;GPSLatitudeRef;GPSLongitudeRef\n12.5;45.25;North;West\n3;190;South;East\n",
	"minutes and seconds":   "12°30'00\"N 45°15'0\"W\n3°0′S 190°0′0″E\n",
	"colons":                "12:30,-45:15:00\n-3:00,190:00\n",
	"commas and spaces":     "12,5 -45,25\n-3 190,0\n",
	"a comma and spaces":    "12,5 -45,25\n-3 190\n",
}

func TestTablesAsPeopleSaveThem(t *testing.T) {
	for name, table := range tables {
		got, err := Read(strings.NewReader(table))
		if err != nil || got.Warnings != nil || !slices.Equal(got.Places, []Place{{12.5, -45.25}, {-3, 190}}) {
			t.Errorf("%s gave %v: %v", name, got, err)
		}
	}
}

func TestMistakesNameTheirLine(t *testing.T) {
	for table, want := range map[string]string{
		"1,2\n91,0":           "line 2: the latitude",
		"1,2\n\n1,NaN":        "line 3: the longitude",
		"1O,2\n3,4":           "line 1: the latitude",
		"lat,lon\n5":          "line 2",
		"12,5,45,25":          "decimal commas",
		"lat,lon\n12,5,45,25": "decimal commas",
		"id,a,b\n1.5,2.5,3":   "does not name",
		"east,north\n10,20":   "does not name",
		"1,2\n#DIV/0!,3":      "line 2: the latitude",
		"hello":               "line 1",

		"lat lon\n0 -33.9 18.4":                    `surplus cell "18.4"`,
		"lat;lon\n0;-33;18":                        `surplus cell "18"`,
		"lat lon height\n0 -33.9 18.4 7":           `surplus cell "7"`,
		"0 -33.9 18.4":                             "index",
		"1.5 2.5\n3 4.5 5.5":                       "line 2",
		"33 55 30 S 18 25 27 E":                    `stray "S"`,
		"33 55 30 18 25 27":                        "whole degrees",
		"33.9 18.4 S":                              `stray "S"`,
		"-33.9S,18.4E":                             "line 1: the latitude",
		"lat,lon\n18.4E,33.9S":                     "line 2: the latitude",
		"33°61'S,18°E":                             "line 1: the latitude",
		"33.9X 18.4Y\n1 2":                         "line 1",
		"lat,ns,lon,ew\n33.9,X,18.4,W":             "hemisphere",
		"lat,min,lon,min\n33,55,18,25":             "minutes",
		"lat_deg,lat_min,lon_deg,lon_min\n1,2,3,4": "minutes",
		"lat (rad),lon (rad)\n0.5,1":               "must be degrees north and east",
		"lat,lon (W)\n10,20":                       "must be degrees north and east",
		"lat1,lon1,lat2,lon2\n1,2,3,4":             "both",
		"# longitude and then latitude\n18 -33":    "puts longitude first",
		"site lat lon\nCape Town 1.5 2.5\nx 3 4":   "line 2",
		"id depth lat lon\n1 5 10 20\n2 30 40":     "line 3",
		"X,Y\n500000,4649776":                      "the latitude",
	} {
		if _, err := Read(strings.NewReader(table)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q should be refused with %q, but gave: %v", table, want, err)
		}
	}
}

func TestWhatIsAssumedIsSaid(t *testing.T) {
	for table, want := range map[string]string{
		"X,Y\n-45.25,12.5":              "x is taken as the longitude",
		"# x y z\n-45.25 12.5 3":        "x is taken as the longitude",
		"12.5,-45.25,100":               `"100" is ignored`,
		"# north east\n12.5 -45.25":     "does not name the columns",
		"lat,lon,aspect\n12.5,-45.25,S": "not taken for a hemisphere",
	} {
		got, err := Read(strings.NewReader(table))
		if err != nil || got.Places[0] != (Place{12.5, -45.25}) || len(got.Warnings) != 1 ||
			!strings.Contains(got.Warnings[0], want) {
			t.Errorf("%q should be read with the warning %q, but gave %v: %v", table, want, got, err)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, table := range tables {
		f.Add(table)
	}
	f.Fuzz(func(t *testing.T, table string) {
		got, _ := Read(strings.NewReader(table))
		for _, p := range got.Places {
			if !(math.Abs(p.Latitude) <= 90 && math.Abs(p.Longitude) <= math.MaxFloat64) {
				t.Errorf("%v is not a place", p)
			}
		}
	})
}

func TestACellMayHaveSeveralLines(t *testing.T) {
	got, err := Read(strings.NewReader("lat,lon,note\n1,2,\"see\r\n8,9,\"\"x\"\"\"\n3,4,a 5\" pipe\n5,6,\"a,\""))
	if want := []Place{{1, 2}, {3, 4}, {5, 6}}; err != nil || !slices.Equal(got.Places, want) {
		t.Errorf("got %v: %v", got, err)
	}
	if _, err := Read(strings.NewReader("lat,lon,note\n1,2,\"open\n3,4,x")); err == nil ||
		!strings.Contains(err.Error(), "line 2 opens") {
		t.Error(err)
	}
}
