package picture

import (
	"encoding/binary"
	"image"
	"image/color"
	"slices"
)

// stripped returns a file without its metadata and with its pixels untouched, or nil if they cannot do without it.
func (f format) stripped(parts []part, pixels image.Image, keepProfile bool) []byte {
	var kept []part
	for _, p := range parts {
		isNeeded := slices.Contains(f.pixelParts, p.name) || slices.Contains(f.codingParts, p.name)
		if isNeeded || keepProfile && p.holdsProfile() {
			kept = append(kept, p)
		}
	}
	return f.join(kept, pixels)
}

func joinRaw(start string, parts []part) []byte {
	file := []byte(start)
	for _, p := range parts {
		file = append(file, p.raw...)
	}
	return file
}

func endsWith(parts []part, name string) bool {
	return len(parts) > 0 && parts[len(parts)-1].name == name
}

func joinJPEG(parts []part, pixels image.Image) []byte {
	// Only Adobe's segment tells that a file is in RGB or CMYK.
	isUsual := pixels.ColorModel() == color.YCbCrModel || pixels.ColorModel() == color.GrayModel
	if !isUsual || !endsWith(parts, jpegEnd) {
		return nil
	}
	return joinRaw(jpegStart, parts)
}

func joinPNG(parts []part, _ image.Image) []byte {
	if !endsWith(parts, "IEND") {
		return nil
	}
	return joinRaw(pngSignature, parts)
}

func joinWebP(parts []part, _ image.Image) []byte {
	if !endsWith(parts, "VP8 ") && !endsWith(parts, "VP8L") {
		return nil
	}
	file := joinRaw("RIFF\x00\x00\x00\x00WEBP", parts)
	binary.LittleEndian.PutUint32(file[4:], uint32(len(file)-8))
	if parts[0].name == "VP8X" && len(parts[0].body) > 0 {
		flags := parts[0].body[0] & webpAlphaFlag
		if slices.ContainsFunc(parts, part.holdsProfile) {
			flags |= webpProfileFlag
		}
		file[webpHeaderSize+8] = flags
	}
	return file
}
