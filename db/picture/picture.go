// Package picture turns an uploaded image into the files that a site publishes: upright,
// without metadata, and in a few widths. It does no I/O.
package picture

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"image"

	"golang.org/x/image/draw"
	"golang.org/x/image/math/f64"

	"github.com/imprint-cms/imprint/db/model"
)

// The widths of an image's files. One that is narrower than fullWidth keeps its own as the largest.
const (
	smallWidth  = 480
	mediumWidth = 960
	fullWidth   = 1600
)

// Picture is an image's files.
type Picture struct {
	// Type is the media type of all the files.
	Type string
	// Files are its sizes, smallest first, and Bytes their content by hash.
	Files []model.ImageFile
	Bytes map[string][]byte
	// Pale is set if it is drawn in pale colours on nothing, as a logo for dark backgrounds is.
	Pale bool
}

// Hash names a file by its content.
func Hash(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:])
}

// Process reads a JPEG, PNG, WebP or SVG file, which it recognises by content.
// Processing the largest file of the result gives the same result again.
func Process(data []byte) (Picture, error) {
	if len(data) > model.MaxImageBytes {
		return Picture{}, model.Say("This image is over the limit of %d MB. Save it at a smaller size.", model.MaxImageBytes>>20)
	}
	source, found := recognise(data)
	if !found {
		return processSVG(data)
	}
	full, err := source.decode(data)
	if err != nil {
		return Picture{}, err
	}
	if source.isBare(data) && full.Bounds().Dx() <= fullWidth {
		return withSmallerSizes(source, data, full)
	}
	target := source.publishedAs(full)
	if data, err = target.encode(fitUpright(full, orientation(source.exif(data)))); err != nil {
		return Picture{}, err
	}
	if len(data) > model.MaxImageBytes {
		return Picture{}, model.Say("Prepared for the web, this image is over the limit of %d MB. Crop it, or save it as a JPEG.", model.MaxImageBytes>>20)
	}
	// The smaller sizes come from the largest file and not from the upload, because only that file is exported.
	if full, err = target.decode(data); err != nil {
		return Picture{}, err
	}
	return withSmallerSizes(target, data, full)
}

func withSmallerSizes(f format, data []byte, full image.Image) (Picture, error) {
	p := Picture{Type: f.mediaType, Bytes: map[string][]byte{}, Pale: isPale(full)}
	size := full.Bounds().Size()
	for _, width := range []int{smallWidth, mediumWidth} {
		if width >= size.X {
			break
		}
		smaller := resize(full, atWidth(size, width))
		encoded, err := f.encode(smaller)
		if err != nil {
			return Picture{}, err
		}
		p.add(encoded, smaller.Bounds().Size())
	}
	p.add(bytes.Clone(data), size)
	return p, nil
}

func (p *Picture) add(data []byte, size image.Point) {
	hash := Hash(data)
	p.Files = append(p.Files, model.ImageFile{Hash: hash, Width: size.X, Height: size.Y})
	p.Bytes[hash] = data
}

// atWidth scales a size to a width.
func atWidth(size image.Point, width int) image.Point {
	return image.Pt(width, max(1, (size.Y*width+size.X/2)/size.X))
}

func resize(src image.Image, size image.Point) *image.RGBA {
	dst := image.NewRGBA(image.Rectangle{Max: size})
	from := src.Bounds()
	if size == from.Size() {
		draw.Draw(dst, dst.Rect, src, from.Min, draw.Src)
		return dst
	}
	// Scale needs 32 bytes for each column of the result and row of the source, which is
	// over a gigabyte for a tall image. Transform is slower, and needs none.
	const mostBytes = 256 << 20
	if 32*size.X*from.Dy()+4*from.Dx()*from.Dy() <= mostBytes {
		draw.CatmullRom.Scale(dst, dst.Rect, src, from, draw.Src, nil)
	} else {
		scale := f64.Aff3{float64(size.X) / float64(from.Dx()), 0, 0, 0, float64(size.Y) / float64(from.Dy()), 0}
		draw.BiLinear.Transform(dst, scale, src, from, draw.Src, nil)
	}
	return dst
}
