package picture

import (
	"encoding/binary"
	"image"
)

// part is a segment of a JPEG file, or a chunk of a PNG or WebP file.
type part struct {
	name string
	body []byte
	// raw is all of it, as the file has it.
	raw []byte
}

// maxParts keeps a file of empty parts from filling the memory.
const maxParts = 100_000

// The names of JPEG segments are their markers.
const (
	jpegFrame            = "\xff\xc0"
	jpegExtendedFrame    = "\xff\xc1"
	jpegProgressiveFrame = "\xff\xc2"
	jpegHuffman          = "\xff\xc4"
	jpegStart            = "\xff\xd8"
	jpegEnd              = "\xff\xd9"
	jpegScan             = "\xff\xda"
	jpegQuantisation     = "\xff\xdb"
	jpegRestarts         = "\xff\xdd"
	jpegApp1             = "\xff\xe1"
	jpegApp2             = "\xff\xe2"
)

const (
	pngSignature    = "\x89PNG\r\n\x1a\n"
	webpHeaderSize  = 12
	webpAlphaFlag   = 0x10
	webpProfileFlag = 0x20
)

func jpegParts(data []byte) (parts []part, whole bool) {
	for rest := data[len(jpegStart):]; len(rest) >= 2 && rest[0] == 0xff && len(parts) < maxParts; {
		name := string(rest[:2])
		switch {
		case rest[1] == 0xff:
			rest = rest[1:] // Padding.
			continue
		case name == jpegEnd:
			return append(parts, part{name: name, raw: rest[:2]}), len(rest) == 2
		case len(rest) < 4:
			return parts, false
		}
		end := 2 + int(binary.BigEndian.Uint16(rest[2:]))
		if end < 4 || end > len(rest) {
			break
		}
		body := rest[4:end]
		if name == jpegScan {
			end += scanLength(rest[end:])
		}
		parts = append(parts, part{name, body, rest[:end]})
		rest = rest[end:]
	}
	return parts, false
}

// scanLength measures compressed pixels, in which every 0xff is followed by a zero or the number of a restart.
func scanLength(data []byte) int {
	const firstRestart, lastRestart = 0xd0, 0xd7
	for i := 0; i+1 < len(data); i++ {
		if next := data[i+1]; data[i] == 0xff && next != 0 && (next < firstRestart || next > lastRestart) {
			return i
		}
	}
	return len(data)
}

func pngParts(data []byte) (parts []part, whole bool) {
	const overhead = 12 // Length, name and checksum.
	for rest := data[len(pngSignature):]; len(rest) >= overhead && len(parts) < maxParts; {
		size := int64(binary.BigEndian.Uint32(rest))
		if size > int64(len(rest)-overhead) {
			break
		}
		name := string(rest[4:8])
		parts = append(parts, part{name, rest[8 : 8+size], rest[:overhead+size]})
		rest = rest[overhead+size:]
		if name == "IEND" {
			return parts, len(rest) == 0
		}
	}
	return parts, false
}

func webpParts(data []byte) (parts []part, whole bool) {
	const overhead = 8 // Name and length.
	rest := data[webpHeaderSize:]
	for len(rest) >= overhead && len(parts) < maxParts {
		size := min(int64(binary.LittleEndian.Uint32(rest[4:])), int64(len(rest)-overhead))
		end := min(overhead+size+size%2, int64(len(rest)))
		parts = append(parts, part{string(rest[:4]), rest[overhead : overhead+size], rest[:end]})
		rest = rest[end:]
	}
	return parts, len(rest) == 0
}

// webpFrameSize is the size in a lossy or lossless frame's header, or zero for any other part.
func webpFrameSize(p part) image.Point {
	const mask = 1<<14 - 1
	switch {
	case p.name == "VP8 " && len(p.body) >= 10:
		width, height := binary.LittleEndian.Uint16(p.body[6:]), binary.LittleEndian.Uint16(p.body[8:])
		return image.Pt(int(width&mask), int(height&mask))
	case p.name == "VP8L" && len(p.body) >= 5:
		bits := binary.LittleEndian.Uint32(p.body[1:])
		return image.Pt(int(bits&mask)+1, int(bits>>14&mask)+1)
	}
	return image.Point{}
}
