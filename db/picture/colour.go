package picture

import (
	"image"
	"image/color"

	"golang.org/x/image/draw"
)

// expandRange stretches the levels of a lossy WebP, which run from 16 to 235 as video's do,
// to the 0 to 255 that image.YCbCr means.
func expandRange(m *image.YCbCr) {
	var luma, chroma [256]uint8
	for level := range 256 {
		luma[level] = toByte(float64(level-16) / 219)
		chroma[level] = toByte(float64(level-128)/224 + 128.0/255)
	}
	for i, level := range m.Y {
		m.Y[i] = luma[level]
	}
	for i := range m.Cb {
		m.Cb[i] = chroma[m.Cb[i]]
		m.Cr[i] = chroma[m.Cr[i]]
	}
}

func toByte(fraction float64) uint8 { return uint8(min(max(fraction, 0), 1)*255 + 0.5) }

// fitForWeb returns the image upright, no wider than fullWidth, and in sRGB. It shrinks first, to convert
// fewer pixels, and may overwrite src. colours is nil for an image that needs no conversion.
func fitForWeb(src image.Image, t turn, colours *profile) image.Image {
	if colours == nil {
		return fitUpright(src, t)
	}
	switch src := src.(type) {
	case *image.Paletted:
		for i, entry := range src.Palette {
			src.Palette[i] = colours.convertColour(color.RGBA64Model.Convert(entry).(color.RGBA64))
		}
		return fitUpright(src, t)
	case *image.CMYK:
		return fitInks(src, t, colours)
	}
	fitted := writable(fitUpright(src, t))
	bounds := fitted.Bounds()
	for y := bounds.Min.Y; y < bounds.Max.Y; y++ {
		for x := bounds.Min.X; x < bounds.Max.X; x++ {
			fitted.SetRGBA64(x, y, colours.convertColour(fitted.RGBA64At(x, y)))
		}
	}
	return fitted
}

func writable(m image.Image) draw.RGBA64Image {
	if itself, can := m.(draw.RGBA64Image); can {
		return itself
	}
	return resize(m, m.Bounds().Size())
}

// fitInks shrinks black apart from the other three inks, since resizing knows only colours with an alpha.
func fitInks(src *image.CMYK, t turn, colours *profile) image.Image {
	makeRoomFor(src.Rect.Dx() * src.Rect.Dy())
	black := image.NewGray(src.Rect)
	for i := range black.Pix {
		black.Pix[i] = src.Pix[4*i+3]
		src.Pix[4*i+3] = 0xff
	}
	fitted := writable(fitUpright(&image.RGBA{Pix: src.Pix, Stride: src.Stride, Rect: src.Rect}, t))
	fittedBlack := writable(fitUpright(black, t))
	bounds := fitted.Bounds()
	for y := bounds.Min.Y; y < bounds.Max.Y; y++ {
		for x := bounds.Min.X; x < bounds.Max.X; x++ {
			inks := fitted.RGBA64At(x, y)
			fitted.SetRGBA64(x, y, colours.convert(sample{inks.R, inks.G, inks.B, fittedBlack.RGBA64At(x, y).R}))
		}
	}
	return fitted
}
