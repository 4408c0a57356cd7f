package picture_test

import (
	"bytes"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"slices"
	"strconv"
	"strings"
	"testing"
)

func bigEndian(values ...any) []byte {
	var data []byte
	for _, value := range values {
		if text, isText := value.(string); isText {
			value = []byte(text)
		}
		data, _ = binary.Append(data, binary.BigEndian, value) // Every value has a fixed size.
	}
	return data
}

func fixedPoint(numbers ...float64) []byte {
	var data []byte
	for _, number := range numbers {
		data = binary.BigEndian.AppendUint32(data, uint32(int32(number*65536)))
	}
	return data
}

// iccProfile takes its class and its two colour spaces, and tags that each start with their name.
func iccProfile(kind string, tags ...[]byte) []byte {
	var table, bodies []byte
	start := 132 + 12*len(tags)
	for _, tag := range tags {
		table = append(table, bigEndian(tag[:4], uint32(start+len(bodies)), uint32(len(tag)-4))...)
		bodies = append(append(bodies, tag[4:]...), make([]byte, -len(tag)&3)...)
	}
	header := bigEndian(uint32(start+len(bodies)), "none\x02\x10\x00\x00", kind, [12]byte{}, "acsp", [28]byte{}, fixedPoint(0.9642, 1, 0.8249), [48]byte{})
	return bigEndian(header, uint32(len(tags)), table, bodies)
}

func rgbProfile(curve []byte, primaries ...float64) []byte {
	var tags [][]byte
	for i, channel := range []string{"r", "g", "b"} {
		tags = append(tags, bigEndian(channel+"XYZXYZ ", uint32(0), fixedPoint(primaries[3*i:3*i+3]...)), bigEndian(channel+"TRC", curve))
	}
	return iccProfile("mntrRGB XYZ ", tags...)
}

func gammaCurve(gamma float64) []byte {
	return bigEndian("curv", uint32(0), uint32(1), uint16(gamma*256))
}

func sRGBCurve() []byte {
	return bigEndian("para", uint32(0), uint16(3), uint16(0), fixedPoint(2.4, 1/1.055, 0.055/1.055, 1/12.92, 0.04045))
}

func sRGB() []byte {
	return rgbProfile(sRGBCurve(), 0.4361, 0.2225, 0.0139, 0.3851, 0.7169, 0.0971, 0.1431, 0.0606, 0.7141)
}

func displayP3() []byte {
	return rgbProfile(sRGBCurve(), 0.5151, 0.2412, -0.0011, 0.2920, 0.6922, 0.0419, 0.1571, 0.0666, 0.7841)
}

func adobeRGB() []byte {
	return rgbProfile(gammaCurve(2.2), 0.6097, 0.3111, 0.0195, 0.2053, 0.6257, 0.0609, 0.1492, 0.0632, 0.7446)
}

func linearGrey() []byte { return iccProfile("mntrGRAYXYZ ", bigEndian("kTRC", gammaCurve(1))) }

// pressProfile is for a press whose cyan is a dull blue, and whose black, like the other three inks together, is a dark grey.
func pressProfile() []byte {
	var straight, corners []byte
	for level := range 256 {
		straight = append(straight, byte(level))
	}
	for inks := range 16 {
		switch {
		case inks&1 != 0, inks == 0b1110:
			corners = append(corners, 51, 128, 128)
		case inks&8 != 0:
			corners = append(corners, 153, 118, 98)
		default:
			corners = append(corners, 255, 128, 128)
		}
	}
	identity := fixedPoint(1, 0, 0, 0, 1, 0, 0, 0, 1)
	return iccProfile("prtrCMYKLab ", bigEndian("A2B0mft1", uint32(0), "\x04\x03\x02\x00", identity, bytes.Repeat(straight, 4), corners, bytes.Repeat(straight, 3)))
}

func jpegSegment(marker byte, body ...any) []byte {
	content := bigEndian(body...)
	return bigEndian("\xff", marker, uint16(len(content)+2), content)
}

// withProfile puts a profile into a JPEG in two pieces, the second first.
func withProfile(file, profile []byte) []byte {
	half := len(profile) / 2
	pieces := slices.Concat(jpegSegment(0xe2, "ICC_PROFILE\x00\x02\x02", profile[half:]), jpegSegment(0xe2, "ICC_PROFILE\x00\x01\x02", profile[:half]))
	return slices.Concat(file[:2], pieces, file[2:])
}

func profileChunk(t testing.TB, profile []byte) []byte {
	var packed bytes.Buffer
	writer := zlib.NewWriter(&packed)
	_, err := writer.Write(profile)
	must(t, err)
	must(t, writer.Close())
	return pngChunk("iCCP", bigEndian("Screen\x00\x00", packed.Bytes()))
}

// cmykJPEG is eight rows of one colour, stored inverted as Photoshop does. Go writes no such file.
func cmykJPEG(width int, inks color.CMYK) []byte {
	// A block is the four-bit length of its difference from the last, that difference, and a zero.
	var bits string
	for _, ink := range []uint8{inks.C, inks.M, inks.Y, inks.K} {
		level := 127 - int(ink)
		length := len(strconv.FormatInt(int64(max(level, -level)), 2))
		if level < 0 {
			level += 1<<length - 1
		}
		bits += fmt.Sprintf("%04b%0*b0", length, length, level)
	}
	bits += strings.Repeat("00000", 4*(width/8-1)) + "1111111"
	var scan []byte
	for ; len(bits) >= 8; bits = bits[8:] {
		next, _ := strconv.ParseUint(bits[:8], 2, 8)
		scan = append(scan, byte(next))
	}
	return bigEndian("\xff\xd8",
		jpegSegment(0xee, "Adobe\x00\x64\x00\x00\x00\x00\x00"),
		jpegSegment(0xdb, "\x00", strings.Repeat("\x08", 64)),
		jpegSegment(0xc0, "\x08", uint16(8), uint16(width), "\x04\x01\x11\x00\x02\x11\x00\x03\x11\x00\x04\x11\x00"),
		jpegSegment(0xc4, "\x00", [16]byte{3: 9}, "\x00\x01\x02\x03\x04\x05\x06\x07\x08", "\x10", [16]byte{1}, "\x00"),
		jpegSegment(0xda, "\x04\x01\x00\x02\x00\x03\x00\x04\x00\x00\x3f\x00"),
		bytes.ReplaceAll(scan, []byte{0xff}, []byte{0xff, 0}), "\xff\xd9")
}

func webpChunk(name string, body []byte) []byte {
	return slices.Concat(binary.LittleEndian.AppendUint32([]byte(name), uint32(len(body))), body, make([]byte, len(body)%2))
}

// webpFile is 64 pixels wide. Its flags announce EXIF data, and whatever else is given.
func webpFile(height, flags byte, chunks ...[]byte) []byte {
	header := webpChunk("VP8X", []byte{0x08 | flags, 0, 0, 0, 63, 0, 0, height - 1, 0, 0})
	return webpChunk("RIFF", slices.Concat([]byte("WEBP"), header, slices.Concat(chunks...)))
}

// stripes is a lossy frame of 64 × 16 pixels: a quarter white, a quarter black, and the rest 200, 60, 40.
func stripes(t testing.TB) []byte {
	frame, err := base64.StdEncoding.DecodeString("UAMAnQEqQAAQAD4xEodCoiEN/VYAEAGCWUAdgD8AAHRW9wAA/v7doD/4fw//uURf//PzO7cX9Vv//yA/5Af8gP/5JwAAAA==")
	must(t, err)
	return webpChunk("VP8 ", frame)
}

func plain(width int, c color.Color) *image.NRGBA {
	m := image.NewNRGBA(image.Rect(0, 0, width, 8))
	for i := range width * 8 {
		m.Set(i%width, i/width, c)
	}
	return m
}
