package picture_test

import (
	"image"
	"image/color"
	"image/draw"
	"testing"
)

func TestALogoIsPaleIfItWouldVanishOnWhite(t *testing.T) {
	layers := func(colours ...color.Color) []byte {
		logo := image.NewNRGBA(image.Rect(0, 0, 60, 30))
		for i, colour := range colours {
			draw.Draw(logo, logo.Bounds().Inset(5*i), image.NewUniform(colour), image.Point{}, draw.Src)
		}
		return pngFile(t, logo)
	}
	svg := func(shapes string) []byte {
		return []byte(`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 60 30">` + shapes + `</svg>`)
	}
	for name, test := range map[string]struct {
		logo []byte
		pale bool
	}{
		"white":                  {layers(color.Transparent, color.White), true},
		"black":                  {layers(color.Transparent, color.Black), false},
		"white in a badge":       {layers(color.Transparent, color.Black, color.White), false},
		"with a background":      {layers(color.White, color.White), false},
		"a white group":          {svg(`<g fill="#fff"><path d="M0 0h9v9z"/></g>`), true},
		"white by a style":       {svg(`<style>.a{fill:white}</style><path class="a" d="M0 0h9v9z"/>`), true},
		"black, as SVG is":       {svg(`<path d="M0 0h9v9z"/>`), false},
		"white only in its clip": {svg(`<clipPath><rect fill="#fff"/></clipPath><path fill="#c00" d="M0 0h9v9z"/>`), false},
	} {
		if got := process(t, test.logo).Pale; got != test.pale {
			t.Errorf("%s: pale is %t", name, got)
		}
	}
}
