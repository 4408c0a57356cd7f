// Package picture turns an uploaded image into the files that a site publishes: upright,
// without metadata, in the colours that a browser shows, and in a few widths. It does no I/O.
package picture

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"image"
	"math"
	"runtime/debug"
	"slices"

	"golang.org/x/image/draw"
	"golang.org/x/image/math/f64"

	"github.com/imprint-cms/imprint/db/model"
)

// The widths of an image's files. It keeps its own as the largest if it is narrower than fullWidth, or lighter so.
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
// Of an animated PNG it takes the first frame. Processing the largest file of the result gives the same result again.
func Process(data []byte) (Picture, error) {
	if len(data) > model.MaxImageBytes {
		refusal := model.Say("This image is over the limit of %d MB. Save it at a smaller size.",
			model.MaxImageBytes>>20)
		return Picture{}, refusal
	}
	source, found := recognise(data)
	if !found {
		return processSVG(data)
	}
	full, err := source.decode(data)
	if err != nil {
		return Picture{}, err
	}
	if size := full.Bounds().Size(); size.X <= fullWidth && source.isBare(data) {
		return withSmallerSizes(source, bytes.Clone(data), size, full)
	}
	return prepare(source, data, full)
}

// prepare encodes an upload again. If that makes it heavier, it prefers to take only the metadata out.
func prepare(source format, upload []byte, full image.Image) (Picture, error) {
	parts, _ := source.parts(upload)
	turned, colours := orientation(exifIn(parts)), readProfile(profileIn(parts), full)
	var stripped []byte
	if turned == (turn{}) {
		stripped = source.stripped(parts, full, colours != nil)
	}
	target, size := source.publishedAs(full), full.Bounds().Size()
	fitted := fitForWeb(full, turned, colours)
	most := len(upload)
	if stripped != nil {
		most = math.MaxInt // No quality need be given up.
	}
	data, err := target.encodeWithin(fitted, most)
	switch {
	case err != nil:
		return Picture{}, err
	case stripped != nil && len(data) > len(upload):
		return withSmallerSizes(source, stripped, size, fitted)
	case len(data) > model.MaxImageBytes:
		return Picture{}, model.Say("Prepared for the web, this image is over the limit of %d MB. Crop it, or save it as a JPEG.", model.MaxImageBytes>>20)
	}
	// The smaller sizes come from the largest file and not from the upload, because only that file is exported.
	encoded, err := target.decode(data)
	if err != nil {
		return Picture{}, err
	}
	return withSmallerSizes(target, data, encoded.Bounds().Size(), encoded)
}

// withSmallerSizes adds to the largest file each size that is lighter than the next. They are made from pixels.
func withSmallerSizes(f format, largest []byte, size image.Point, pixels image.Image) (Picture, error) {
	p := Picture{Type: f.mediaType, Bytes: map[string][]byte{}, Pale: isPale(pixels)}
	p.addSmallest(largest, size)
	for _, width := range []int{mediumWidth, smallWidth} {
		if width >= size.X || f.write == nil {
			continue
		}
		smaller := resize(pixels, atWidth(size, width))
		encoded, err := f.encode(smaller)
		if err != nil {
			return Picture{}, err
		}
		if len(encoded) < len(p.Bytes[p.Files[0].Hash]) {
			p.addSmallest(encoded, smaller.Bounds().Size())
		}
	}
	return p, nil
}

func (p *Picture) addSmallest(data []byte, size image.Point) {
	hash := Hash(data)
	p.Files = slices.Insert(p.Files, 0, model.ImageFile{Hash: hash, Width: size.X, Height: size.Y})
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
	if scratch := 32 * size.X * from.Dy(); scratch+4*from.Dx()*from.Dy() <= mostBytes {
		// A collection that finds so much in use would let the heap grow to twice that.
		if scratch > mostBytes/4 {
			debug.FreeOSMemory()
			defer debug.FreeOSMemory()
		}
		draw.CatmullRom.Scale(dst, dst.Rect, src, from, draw.Src, nil)
	} else {
		scale := f64.Aff3{float64(size.X) / float64(from.Dx()), 0, 0, 0, float64(size.Y) / float64(from.Dy()), 0}
		draw.BiLinear.Transform(dst, scale, src, from, draw.Src, nil)
	}
	return dst
}
