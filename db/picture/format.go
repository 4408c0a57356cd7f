package picture

import (
	"bytes"
	"fmt"
	"image"
	"image/jpeg"
	"image/png"
	"io"
	"runtime"
	"slices"

	"golang.org/x/image/webp"

	"github.com/imprint-cms/imprint/db/model"
)

const (
	jpegType          = "image/jpeg"
	jpegQuality       = 85
	lowestJPEGQuality = 45
	collectPastPixels = 8_000_000
)

// format is one kind of raster file.
type format struct {
	mediaType  string
	readConfig func(io.Reader) (image.Config, error)
	read       func(io.Reader) (image.Image, error)
	// write is nil for a format that can only be read.
	write func(io.Writer, image.Image) error
	// parts lists a file's parts, and reports whether they account for all its bytes.
	parts func([]byte) ([]part, bool)
	// pixelParts names the parts that hold no metadata.
	pixelParts []string
	// codingParts names those that the pixels need besides, in a file that write would not have made.
	codingParts []string
	// join makes a file of parts, or returns nil if they would not show the pixels.
	join func([]part, image.Image) []byte
}

func jpegFormat(quality int) format {
	return format{
		mediaType: jpegType, readConfig: jpeg.DecodeConfig, read: jpeg.Decode,
		write: func(w io.Writer, m image.Image) error { return jpeg.Encode(w, m, &jpeg.Options{Quality: quality}) },
		parts: jpegParts, pixelParts: []string{jpegQuantisation, jpegFrame, jpegHuffman, jpegScan, jpegEnd},
		codingParts: []string{jpegExtendedFrame, jpegProgressiveFrame, jpegRestarts}, join: joinJPEG,
	}
}

func pngFormat() format {
	return format{
		mediaType: "image/png", readConfig: png.DecodeConfig, read: png.Decode, write: png.Encode,
		parts: pngParts, pixelParts: []string{"IHDR", "PLTE", "tRNS", "IDAT", "IEND"}, join: joinPNG,
	}
}

func webpFormat() format {
	return format{
		mediaType: "image/webp", readConfig: webpConfig, read: readWebP,
		parts: webpParts, codingParts: []string{"VP8X", "ALPH", "VP8 ", "VP8L"}, join: joinWebP,
	}
}

func recognise(data []byte) (format, bool) {
	switch {
	case bytes.HasPrefix(data, []byte("\xff\xd8\xff")):
		return jpegFormat(jpegQuality), true
	case bytes.HasPrefix(data, []byte(pngSignature)):
		return pngFormat(), true
	case len(data) >= webpHeaderSize && string(data[:4]) == "RIFF" && string(data[8:12]) == "WEBP":
		return webpFormat(), true
	}
	return format{}, false
}

// decode checks the size that the file declares before it makes room for the pixels.
func (f format) decode(data []byte) (image.Image, error) {
	damaged := model.Say("This image is damaged or cut off. Save it again as a plain JPEG or PNG.")
	config, err := f.readConfig(bytes.NewReader(data))
	if err != nil || config.Width < 1 || config.Height < 1 {
		return nil, damaged
	}
	if config.Width > model.MaxImagePixels/config.Height {
		return nil, model.Say("This image is %d × %d pixels, and the limit is %d megapixels. Save it at a smaller size.",
			config.Width, config.Height, model.MaxImagePixels/1_000_000)
	}
	makeRoomFor(config.Width * config.Height)
	decoded, err := f.read(bytes.NewReader(data))
	if err != nil || decoded.Bounds().Empty() {
		return nil, damaged
	}
	return decoded, nil
}

// makeRoomFor frees the last large picture, which would otherwise still take its room beside the next.
func makeRoomFor(pixels int) {
	if pixels > collectPastPixels {
		runtime.GC()
	}
}

func (f format) encode(m image.Image) ([]byte, error) {
	var out bytes.Buffer
	if err := f.write(&out, m); err != nil {
		return nil, fmt.Errorf("encode %s: %w", f.mediaType, err)
	}
	return out.Bytes(), nil
}

// encodeWithin lowers a JPEG's quality, if that makes it weigh no more than most.
func (f format) encodeWithin(m image.Image, most int) ([]byte, error) {
	const step = 10
	best, err := f.encode(m)
	if err != nil || len(best) <= most || f.mediaType != jpegType {
		return best, err
	}
	for quality := jpegQuality - step; quality >= lowestJPEGQuality; quality -= step {
		lighter, err := jpegFormat(quality).encode(m)
		if err != nil || len(lighter) <= most {
			return lighter, err
		}
	}
	return best, nil
}

// publishedAs picks the format of the files. Go cannot write WebP, so a photograph becomes
// a JPEG, and one that is lossless or transparent a PNG.
func (f format) publishedAs(m image.Image) format {
	if f.write != nil {
		return f
	}
	if _, lossy := m.(*image.YCbCr); lossy {
		return jpegFormat(jpegQuality)
	}
	return pngFormat()
}

// isBare reports whether a file holds pixels and nothing else, and so can be published as it is.
func (f format) isBare(data []byte) bool {
	parts, whole := f.parts(data)
	return f.write != nil && whole && !slices.ContainsFunc(parts, func(p part) bool {
		return !slices.Contains(f.pixelParts, p.name)
	})
}

// exifIn returns a file's EXIF data, or nil.
func exifIn(parts []part) []byte {
	for _, p := range parts {
		body, marked := bytes.CutPrefix(p.body, []byte("Exif\x00\x00"))
		if p.name == jpegApp1 && marked || p.name == "eXIf" || p.name == "EXIF" {
			return body
		}
	}
	return nil
}

func readWebP(r io.Reader) (image.Image, error) {
	decoded, err := webp.Decode(r)
	switch lossy := decoded.(type) {
	case *image.YCbCr:
		expandRange(lossy)
	case *image.NYCbCrA:
		expandRange(&lossy.YCbCr)
	}
	return decoded, err
}

// webpConfig gives the larger of the sizes that the file and its frame declare. The decoder
// reports the first, but allocates for the second.
func webpConfig(r io.Reader) (image.Config, error) {
	data, err := io.ReadAll(r)
	if err != nil {
		return image.Config{}, err
	}
	config, err := webp.DecodeConfig(bytes.NewReader(data))
	parts, _ := webpParts(data)
	for _, p := range parts {
		size := webpFrameSize(p)
		config.Width = max(config.Width, size.X)
		config.Height = max(config.Height, size.Y)
	}
	return config, err
}
