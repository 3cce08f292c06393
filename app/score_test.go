package app

import (
	"cmp"
	"encoding/json"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/planet/planet/icosphere"
	"github.com/planet/planet/internal/camera/flight"
	"github.com/planet/planet/internal/camera/viewpoint"
	"github.com/planet/planet/internal/testutil/testworld"
	"github.com/planet/planet/lod"
	"github.com/planet/planet/lod/meter"
	"github.com/planet/planet/lod/uniform"
	"github.com/planet/planet/roam"
	"github.com/planet/planet/terrain"
)

// scored is what the command prints. Each figure is NaN if it is null.
type scored struct {
	Triangles figure
	Cracks    figure `json:"crack_pixels"`
	Error     spread `json:"error_px"`
}

type spread struct{ P50, P99, Max figure }

type figure float64

func (f *figure) UnmarshalJSON(text []byte) error {
	*f = figure(math.NaN())
	return json.Unmarshal(text, (*float64)(f))
}

func (f figure) isNull() bool { return math.IsNaN(float64(f)) }

func (l lab) score(line string, phrases ...string) (s scored) {
	l.Helper()
	l.must(json.Unmarshal([]byte(l.expect(success, "score --json "+line, phrases...)), &s))
	return s
}

// gap returns the largest difference between two sets of figures.
func (s scored) gap(o scored) (gap float64) {
	for _, d := range []figure{
		s.Triangles - o.Triangles, s.Cracks - o.Cracks,
		s.Error.P50 - o.Error.P50, s.Error.P99 - o.Error.P99, s.Error.Max - o.Error.Max,
	} {
		gap = max(gap, math.Abs(float64(d)))
	}
	return gap
}

func (l lab) expectScore(want scored, line string, phrases ...string) {
	l.Helper()
	if got := l.score(line, phrases...); !(got.gap(want) < 1e-5) {
		l.Errorf("score %s gives %+v, and the meter %+v", line, got, want)
	}
}

// A scene is a view over earth's mountains, and what roam draws there.
type scene struct {
	flags  string
	ground *terrain.Terrain
	view   lod.View
	faces  []lod.Face
}

func newScene(t *testing.T, altitude float64) scene {
	ground := testworld.New(t, "earth").Terrain
	at := viewpoint.Above(ground, -1.25, 164.86, altitude)
	at.Heading = 40
	s := scene{
		flags:  fmt.Sprintf(" --at -1.25,164.86,%v --look 40,%v --size 96x54 ", altitude, at.Pitch),
		ground: ground, view: lod.View{Camera: at.Camera(ground), Size: image.Pt(96, 54)},
	}
	refiner := roam.New(ground)
	if _, err := lod.Settle(func() (lod.Stats, error) {
		mesh, stats := refiner.Refine(s.view, lod.Target{Error: 2})
		s.faces = mesh.Faces()
		return stats, nil
	}); err != nil {
		t.Fatal(err)
	}
	return s
}

func (s scene) metered() scored {
	p := meter.Draw(s.faces, s.view, s.ground.Radius())
	r := meter.Read(p.Errors(s.ground))
	return scored{figure(len(s.faces)), figure(len(p.Cracks())), spread{figure(r.P50), figure(r.P99), figure(r.Max)}}
}

// obj writes the faces as a foreign program might, with each position passed through a function.
func (s scene) obj(store func(mgl64.Vec3) mgl64.Vec3) string {
	var text strings.Builder
	for _, face := range s.faces {
		for _, v := range face {
			p := store(v.Position(s.ground.Radius()))
			fmt.Fprintln(&text, "v", p[0], p[1], p[2])
		}
		text.WriteString("f -3 -2 -1\n")
	}
	return text.String()
}

func unchanged(v mgl64.Vec3) mgl64.Vec3 { return v }

func TestScoreOfAnExportIsTheMeters(t *testing.T) {
	l := newLab(t)
	for altitude, frames := range map[float64][]string{
		2: {"", "--frame local --scale 1e-5"}, 5e6: {"--frame planet --scale 0.001"},
	} {
		s := newScene(t, altitude)
		want := s.metered()
		if want.Error.P99 < 0.5 {
			t.Fatalf("%+v tests nothing", want)
		}
		for _, frame := range frames {
			for _, file := range []string{"m.ply", "m.obj", "m.glb"} {
				l.expect(success, "export mesh -o "+file+s.flags+frame)
				l.expectScore(want, file+s.flags)
			}
		}
		if said := l.said("score m.glb" + s.flags); said != "" {
			t.Errorf("from %v m it says %q", altitude, said)
		}
	}
}

func TestScoreNamesTheFrameOfAForeignMesh(t *testing.T) {
	l, s := newLab(t), newScene(t, 2)
	want, radius := s.metered(), s.ground.Radius()
	eye, up, camera := s.view.Eye(radius), s.view.Over.Unit(), s.view.Projection(radius)
	east, north := s.view.Over.Compass()
	local := func(v mgl64.Vec3) mgl64.Vec3 {
		v = v.Sub(up.Mul(radius + s.ground.Height(s.view.Over)))
		return mgl64.Vec3{v.Dot(east), v.Dot(north), v.Dot(up)}
	}
	for flags, store := range map[string]func(mgl64.Vec3) mgl64.Vec3{
		"--scale 0.001":               func(v mgl64.Vec3) mgl64.Vec3 { return v.Mul(0.001) },
		"--up y":                      func(v mgl64.Vec3) mgl64.Vec3 { return mgl64.Vec3{v[0], v[2], -v[1]} },
		"--origin eye":                func(v mgl64.Vec3) mgl64.Vec3 { return v.Sub(eye) },
		"--frame local":               local,
		"--frame local --scale 0.001": func(v mgl64.Vec3) mgl64.Vec3 { return local(v).Mul(0.001) },
		"--frame camera": func(v mgl64.Vec3) mgl64.Vec3 {
			c := camera.ToCamera(v)
			return mgl64.Vec3{c[0], -c[1], c[2]}
		},
	} {
		l.write("m.obj", s.obj(store))
		l.expect(badInput, "score m.obj"+s.flags, "m.obj: it is in another frame or unit", "with "+flags+"\n")
		l.expectScore(want, "m.obj"+s.flags+flags)
	}
	l.write("m.obj", s.obj(func(v mgl64.Vec3) mgl64.Vec3 { return local(v).Mul(0.001) }))
	l.expect(badInput, "score m.obj --frame local"+s.flags, "with --frame local --scale 0.001")
	l.write("m.obj", s.obj(func(v mgl64.Vec3) mgl64.Vec3 { return v.Sub(mgl64.Vec3{-6e6, 1e6, 5}) }))
	l.expect(badInput, "score m.obj"+s.flags, "from the centre of a planet", "--origin")
	l.expectScore(want, "m.obj --origin -6000km,1e6,5"+s.flags)
}

func TestScoreWarnsOfWhatWouldMislead(t *testing.T) {
	l, s := newLab(t), newScene(t, 2)
	sound := s.obj(unchanged)
	l.write("m.obj", strings.ReplaceAll(sound, "-3 -2 -1", "-1 -2 -3"))
	l.expectScore(s.metered(), "m.obj"+s.flags, "clockwise")
	l.write("m.obj", strings.TrimSpace(sound))
	l.expectScore(s.metered(), "m.obj"+s.flags, "may be truncated")
	l.write("m.obj", s.obj(func(v mgl64.Vec3) mgl64.Vec3 {
		_, err := fmt.Sscan(fmt.Sprintf("%.6g %.6g %.6g", v[0], v[1], v[2]), &v[0], &v[1], &v[2])
		l.must(err)
		return v
	}))
	l.score("m.obj"+s.flags, "only six digits")
	l.expect(success, "export mesh -o m.glb --frame planet"+s.flags)
	l.score("m.glb"+s.flags, "float32", "--origin")

	l.expect(success, "export mesh -o m.ply --level 3")
	l.score("m.ply --size 32x18 --seed 7", "is it of this world and seed")
	l.expect(success, "export mesh -o m.ply --level 3 --exaggerate 0 --scale 1e-3")
	l.score("m.ply --size 32x18 --at 0,0,1km --look 0,80 --scale 9.9e-4", "underside")
	l.expect(success, "export mesh -o m.ply --level 2 --region -10,-10,10,10")
	l.score("m.ply --size 32x18 --at 0,0,9000km --look 0,-90", "it fills only")
}

func TestScoreRefusesAMeshThatTheViewDoesNotSee(t *testing.T) {
	l := newLab(t)
	l.expect(success, "export mesh -o m.obj --level 2 --region -10,-10,10,10")
	for _, view := range []string{
		"--at 0,180,9000km --look 0,-90", // through the planet
		"--at 40,0,2", "--at 0,0,900km --look 0,80",
	} {
		l.refuse("m.obj: the view does not see it", strings.Fields("score m.obj --size 32x18 "+view)...)
	}
	l.write("cut.obj", "v 1 2 3\nv 1 2")
	l.refuse("cut.obj: line 2", "score", "cut.obj")
	l.write("m.stl", "solid")
	l.refuse("must end in .ply", "score", "m.stl")
	l.refuse("needs --flight", "score", ".")
	l.write("m.obj", l.read("m.obj")+"v 1e300 0 0\n")
	l.refuse("m from the planet", "score", "m.obj")
}

func TestScoreLeavesTheSeaUnmeasuredAndDrawsCracks(t *testing.T) {
	l, s := newLab(t), newScene(t, 3000)
	latitude, longitude := slices.MinFunc(icosphere.Spiral(100), func(a, b icosphere.Point) int {
		return cmp.Compare(s.ground.Height(a), s.ground.Height(b))
	}).LatLon()
	view := fmt.Sprintf(" --at %v,%v,100 --look 0,-90 --size 32x18", latitude, longitude)
	l.expect(success, "export mesh -o sea.ply"+view)
	if got := l.score("sea.ply"+view, "only sea"); !got.Error.P99.isNull() || got.Cracks != 0 {
		t.Errorf("the sea has %+v", got)
	}

	s.faces = slices.DeleteFunc(s.faces, func(f lod.Face) bool { return f[0].Point[0]%7 == 0 })
	want := s.metered()
	l.write("m.obj", s.obj(unchanged))
	l.expectScore(want, "m.obj -o map.png"+s.flags)
	picture, err := png.Decode(strings.NewReader(l.read("map.png")))
	l.must(err)
	white := figure(0)
	for i := range 96 * 54 {
		if color.GrayModel.Convert(picture.At(i%96, i/96)) == (color.Gray{255}) {
			white++
		}
	}
	if white != want.Cracks || white == 0 {
		t.Errorf("%v pixels are white, and %v cracks", white, want.Cracks)
	}
}

// hop has a cut at frame 3, and looks at the sky in frame 4.
const hop = `{"version": 1, "keys": [{"frame": 0, "lat": 10, "lon": 20, "alt": 3e6, "pitch": -60},
	{"frame": 2, "lon": 21}, {"frame": 3, "lon": 90, "cut": true},
	{"frame": 4, "pitch": 80}, {"frame": 6, "pitch": -60}]}`

func TestScoreOfAFlightFindsThePop(t *testing.T) {
	const line = "score --json meshes --preset sphere --size 64x36 --flight hop.json"
	l, sphere := newLab(t), testworld.New(t, "sphere").Terrain
	l.write("hop.json", hop)
	poses, err := flight.Source{File: hop}.Over(sphere)
	l.must(err)
	l.must(os.Mkdir("meshes", 0o777))
	l.expect(badInput, line, "has no meshes")
	var (
		scenes = map[int]scene{}
		errors []float32
		got    struct {
			scored
			Pop    spread            `json:"pop_px"`
			Counts map[string]figure `json:"pop_frames"`
			Frames []struct {
				scored
				Frame int
				Pop   figure `json:"pop_px"`
			}
		}
	)
	add := func(frame, level int) {
		s := scene{"", sphere, poses[frame].View(image.Pt(64, 36)), uniform.Build(sphere, level).Faces()}
		l.write(fmt.Sprintf("meshes/take2_%d.obj", frame), s.obj(unchanged))
		scenes[frame], errors = s, append(errors, meter.Draw(s.faces, s.view, sphere.Radius()).Errors(sphere)...)
	}
	add(0, 1)
	add(1, 1)
	l.write("meshes/take2_0.mtl", "")
	l.must(json.Unmarshal([]byte(l.expect(success, line, "popping is not measured")), &got))
	if !got.Pop.Max.isNull() || !got.Counts["over_half_px"].isNull() {
		t.Errorf("a mesh that never changes has %+v", got)
	}

	for frame, level := range map[int]int{2: 2, 3: 1, 4: 2, 6: 1} {
		add(frame, level)
	}
	l.must(json.Unmarshal([]byte(l.expect(success, line)), &got))
	pop := meter.Draw(scenes[2].faces, scenes[2].view, sphere.Radius()).Pop(sphere, scenes[1].faces)
	var pops []figure
	for _, f := range got.Frames {
		pops = append(pops, f.Pop)
		if want, sky := scenes[f.Frame].metered(), f.Frame == 4; f.Error.Max.isNull() != sky || f.gap(want) > 1e-5 {
			t.Errorf("frame %d has %+v, and the meter %+v", f.Frame, f.scored, want)
		}
	}
	if got, want := fmt.Sprintf("%.3f %.3f %v", pops, got.Pop.Max, got.Counts),
		fmt.Sprintf("[NaN 0.000 %.3[1]f NaN NaN NaN] %.3[1]f map[moved:1 over_half_px:1 watched:2]", pop); got != want {
		t.Errorf("the pops are %s, want %s", got, want)
	}
	all := meter.Read(errors)
	want := scored{(4*80 + 2*320) / 6, 0, spread{figure(all.P50), figure(all.P99), figure(all.Max)}}
	if !(got.gap(want) < all.P99/1000) {
		t.Errorf("the flight has %+v, and the meter %+v", got.scored, want)
	}
	l.expect(success, strings.Replace(line, "--json", "", 1), fmt.Sprintf("max %.3f px\nover 0.5 px     1 of 2", pop))

	for name, want := range map[string]string{
		"7.ply": "count from 0 to 6", "001.ply": "frame 1 is", "last.ply": "no number", "5.ply": "5.ply: it is empty",
	} {
		l.write("meshes/"+name, "")
		l.expect(badInput, line, want)
		l.must(os.Remove("meshes/" + name))
	}
}

func TestExportedCamerasAreOpenCVs(t *testing.T) {
	l := newLab(t)
	var file struct {
		Version int
		Radius  float64
		Frames  []struct {
			Width, Height int
			K             [3]mgl64.Vec3
			Pose          [4]mgl64.Vec4 `json:"planet_from_camera"`
			Cut           bool
		}
	}
	// Over latitude and longitude 0, facing east: right is south, down is −X, and forward is +Y.
	l.expect(success, "export flight -o c.json --preset sphere --at 0,0,100 --look 90,0 --fov 90 --size 40x20")
	l.must(json.Unmarshal([]byte(l.read("c.json")), &file))
	f := file.Frames[0]
	k := mgl64.Mat3FromRows(f.K[0], f.K[1], f.K[2])
	pose := mgl64.Mat4FromRows(f.Pose[0], f.Pose[1], f.Pose[2], f.Pose[3])
	same := func(a, b float64) bool { return math.Abs(a-b) < 1e-6 }
	if file.Version != 1 || len(file.Frames) != 1 || f.Width != 40 || f.Height != 20 ||
		!k.ApproxFuncEqual(mgl64.Mat3{10, 0, 0, 0, 10, 0, 19.5, 9.5, 1}, same) ||
		!pose.ApproxFuncEqual(mgl64.Mat4{0, 0, -1, 0, -1, 0, 0, 0, 0, 1, 0, 0, file.Radius + 100, 0, 0, 1}, same) {
		t.Errorf("got %+v", file)
	}

	l.write("hop.json", hop)
	l.expect(badInput, "export flight hop.json -o hop.json", "would destroy")
	l.expect(success, "export flight hop.json -o c.json --preset sphere")
	l.must(json.Unmarshal([]byte(l.read("c.json")), &file))
	if f = file.Frames[3]; len(file.Frames) != 7 || !f.Cut || !same(f.Pose[0][3], 0) ||
		!same(f.Pose[2][3], (file.Radius+3e6)*math.Sin(mgl64.DegToRad(10))) {
		t.Errorf("of %d frames, the fourth is %+v", len(file.Frames), f)
	}
}
