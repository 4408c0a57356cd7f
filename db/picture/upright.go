package picture

import (
	"encoding/binary"
	"image"
)

// turn is how to make an image upright: flip it on either axis, then swap the axes.
type turn struct{ flipX, flipY, transpose bool }

// orientation reads how the camera was held. Damaged EXIF data counts as upright.
func orientation(exif []byte) turn {
	const (
		orientationTag = 0x0112
		entrySize      = 12
	)
	if len(exif) < 8 {
		return turn{}
	}
	var order binary.ByteOrder = binary.BigEndian
	if exif[0] == 'I' {
		order = binary.LittleEndian
	}
	directory := exif[min(int64(order.Uint32(exif[4:])), int64(len(exif)-2)):]
	entries := directory[2:]
	for range min(int(order.Uint16(directory)), len(entries)/entrySize) {
		if order.Uint16(entries) == orientationTag {
			return map[uint16]turn{
				2: {flipX: true},
				3: {flipX: true, flipY: true},
				4: {flipY: true},
				5: {transpose: true},
				6: {flipY: true, transpose: true},
				7: {flipX: true, flipY: true, transpose: true},
				8: {flipX: true, transpose: true},
			}[order.Uint16(entries[8:])]
		}
		entries = entries[entrySize:]
	}
	return turn{}
}

func (t turn) swap(p image.Point) image.Point {
	if t.transpose {
		return image.Pt(p.Y, p.X)
	}
	return p
}

// fitUpright returns the image upright and no wider than fullWidth. It shrinks first, to turn fewer pixels.
func fitUpright(src image.Image, t turn) image.Image {
	size := t.swap(src.Bounds().Size())
	if size.X > fullWidth {
		size = atWidth(size, fullWidth)
	} else if t == (turn{}) {
		return src
	}
	fitted := resize(src, t.swap(size))
	upright := image.NewRGBA(image.Rectangle{Max: size})
	for y := range size.Y {
		for x := range size.X {
			from := t.swap(image.Pt(x, y))
			if t.flipX {
				from.X = fitted.Rect.Dx() - 1 - from.X
			}
			if t.flipY {
				from.Y = fitted.Rect.Dy() - 1 - from.Y
			}
			upright.SetRGBA(x, y, fitted.RGBAAt(from.X, from.Y))
		}
	}
	return upright
}
