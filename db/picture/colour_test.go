package picture_test

import (
	"bytes"
	"image"
	"image/color"
	"runtime"
	"slices"
	"testing"
)

func wantColour(t *testing.T, file []byte, x int, want color.NRGBA) {
	t.Helper()
	m, _, err := image.Decode(bytes.NewReader(file))
	must(t, err)
	got := color.NRGBAModel.Convert(m.At(x, 1)).(color.NRGBA)
	far := func(a, b uint8) bool { return max(a, b)-min(a, b) > 3 }
	if far(got.R, want.R) || far(got.G, want.G) || far(got.B, want.B) || got.A != want.A {
		t.Errorf("at %d of %d: got %v, want %v", x, m.Bounds().Dx(), got, want)
	}
}

// bulk makes an upload heavier than what it is converted to.
func bulk() []byte { return make([]byte, 4000) }

func TestLossyWebPKeepsItsWhiteAndBlack(t *testing.T) {
	opaque := webpChunk("ALPH", append([]byte{0}, bytes.Repeat([]byte{0xff}, 64*16)...))
	for wantType, upload := range map[string][]byte{
		"image/jpeg": webpFile(16, 0, stripes(t), webpChunk("EXIF", bulk())),
		"image/png":  webpFile(16, 0x10, opaque, stripes(t), webpChunk("EXIF", bulk())),
	} {
		p := process(t, upload)
		if p.Type != wantType {
			t.Errorf("got %s, want %s", p.Type, wantType)
		}
		wantColour(t, largest(p), 8, color.NRGBA{255, 255, 255, 255})
		wantColour(t, largest(p), 24, color.NRGBA{0, 0, 0, 255})
		wantColour(t, largest(p), 48, color.NRGBA{200, 60, 40, 255})
	}
}

// The colours wanted are those that Chromium draws for each upload.
func TestEverySizeHasTheColoursOfItsProfile(t *testing.T) {
	rust, faded := color.NRGBA{200, 100, 50, 255}, color.NRGBA{200, 100, 50, 128}
	fromP3, fromAdobe := color.NRGBA{215, 93, 31, 255}, color.NRGBA{227, 100, 42, 255}
	asJPEG := func(width int, profile []byte) []byte {
		return withProfile(jpegFile(t, plain(width, rust), nil), profile)
	}
	asPNG := func(m image.Image, profile []byte) []byte { return pngFile(t, m, profileChunk(t, profile)...) }
	grey := image.NewGray(image.Rect(0, 0, 8, 8))
	grey.Pix = bytes.Repeat([]byte{128}, 64)
	for name, test := range map[string]struct {
		upload []byte
		want   color.NRGBA
	}{
		"Display P3":       {asJPEG(600, displayP3()), fromP3},
		"Adobe RGB, wide":  {asJPEG(1700, adobeRGB()), fromAdobe},
		"sRGB":             {asJPEG(8, sRGB()), rust},
		"PNG":              {asPNG(plain(600, rust), displayP3()), fromP3},
		"PNG, translucent": {asPNG(plain(8, faded), displayP3()), color.NRGBA{215, 93, 31, 128}},
		"PNG, palette":     {asPNG(image.NewPaletted(image.Rect(0, 0, 8, 8), color.Palette{rust}), adobeRGB()), fromAdobe},
		"PNG, grey":        {asPNG(grey, linearGrey()), color.NRGBA{188, 188, 188, 255}},
		"WebP":             {webpFile(16, 0x20, webpChunk("ICCP", displayP3()), stripes(t), webpChunk("EXIF", bulk())), color.NRGBA{217, 42, 23, 255}},
		"CMYK, cyan":       {withProfile(cmykJPEG(8, color.CMYK{C: 255}), pressProfile()), color.NRGBA{92, 151, 197, 255}},
		"CMYK, black":      {withProfile(cmykJPEG(1608, color.CMYK{K: 255}), pressProfile()), color.NRGBA{48, 48, 48, 255}},
		"CMYK, no profile": {cmykJPEG(8, color.CMYK{C: 255}), color.NRGBA{0, 255, 255, 255}},
		"wrong profile":    {asJPEG(8, pressProfile()), rust},
		"profile cut off":  {asJPEG(8, displayP3()[:200]), rust},
	} {
		t.Run(name, func(t *testing.T) {
			p := process(t, append(test.upload, bulk()...))
			for _, file := range p.Files {
				wantColour(t, p.Bytes[file.Hash], file.Width*3/4, test.want)
				if bytes.Contains(p.Bytes[file.Hash], []byte("ICC_PROFILE")) || bytes.Contains(p.Bytes[file.Hash], []byte("iCCP")) {
					t.Error("a browser would convert the colours again")
				}
			}
		})
	}
}

func TestADamagedProfileTakesLittleMemory(t *testing.T) {
	const huge = "\x7f\xff\xff\xff"
	hugeCurve := bigEndian("curv", uint32(0), huge)
	// A table of 255 × 255 × 255 colours, each of no bytes.
	emptyTable := bigEndian("A2B0mAB ", uint32(0), "\x03\x03\x00\x00", [5]uint32{3: 32}, [20]byte{255, 255, 255})
	for name, profile := range map[string][]byte{
		"tags":          slices.Replace(displayP3(), 128, 132, []byte(huge)...),
		"a tag's size":  slices.Replace(displayP3(), 140, 144, []byte(huge)...),
		"a curve":       rgbProfile(hugeCurve, make([]float64, 9)...),
		"a table":       iccProfile("mntrRGB XYZ ", emptyTable),
		"a table curve": iccProfile("mntrRGB XYZ ", bigEndian("A2B0mAB ", uint32(0), "\x03\x03\x00\x00", [5]uint32{32}, hugeCurve)),
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		p := process(t, withProfile(jpegFile(t, plain(8, color.White), nil), profile))
		runtime.ReadMemStats(&after)
		wantColour(t, largest(p), 0, color.NRGBA{255, 255, 255, 255})
		if taken := after.TotalAlloc - before.TotalAlloc; taken > 10<<20 {
			t.Errorf("%s: took %d MB", name, taken>>20)
		}
	}
}
