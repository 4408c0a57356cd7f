package picture_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"image"
	"image/color"
	"image/draw"
	"image/jpeg"
	"image/png"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/db/picture"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// flag is blue, with a red top left quarter.
func flag(width, height int) image.Image {
	m := image.NewRGBA(image.Rect(0, 0, width, height))
	draw.Draw(m, m.Rect, image.NewUniform(color.RGBA{B: 255, A: 255}), image.Point{}, draw.Src)
	draw.Draw(m, image.Rect(0, 0, width/2, height/2), image.NewUniform(color.RGBA{R: 255, A: 255}), image.Point{}, draw.Src)
	return m
}

// exif holds an orientation, and then something private.
func exif(orientation byte) []byte {
	return slices.Concat([]byte("MM\x00*\x00\x00\x00\x08\x00\x01\x01\x12\x00\x03\x00\x00\x00\x01\x00"), []byte{orientation}, []byte("\x00\x00\x00\x00\x00\x00secret"))
}

func jpegFile(t testing.TB, m image.Image, exif []byte) []byte {
	var file bytes.Buffer
	must(t, jpeg.Encode(&file, m, nil))
	if exif == nil {
		return file.Bytes()
	}
	segment := binary.BigEndian.AppendUint16([]byte("\xff\xe1"), uint16(len(exif)+8))
	return slices.Insert(file.Bytes(), 2, slices.Concat(segment, []byte("Exif\x00\x00"), exif)...)
}

func pngChunk(name string, body []byte) []byte {
	named := append([]byte(name), body...)
	return binary.BigEndian.AppendUint32(append(binary.BigEndian.AppendUint32(nil, uint32(len(body))), named...), crc32.ChecksumIEEE(named))
}

func pngFile(t testing.TB, m image.Image, chunks ...byte) []byte {
	const afterHeader = 33
	var file bytes.Buffer
	must(t, png.Encode(&file, m))
	return slices.Insert(file.Bytes(), afterHeader, chunks...)
}

// pngHeader declares a size and holds no pixels.
func pngHeader(width, height uint32) []byte {
	size := binary.BigEndian.AppendUint32(binary.BigEndian.AppendUint32(nil, width), height)
	return append([]byte("\x89PNG\r\n\x1a\n"), pngChunk("IHDR", append(size, 8, 0, 0, 0, 0))...)
}

func fixture(t testing.TB, name string) []byte {
	data, err := os.ReadFile("testdata/" + name)
	must(t, err)
	return data
}

func svg(attributes string) []byte {
	return []byte(`<svg xmlns="http://www.w3.org/2000/svg" ` + attributes + `><path d="M0 0"/></svg>`)
}

func largest(p picture.Picture) []byte { return p.Bytes[p.Files[len(p.Files)-1].Hash] }

// process also checks what holds for every picture.
func process(t *testing.T, data []byte) picture.Picture {
	t.Helper()
	p, err := picture.Process(data)
	must(t, err)
	for _, file := range p.Files {
		if picture.Hash(p.Bytes[file.Hash]) != file.Hash {
			t.Errorf("the file of width %d is not under its hash", file.Width)
		}
	}
	if again, err := picture.Process(largest(p)); err != nil || !reflect.DeepEqual(again, p) {
		t.Errorf("processing the largest file gave %v, %v; want %v", again.Files, err, p.Files)
	}
	return p
}

func TestSizesAndTypeWithNoMetadata(t *testing.T) {
	for name, test := range map[string]struct {
		data []byte
		want string
	}{
		"wide JPEG":          {jpegFile(t, flag(2000, 50), exif(1)), "image/jpeg 480x12 960x24 1600x40"},
		"tall JPEG, turned":  {jpegFile(t, flag(50, 2000), exif(6)), "image/jpeg 480x12 960x24 1600x40"},
		"JPEG with a tail":   {append(jpegFile(t, flag(480, 10), nil), "secret\xff\xd9"...), "image/jpeg 480x10"},
		"PNG with a comment": {pngFile(t, flag(600, 1), pngChunk("tEXt", []byte("Author\x00secret"))...), "image/png 480x1 600x1"},
		"PNG with a tail":    {append(pngFile(t, flag(8, 8)), "secret"...), "image/png 8x8"},
		"PNG, turned":        {pngFile(t, flag(8, 4), pngChunk("eXIf", exif(8))...), "image/png 4x8"},
		"lossy WebP, turned": {fixture(t, "lossy-on-its-side.webp"), "image/jpeg 32x64"},
		"transparent WebP":   {fixture(t, "transparent.webp"), "image/webp 64x32"},
		"SVG with a size":    {svg(`width="1in" height="20px"`), "image/svg+xml 96x20"},
		"SVG with a viewBox": {svg(`width="100%" viewBox="0, 0, 120.4, 30"`), "image/svg+xml 120x30"},
		"SVG with a height":  {append([]byte("\ufeff<?xml version=\"1.0\"?>\n"), svg(`height="60" viewBox="0 0 4 1"`)...), "image/svg+xml 240x60"},
	} {
		t.Run(name, func(t *testing.T) {
			p := process(t, test.data)
			got := p.Type
			for _, file := range p.Files {
				got += fmt.Sprintf(" %dx%d", file.Width, file.Height)
				config, _, err := image.DecodeConfig(bytes.NewReader(p.Bytes[file.Hash]))
				if p.Type != model.SVG && (config.Width != file.Width || config.Height != file.Height) {
					t.Errorf("%v is really %dx%d (%v)", file, config.Width, config.Height, err)
				}
				if bytes.Contains(p.Bytes[file.Hash], []byte("secret")) {
					t.Error("metadata survived")
				}
			}
			if got != test.want {
				t.Errorf("got %s, want %s", got, test.want)
			}
		})
	}
}

func TestEveryOrientationIsTurnedUpright(t *testing.T) {
	// Where the stored top left belongs, as (column, row) of the upright image's quarters.
	for orientation, want := range map[byte]image.Point{1: {0, 0}, 2: {1, 0}, 3: {1, 1}, 4: {0, 1}, 5: {0, 0}, 6: {1, 0}, 7: {1, 1}, 8: {0, 1}} {
		m, err := jpeg.Decode(bytes.NewReader(largest(process(t, jpegFile(t, flag(64, 32), exif(orientation))))))
		must(t, err)
		size := m.Bounds().Size()
		red, _, blue, _ := m.At(size.X*(1+2*want.X)/4, size.Y*(1+2*want.Y)/4).RGBA()
		if red < blue || (size.Y > size.X) != (orientation >= 5) {
			t.Errorf("orientation %d: the image is %v, and red is not at %v", orientation, size, want)
		}
	}
}

func TestTransparencySurvives(t *testing.T) {
	m, err := png.Decode(bytes.NewReader(largest(process(t, webpFile(32, 0, fixture(t, "transparent.webp")[12:], webpChunk("EXIF", exif(2)))))))
	must(t, err)
	if _, _, _, alpha := m.At(3, 30).RGBA(); alpha != 0 {
		t.Errorf("alpha is %d", alpha)
	}
}

func TestRefusals(t *testing.T) {
	hugeFrame := fixture(t, "lossy-on-its-side.webp")
	copy(hugeFrame[bytes.Index(hugeFrame, []byte("VP8 "))+14:], "\xff\x3f\xff\x3f")
	for name, test := range map[string]struct {
		data []byte
		want string
	}{
		"at the size limit":      {make([]byte, model.MaxImageBytes), "not a JPEG"},
		"past the size limit":    {make([]byte, model.MaxImageBytes+1), "limit of 10 MB"},
		"at the pixel limit":     {pngHeader(8000, 5000), "damaged"},
		"past the pixel limit":   {pngHeader(model.MaxImagePixels+1, 1), "40 megapixels"},
		"frame past that limit":  {hugeFrame, "40 megapixels"},
		"cut off":                {jpegFile(t, flag(64, 64), nil)[:620], "cut off"},
		"GIF":                    {[]byte("GIF89a"), "not a JPEG"},
		"HTML around an SVG":     {slices.Concat([]byte("<html>"), svg(""), []byte("</html>")), "not a JPEG"},
		"SVG that is not closed": {bytes.TrimSuffix(svg(`viewBox="0 0 1 1"`), []byte("</svg>")), "not well-formed"},
		"SVG with two roots":     {bytes.Repeat(svg(`viewBox="0 0 1 1"`), 2), "not well-formed"},
		"SVG without a size":     {svg(`width="100%"`), "viewBox"},
	} {
		_, err := picture.Process(test.data)
		if _, forStaff := errors.AsType[model.Message](err); !forStaff || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%s: got %v, want a refusal with %q", name, err, test.want)
		}
	}
}

func FuzzProcess(f *testing.F) {
	f.Add(jpegFile(f, flag(8, 4), exif(6)))
	f.Add(pngFile(f, flag(8, 4), pngChunk("eXIf", exif(3))...))
	f.Add(fixture(f, "lossy-on-its-side.webp"))
	f.Add(fixture(f, "transparent.webp"))
	f.Add(withProfile(jpegFile(f, flag(8, 4), nil), displayP3()))
	f.Add(withProfile(cmykJPEG(8, color.CMYK{C: 255}), pressProfile()))
	f.Add(svg(`viewBox="0 0 4 1" width="2cm"`))
	f.Fuzz(func(t *testing.T, data []byte) {
		if _, err := picture.Process(data); err == nil {
			process(t, data)
		}
	})
}
