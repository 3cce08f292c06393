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
}

func TestTablesAsPeopleSaveThem(t *testing.T) {
	for name, table := range tables {
		if got, err := Read(strings.NewReader(table)); err != nil || !slices.Equal(got, []Place{{12.5, -45.25}, {-3, 190}}) {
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
		"id,x,y\n1.5,2,3":     "does not name",
		"x,y\n10,20":          "does not name",
		"1,2\n#DIV/0!,3":      "line 2: the latitude",
		"hello":               "line 1",
	} {
		if _, err := Read(strings.NewReader(table)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q should be refused with %q, but gave: %v", table, want, err)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, table := range tables {
		f.Add(table)
	}
	f.Fuzz(func(t *testing.T, table string) {
		places, _ := Read(strings.NewReader(table))
		for _, p := range places {
			if !(math.Abs(p.Latitude) <= 90 && math.Abs(p.Longitude) <= math.MaxFloat64) {
				t.Errorf("%v is not a place", p)
			}
		}
	})
}

func TestACellMayHaveSeveralLines(t *testing.T) {
	places, err := Read(strings.NewReader("lat,lon,note\n1,2,\"see\r\n8,9,\"\"x\"\"\"\n3,4,a 5\" pipe\n5,6,\"a,\""))
	if want := []Place{{1, 2}, {3, 4}, {5, 6}}; err != nil || !slices.Equal(places, want) {
		t.Errorf("got %v: %v", places, err)
	}
	if _, err := Read(strings.NewReader("lat,lon,note\n1,2,\"open\n3,4,x")); err == nil || !strings.Contains(err.Error(), "line 2 opens") {
		t.Error(err)
	}
}
