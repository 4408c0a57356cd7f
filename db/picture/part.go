package picture

import (
	"encoding/binary"
	"image"
)

// part is a segment of a JPEG file, or a chunk of a PNG or WebP file.
type part struct {
	name string
	body []byte
}

// The names of JPEG segments are their markers.
const (
	jpegFrame        = "\xff\xc0"
	jpegHuffman      = "\xff\xc4"
	jpegEnd          = "\xff\xd9"
	jpegScan         = "\xff\xda"
	jpegQuantisation = "\xff\xdb"
	jpegApp1         = "\xff\xe1"
)

const (
	pngSignature   = "\x89PNG\r\n\x1a\n"
	webpHeaderSize = 12
)

// jpegParts stops at the first scan, so only a file with a single scan is accounted for.
func jpegParts(data []byte) (parts []part, whole bool) {
	for rest := data[2:]; len(rest) >= 4 && rest[0] == 0xff; {
		if rest[1] == 0xff {
			rest = rest[1:] // Padding.
			continue
		}
		end := 2 + int(binary.BigEndian.Uint16(rest[2:]))
		if end < 4 || end > len(rest) {
			break
		}
		name := string(rest[:2])
		parts, rest = append(parts, part{name, rest[4:end]}), rest[end:]
		if name == jpegScan {
			return parts, string(afterScan(rest)) == jpegEnd
		}
	}
	return parts, false
}

// afterScan skips compressed pixels, in which every 0xff is followed by a zero.
func afterScan(data []byte) []byte {
	for i := 0; i+1 < len(data); i++ {
		if data[i] == 0xff && data[i+1] != 0 {
			return data[i:]
		}
	}
	return nil
}

func pngParts(data []byte) (parts []part, whole bool) {
	const overhead = 12 // Length, name and checksum.
	for rest := data[len(pngSignature):]; len(rest) >= overhead; {
		size := int64(binary.BigEndian.Uint32(rest))
		if size > int64(len(rest)-overhead) {
			break
		}
		name := string(rest[4:8])
		parts, rest = append(parts, part{name, rest[8 : 8+size]}), rest[overhead+size:]
		if name == "IEND" {
			return parts, len(rest) == 0
		}
	}
	return parts, false
}

func webpParts(data []byte) (parts []part, whole bool) {
	const overhead = 8 // Name and length.
	rest := data[webpHeaderSize:]
	for len(rest) >= overhead {
		size := min(int64(binary.LittleEndian.Uint32(rest[4:])), int64(len(rest)-overhead))
		parts = append(parts, part{string(rest[:4]), rest[overhead : overhead+size]})
		rest = rest[min(overhead+size+size%2, int64(len(rest))):]
	}
	return parts, len(rest) == 0
}

// webpFrameSize is the size in a lossy or lossless frame's header, or zero for any other part.
func webpFrameSize(p part) image.Point {
	const mask = 1<<14 - 1
	switch {
	case p.name == "VP8 " && len(p.body) >= 10:
		return image.Pt(int(binary.LittleEndian.Uint16(p.body[6:])&mask), int(binary.LittleEndian.Uint16(p.body[8:])&mask))
	case p.name == "VP8L" && len(p.body) >= 5:
		bits := binary.LittleEndian.Uint32(p.body[1:])
		return image.Pt(int(bits&mask)+1, int(bits>>14&mask)+1)
	}
	return image.Point{}
}
