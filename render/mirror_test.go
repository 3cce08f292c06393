package render

import (
	"image"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/planet/planet/gpu"
	"github.com/planet/planet/internal/camera/viewpoint"
	"github.com/planet/planet/internal/testutil/testworld"
)

// mirrored returns each pixel's ray as ground.frag wrote it, and by what share of its light the pass of reflections
// changes the sky along that.
func (r *rig) mirrored(f Frame) (rays []float32, changes []float64) {
	r.picture(f)
	before := r.radiance()
	wetPixels.only(r.addReflections)
	after := topDown(gpu.ReadTexels[float32](r.targets.radiance), f.Size.Y)
	rays = topDown(gpu.ReadTexels[float32](r.targets.mirrors), f.Size.Y)
	for i := 0; i < len(rays); i += 4 {
		changes = append(changes, float64((after[i+2]-before[i+2])/max(rays[i+3], 1e-6)))
	}
	return rays, changes
}

func TestWaterMirrorsTheLandThatRaysMeet(t *testing.T) {
	r := newRig(t, testworld.New(t, "earth", "clouds.cover=0", "materials.forest.cover=0"))
	at := r.place(viewpoint.Coast)
	at.Altitude, at.Heading = 4, at.Heading-75
	f := r.frameAt(at)
	rays, changes := r.mirrored(f)
	projection := f.Projection(r.world.Terrain.Radius())
	var met [2][2]int // by the CPU, and by the GPU
	for i, change := range changes {
		ray := mgl64.Vec3{float64(rays[4*i]), float64(rays[4*i+1]), float64(rays[4*i+2])}
		if i%3 != 0 || i < len(changes)/2 || rays[4*i+3] < 0.03 {
			continue
		}
		sight := projection.FromCamera(projection.Ray(float64(i%160)+0.5, float64(i/160)+0.5)).Sub(projection.Eye)
		water := projection.Eye.Add(sight.Normalize().Mul(0.99 * ray.Len()))
		_, hit := r.world.Terrain.Cast(water, ray.Normalize())
		met[gpu.Bool(hit)][gpu.Bool(change != 0)]++
	}
	t.Logf("rays that miss and meet land, by the CPU and then by the GPU: %v", met)
	if min(met[0][0], met[1][1]) < 50 || met[0][1]+met[1][0] > (met[0][0]+met[1][1])/12 {
		t.Fail()
	}
}

func TestWaterMirrorsClouds(t *testing.T) {
	r := newRig(t, testworld.New(t, "ocean", "terrain.land=0.01"))
	f, clouds := r.frameAt(viewpoint.Above(r.world.Terrain, 10, 20, 30)), r.world.Spec.Clouds
	f.Size, f.Pitch = image.Pt(64, 36), -35
	for cover, want := range map[float64]bool{0: false, 1: true} {
		clouds.Cover = cover
		r.SetClouds(clouds)
		_, changes := r.mirrored(f)
		if middle := changes[18*64+32]; (middle != 0) != want {
			t.Errorf("under a cover of %v, the mirrored sky changes by %v", cover, middle)
		}
	}
}

func TestMirroredLandIsInTheShadeOfClouds(t *testing.T) {
	r := newRig(t, testworld.New(t, "earth", "materials.forest.cover=0"))
	at := r.place(viewpoint.Coast)
	at.Altitude, at.Heading = 4, at.Heading-75
	f, clouds := r.frameAt(at), r.world.Spec.Clouds
	var land, mirrored [2]float64 // the red light of each, under a clear sky and a closed one
	for cover := range 2 {
		clouds.Cover = float64(cover)
		r.SetClouds(clouds)
		r.picture(f)
		rays := topDown(gpu.ReadTexels[float32](r.targets.mirrors), f.Size.Y)
		light, depths := r.radiance(), topDown(gpu.ReadTexels[float32](r.targets.depths), f.Size.Y)
		projection := f.Projection(r.world.Terrain.Radius())
		for i := 0; i < len(depths); i += 3 {
			ray := mgl64.Vec3{float64(rays[4*i]), float64(rays[4*i+1]), float64(rays[4*i+2])}
			sight := projection.FromCamera(projection.Ray(float64(i%160)+0.5, float64(i/160)+0.5)).Sub(projection.Eye)
			if rays[4*i+3] == 0 && depths[i] > 0 {
				land[cover] += float64(light[4*i])
			} else if rays[4*i+3] > 0.1 {
				water := projection.Eye.Add(sight.Normalize().Mul(0.99 * ray.Len()))
				const margin = 0.06 // radians below the skyline, clear of crests that the terrain cache has smoothed
				if _, hit := r.world.Terrain.Cast(water, ray.Normalize().Add(f.Over.Unit().Mul(margin))); hit {
					mirrored[cover] += float64(light[4*i])
				}
			}
		}
	}
	if left, inWater := land[1]/land[0], mirrored[1]/mirrored[0]; !(left < 0.6 && inWater < 1.4*left) {
		t.Errorf("clouds leave %.2f of the land's light, and %.2f of its mirror image's", left, inWater)
	}
}
