package picture_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/jpeg"
	"math/rand/v2"
	"testing"
)

// screenshot has lines of letters in two colours, which any resizing smears into many.
func screenshot(width int) image.Image {
	const height, letterWidth = 60, 8
	random := rand.New(rand.NewPCG(1, 1))
	m := image.NewPaletted(image.Rect(0, 0, width, height), color.Palette{color.White, color.NRGBA{200, 100, 50, 255}})
	for x := 0; x+letterWidth <= width; x += letterWidth {
		for line := 0; line < height; line += 15 {
			letter := rand.New(rand.NewPCG(random.Uint64N(26), 0))
			for dot := range 6 * 10 {
				m.SetColorIndex(x+dot%6, line+dot/6, uint8(letter.IntN(2)))
			}
		}
	}
	return m
}

func grainyJPEG(t *testing.T, width, quality int) []byte {
	random := rand.New(rand.NewPCG(2, 2))
	m := image.NewRGBA(image.Rect(0, 0, width, 48))
	for i := range width * 48 {
		m.Set(i%width, i/width, color.Gray{uint8(100 + random.IntN(100))})
	}
	var file bytes.Buffer
	must(t, jpeg.Encode(&file, m, &jpeg.Options{Quality: quality}))
	return file.Bytes()
}

func withExif(file []byte, orientation byte) []byte {
	return bigEndian(file[:2], jpegSegment(0xe1, "Exif\x00\x00", exif(orientation)), file[2:])
}

func TestNoSizeIsHeavierThanTheUpload(t *testing.T) {
	comment := pngChunk("tEXt", []byte("Author\x00secret"))
	for name, test := range map[string]struct {
		upload []byte
		want   string
	}{
		"screenshot":              {pngFile(t, screenshot(1200)), "image/png 1200"},
		"wide screenshot":         {pngFile(t, screenshot(2400), comment...), "image/png 2400"},
		"thrifty JPEG":            {withExif(grainyJPEG(t, 1200, 30), 1), "image/jpeg 480 1200"},
		"thrifty JPEG, turned":    {withExif(grainyJPEG(t, 400, 60), 3), "image/jpeg 400"},
		"thrifty JPEG with marks": {withExif(bigEndian("\xff\xd8", jpegSegment(0xdd, uint16(0)), grainyJPEG(t, 400, 30)[2:]), 1), "image/jpeg 400"},
		"lavish JPEG":             {withExif(grainyJPEG(t, 2000, 95), 1), "image/jpeg 480 960 1600"},
		"WebP":                    {webpFile(16, 0, stripes(t), webpChunk("EXIF", exif(1))), "image/webp 64"},
	} {
		t.Run(name, func(t *testing.T) {
			p := process(t, test.upload)
			got, next := p.Type, len(test.upload)+1
			for i, file := range p.Files {
				got += fmt.Sprint(" ", file.Width)
				data := p.Bytes[p.Files[len(p.Files)-1-i].Hash]
				if len(data) >= next || bytes.Contains(data, []byte("secret")) {
					t.Errorf("a file has metadata, or weighs %d bytes after one of %d", len(data), next)
				}
				next = len(data)
			}
			if got != test.want {
				t.Errorf("got %s, want %s", got, test.want)
			}
		})
	}
}

func TestAFileThatIsLighterAsItIsKeepsOnlyAProfileThatItNeeds(t *testing.T) {
	bare := pngFile(t, screenshot(2400))
	wide := pngFile(t, screenshot(2400), profileChunk(t, displayP3())...)
	if !bytes.Equal(largest(process(t, append(wide, "secret"...))), wide) {
		t.Error("Display P3 was lost")
	}
	if !bytes.Equal(largest(process(t, pngFile(t, screenshot(2400), profileChunk(t, sRGB())...))), bare) {
		t.Error("sRGB was kept")
	}
}
