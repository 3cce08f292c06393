package app

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/planet/planet/internal/camera/viewpoint"
	"github.com/planet/planet/internal/formation"
	"github.com/planet/planet/internal/testutil/testworld"
)

// firstHit returns the metres along a segment to the first triangle of an OBJ file, or infinity.
func firstHit(obj string, from, to mgl64.Vec3) float64 {
	var vertices []mgl64.Vec3
	ray, nearest := to.Sub(from).Normalize(), math.Inf(1)
	for line := range strings.Lines(obj) {
		var v mgl64.Vec3
		var f, normal [3]int
		if _, err := fmt.Sscanf(line, "v %g %g %g", &v[0], &v[1], &v[2]); err == nil {
			vertices = append(vertices, v.Sub(from))
		}
		if _, err := fmt.Sscanf(line, "f %d//%d %d//%d %d//%d",
			&f[0], &normal[0], &f[1], &normal[1], &f[2], &normal[2]); err != nil {
			continue
		}
		shares := mgl64.Mat3FromCols(vertices[f[0]-1], vertices[f[1]-1], vertices[f[2]-1]).Inv().Mul3x1(ray)
		if slices.Min(shares[:]) > 0 {
			nearest = min(nearest, 1/(shares[0]+shares[1]+shares[2]))
		}
	}
	return nearest
}

func TestAnExportedCaveIsOpen(t *testing.T) {
	l, ground := newLab(t), testworld.New(t, "earth").Terrain
	cave := viewpoint.FindFormation(ground, formation.NewAtlas(ground, 1), viewpoint.Cave)
	latitude, longitude := cave.Over.LatLon()
	from, to := cave.ToPlanet(cave.Way[1]), cave.ToPlanet(cave.Way[2])
	wall := from
	for cave.Density(cave.FromPlanet(wall)) < 0 {
		wall = wall.Add(to.Sub(from).Normalize().Mul(0.05))
	}
	want := wall.Sub(from).Len()
	for _, what := range []string{
		"--at cave --size 160x90 --lod roam",
		fmt.Sprintf("--region %f,%f,%f,%f --max-error 0.6", latitude-1e-3, longitude-1e-3, latitude+1e-3,
			longitude+1e-3),
	} {
		l.expect(success, "export mesh -o closed.obj "+what)
		l.expect(success, "export mesh -o open.obj --formations "+what, "formations added: 1")
		closed, open := firstHit(l.read("closed.obj"), from, to), firstHit(l.read("open.obj"), from, to)
		if closed > 15 || want < 18 || math.Abs(open/want-1) > 0.15 {
			t.Errorf("%s: the hillside is at %.1f m, and the cave's wall at %.1f m, not %.1f", what, closed, open, want)
		}
	}
}

func TestFormationsThatCannotBeHadSayWhy(t *testing.T) {
	l := newLab(t)
	for line, phrase := range map[string]string{
		"render -o a.png --at cave --set formations.amount=0":    "formations.amount is 0",
		"render -o a.png --at arch --preset moon":                "cliffs by a sea",
		"render -o a --flight cave --preset tiny":                "100 km or more",
		"export mesh -o a.ply --formations --level 1":            "needs --at or --region",
		"export mesh -o a.ply --formations --region 0,0,1,1":     "at most 30 km",
		"export mesh -o a.stl --formations --region 0,0,0.1,0.1": "one solid",
	} {
		l.expect(badInput, line, phrase)
	}
}

func TestACaveIsFoundWhereAllIsForest(t *testing.T) {
	newLab(t).expect(success, "export flight -o c.json --at cave --set climate.moisture=1 --set climate.poles=20")
}

func TestAStereoPairInACaveIsNotBuried(t *testing.T) {
	l, ground := newLab(t), testworld.New(t, "earth").Terrain
	cave := viewpoint.FindFormation(ground, formation.NewAtlas(ground, 1), viewpoint.Cave)
	at := viewpoint.Looking(ground, cave.ToPlanet(cave.Way[3]), cave.ToPlanet(cave.Way[4]))
	for baseline, buried := range map[string]bool{"0.3": false, "9": true} {
		said := l.said(fmt.Sprintf("render -o a.png --size 8x8 --show mask --at %v,%v,%v --look %v,0 --stereo %s",
			at.Latitude, at.Longitude, at.Altitude, at.Heading, baseline))
		if strings.Contains(said, "under the ground") != buried {
			t.Errorf("with a baseline of %s it says: %s", baseline, said)
		}
	}
}
