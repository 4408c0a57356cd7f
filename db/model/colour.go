package model

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// MinContrast is what WCAG asks of ordinary text at level AA.
const MinContrast = 4.5

// RGB is an sRGB colour, as 0xRRGGBB.
type RGB uint32

// White is the light theme's page colour.
const White RGB = 0xffffff

func parseRGB(text string) (RGB, bool) {
	hex := strings.TrimPrefix(text, "#")
	if len(hex) == 3 {
		hex = string([]byte{hex[0], hex[0], hex[1], hex[1], hex[2], hex[2]})
	}
	value, err := strconv.ParseUint(hex, 16, 32)
	return RGB(value), err == nil && len(hex) == 6
}

func (c RGB) String() string { return fmt.Sprintf("#%06x", uint32(c)) }

func (c RGB) channel(i int) float64 { return float64(c >> (16 - 8*i) & 0xff) }

func (c RGB) luminance() float64 {
	total := 0.0
	for i, weight := range []float64{0.2126, 0.7152, 0.0722} {
		if v := c.channel(i) / 255; v <= 0.04045 {
			total += weight * v / 12.92
		} else {
			total += weight * math.Pow((v+0.055)/1.055, 2.4)
		}
	}
	return total
}

// Contrast is the WCAG ratio between two colours, from 1 to 21.
func (c RGB) Contrast(other RGB) float64 {
	a, b := c.luminance()+0.05, other.luminance()+0.05
	return max(a, b) / min(a, b)
}

// ReadableOn returns the colour, moved towards black or white just far enough to reach a contrast with a background.
func (c RGB) ReadableOn(background RGB, contrast float64) RGB {
	var towards RGB
	if background.luminance() < 0.18 {
		towards = White
	}
	for share := 0.0; share < 1; share += 0.02 {
		var mixed RGB
		for i := range 3 {
			mixed = mixed<<8 | RGB(math.Round(c.channel(i)*(1-share)+towards.channel(i)*share))
		}
		if mixed.Contrast(background) >= contrast {
			return mixed
		}
	}
	return towards
}
