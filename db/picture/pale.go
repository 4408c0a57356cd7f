package picture

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"image"
	"image/color"
	"regexp"
	"slices"

	"github.com/mazznoer/csscolorparser"
	"golang.org/x/net/html/charset"
)

// Brightness runs from 0 to 255. Above the first a colour is lost on white, and below the second on black.
const paleFrom, darkUpTo = 200, 70

func brightness(c color.Color) uint8 {
	opaque := color.NRGBAModel.Convert(c).(color.NRGBA)
	opaque.A = 0xff
	return color.GrayModel.Convert(opaque).(color.Gray).Y
}

// isPale judges by the outlines, since white letters inside a coloured badge are legible anywhere.
func isPale(img image.Image) bool {
	if whole, knows := img.(interface{ Opaque() bool }); knows && whole.Opaque() {
		return false
	}
	const mostRows = 200
	bounds := img.Bounds()
	var edges, pale, dark int
	for y := bounds.Min.Y; y < bounds.Max.Y; y += 1 + bounds.Dy()/mostRows {
		for x := bounds.Min.X + 1; x < bounds.Max.X; x++ {
			left, right := img.At(x-1, y), img.At(x, y)
			if isSolid(left) == isSolid(right) {
				continue
			}
			solid := left
			if isSolid(right) {
				solid = right
			}
			edges++
			if level := brightness(solid); level >= paleFrom {
				pale++
			} else if level <= darkUpTo {
				dark++
			}
		}
	}
	return pale*3 > edges && pale > dark
}

func isSolid(c color.Color) bool {
	_, _, _, alpha := c.RGBA()
	return alpha >= 0x8000
}

var paintPattern = regexp.MustCompile(`(?:fill|stroke)\s*:\s*([^;}]+)`)

// isPaleSVG does not draw the picture.
// It wants a pale paint and no dark one, which a dark background suits in any case.
func isPaleSVG(data []byte) bool {
	var levels []uint8
	for _, paint := range paintsIn(data) {
		if c, err := csscolorparser.Parse(paint); err == nil && c.A > 0 {
			levels = append(levels, brightness(c))
		}
	}
	return len(levels) > 0 && slices.Max(levels) >= paleFrom && slices.Min(levels) > darkUpTo
}

var svgShapes = []string{"path", "rect", "circle", "ellipse", "polygon", "polyline", "text"}

func paintsIn(svg []byte) []string {
	var paints []string
	for _, match := range paintPattern.FindAllSubmatch(svg, -1) {
		paints = append(paints, string(match[1]))
	}
	decoder := xml.NewDecoder(bytes.NewReader(svg))
	decoder.CharsetReader = charset.NewReaderLabel
	decoder.Strict = false
	fills := []string{"black"}
	for token, err := decoder.Token(); err == nil; token, err = decoder.Token() {
		switch element := token.(type) {
		case xml.EndElement:
			fills = fills[:max(len(fills)-1, 1)]
		case xml.StartElement:
			if slices.Contains([]string{"defs", "clipPath", "mask"}, element.Name.Local) {
				_ = decoder.Skip() // An error ends the loop.
				continue
			}
			own := map[string]string{}
			for _, attribute := range element.Attr {
				own[attribute.Name.Local] = attribute.Value
			}
			if own["class"] != "" || paintPattern.MatchString(own["style"]) { // Its paint has been counted.
				own["fill"] = cmp.Or(own["fill"], "none")
			}
			fill := cmp.Or(own["fill"], fills[len(fills)-1])
			fills = append(fills, fill)
			paints = append(paints, own["stroke"])
			if slices.Contains(svgShapes, element.Name.Local) {
				paints = append(paints, fill)
			}
		}
	}
	return paints
}
