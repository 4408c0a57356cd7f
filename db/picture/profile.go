package picture

import (
	"bytes"
	"image"
	"image/color"

	"github.com/kovidgoyal/imaging/prism/meta/icc"
)

// sample is one pixel's channels, in the order that its profile has them.
type sample [4]uint16

const rememberedBits = 14

// profile converts the colours of an image to sRGB.
type profile struct {
	pipeline *icc.Pipeline
	in, out  [4]float64
	// remembered spares a screenshot, which has few colours, nearly all the work.
	remembered [1 << rememberedBits]struct {
		from sample
		to   color.RGBA64
	}
}

// readProfile returns nil for sRGB, and for what browsers pass over too:
// a profile that is damaged, or is for another kind of image.
func readProfile(data []byte, m image.Image) *profile {
	defer func() { _ = recover() }() // The library panics on some damage.
	if !declaresWhatItHolds(data) {
		return nil
	}
	parsed, err := icc.DecodeProfile(bytes.NewReader(data))
	if err != nil {
		return nil
	}
	channels := channelsOf(m, parsed.Header.DataColorSpace)
	// As in browsers, a colour that sRGB lacks is clipped, and the black point stays.
	const compensateBlack, clip, mapGamut, optimise = false, true, false, true
	pipeline, err := parsed.CreateTransformerToSRGB(
		icc.PerceptualRenderingIntent, compensateBlack, channels, clip, mapGamut, optimise,
	)
	if err != nil {
		return nil
	}
	p := &profile{pipeline: pipeline}
	if p.changesNothing(channels) {
		return nil
	}
	return p
}

func channelsOf(m image.Image, space icc.ColorSpace) int {
	switch m.(type) {
	case *image.CMYK:
		return 4
	case *image.Gray, *image.Gray16:
		if space == icc.ColorSpaceGray {
			return 1
		}
	}
	return 3
}

// changesNothing tries colours, since sRGB's profiles come in many spellings.
func (p *profile) changesNothing(channels int) bool {
	levels := []uint16{0x0808, 0x4040, 0x8080, 0xc0c0, 0xf8f8}
	near := func(a, b uint16) bool { return max(a, b)-min(a, b) <= 0x0101 }
	n := len(levels)
	for i := range n * n * n {
		from := sample{levels[i%n], levels[i/n%n], levels[i/n/n]}
		if channels == 1 {
			from = sample{from[0], from[0], from[0]}
		}
		if to := p.transform(from); !near(to.R, from[0]) || !near(to.G, from[1]) || !near(to.B, from[2]) {
			return false
		}
	}
	return true
}

// convertColour keeps the alpha, which the channels are multiplied by.
func (p *profile) convertColour(c color.RGBA64) color.RGBA64 {
	const opaque = 0xffff
	switch c.A {
	case 0:
		return c
	case opaque:
		return p.convert(sample{c.R, c.G, c.B})
	}
	plain := func(level uint16) uint16 { return uint16(min(uint32(level)*opaque/uint32(c.A), opaque)) }
	faded := func(level uint16) uint16 { return uint16(uint32(level) * uint32(c.A) / opaque) }
	to := p.convert(sample{plain(c.R), plain(c.G), plain(c.B)})
	return color.RGBA64{R: faded(to.R), G: faded(to.G), B: faded(to.B), A: c.A}
}

func (p *profile) convert(from sample) color.RGBA64 {
	const scatter = 0x9e3779b97f4a7c15
	key := uint64(from[0])<<48 | uint64(from[1])<<32 | uint64(from[2])<<16 | uint64(from[3])
	known := &p.remembered[key*scatter>>(64-rememberedBits)]
	if known.to.A == 0 || known.from != from {
		known.from, known.to = from, p.transform(from)
	}
	return known.to
}

// transform leaves a colour as it is if a damaged table makes the library panic.
func (p *profile) transform(from sample) (to color.RGBA64) {
	to = color.RGBA64{R: from[0], G: from[1], B: from[2], A: 0xffff}
	defer func() { _ = recover() }()
	for i, level := range from {
		p.in[i] = float64(level) / 0xffff
	}
	p.pipeline.TransformGeneral(p.out[:], p.in[:])
	level := func(channel int) uint16 { return uint16(toByte(p.out[channel])) * 0x0101 }
	return color.RGBA64{R: level(0), G: level(1), B: level(2), A: 0xffff}
}
