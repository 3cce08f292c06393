package experiment

import (
	"bytes"
	"cmp"
	"image"
	"image/jpeg"
	"image/png"

	"golang.org/x/image/draw"

	"github.com/planet/planet/render"
)

// A PictureKind is one of the ways in which a case's pictured frame is kept.
type PictureKind string

// The kinds.
const (
	Shaded    PictureKind = "picture"
	Wireframe PictureKind = "wire"
	ErrorMap  PictureKind = "error"
	Reference PictureKind = "reference" // the finely meshed picture, if the plan has metrics
)

// PictureKinds returns every kind.
func PictureKinds() []PictureKind { return []PictureKind{Shaded, Wireframe, ErrorMap, Reference} }

// Pictures are PNG files of one frame, at the plan's size.
type Pictures map[PictureKind][]byte

// looks returns what pictures show. The mask is timed to leave shading out, not to be looked at.
func (p *Plan) looks() render.Show {
	if p.Show == render.Mask {
		return render.Shaded
	}
	return p.Show
}

func (t *trial) picture(frame int, show render.Show) (*image.NRGBA, error) {
	if err := t.draw(frame, show); err != nil {
		return nil, err
	}
	return t.renderer.Image(), nil
}

// keepPictures keeps the frame that the method shows now, and small copies for the report's page.
func (n *inspection) keepPictures(frame int, errorMap *image.NRGBA) (err error) {
	images := map[PictureKind]*image.NRGBA{ErrorMap: errorMap}
	for kind, show := range map[PictureKind]render.Show{Shaded: n.plan.looks(), Wireframe: render.Wire} {
		if images[kind], err = n.picture(frame, show); err != nil {
			return err
		}
	}
	if len(n.plan.Metrics) > 0 {
		images[Reference] = n.references[n.referenceKey(frame)].picture
	}
	n.pictures = Pictures{}
	for kind, picture := range images {
		var file bytes.Buffer
		err = cmp.Or(err, png.Encode(&file, picture))
		n.pictures[kind] = file.Bytes()
	}
	var seen, mapped bytes.Buffer
	err = cmp.Or(err, jpeg.Encode(&seen, thumbnail(images[Shaded], draw.BiLinear), &jpeg.Options{Quality: 88}),
		png.Encode(&mapped, thumbnail(errorMap, draw.NearestNeighbor)))
	n.result.Picture, n.result.ErrorMap = seen.Bytes(), mapped.Bytes()
	return err
}

func thumbnail(picture *image.NRGBA, scaler draw.Scaler) image.Image {
	const side = 640
	size := picture.Rect.Size()
	longest := max(size.X, size.Y)
	if longest <= side {
		return picture
	}
	small := image.NewNRGBA(image.Rect(0, 0, max(size.X*side/longest, 1), max(size.Y*side/longest, 1)))
	scaler.Scale(small, small.Rect, picture, picture.Rect, draw.Src, nil)
	return small
}
