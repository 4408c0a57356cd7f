package picture

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"io"
	"slices"
)

// maxProfileBytes is twice what a large printer's profile has.
const maxProfileBytes = 8 << 20

const jpegProfileMark = "ICC_PROFILE\x00"

func (p part) holdsProfile() bool {
	inJPEG := p.name == jpegApp2 && bytes.HasPrefix(p.body, []byte(jpegProfileMark))
	return p.name == "iCCP" || p.name == "ICCP" || inJPEG
}

// profileIn returns a file's ICC profile, or nil.
func profileIn(parts []part) []byte {
	var pieces [][]byte
	for _, p := range parts {
		switch {
		case !p.holdsProfile():
		case p.name == "ICCP":
			return p.body
		case p.name == "iCCP":
			_, packed, _ := bytes.Cut(p.body, []byte("\x00\x00")) // After its name, and the method of compression.
			return inflate(packed)
		default:
			pieces = append(pieces, p.body[len(jpegProfileMark):])
		}
	}
	// Each piece in a JPEG starts with its number, and how many there are.
	slices.SortFunc(pieces, bytes.Compare)
	var whole []byte
	for _, piece := range pieces {
		whole = append(whole, piece[min(2, len(piece)):]...)
	}
	return whole
}

func inflate(packed []byte) []byte {
	reader, err := zlib.NewReader(bytes.NewReader(packed))
	if err != nil {
		return nil
	}
	data, err := io.ReadAll(io.LimitReader(reader, maxProfileBytes+1))
	if err != nil {
		return nil
	}
	return data
}

// declaresWhatItHolds checks the sizes that the library makes room for unchecked.
// A damaged one could ask for gigabytes.
func declaresWhatItHolds(profile []byte) bool {
	const headerSize, entrySize = 128, 12
	size, count := int64(len(profile)), numberAt(profile, headerSize)
	if size > maxProfileBytes || count == 0 || count > 1000 || headerSize+4+count*entrySize > size {
		return false
	}
	for i := range count {
		entry := headerSize + 4 + i*entrySize
		start := numberAt(profile, entry+4)
		end := start + numberAt(profile, entry+8)
		if end > size || !tagHoldsItsTables(profile[start:end]) {
			return false
		}
	}
	return true
}

func tagHoldsItsTables(tag []byte) bool {
	switch string(tag[:min(4, len(tag))]) {
	case "curv":
		return numberAt(tag, 8) <= int64(len(tag))
	case "mAB ", "mBA ":
		for _, curve := range bytes.Split(tag, []byte("curv"))[1:] {
			if numberAt(curve, 4) > int64(len(tag)) {
				return false
			}
		}
		table := numberAt(tag, 24)
		bytesPerValue := numberAt(tag, table+16) >> 24
		return table == 0 || bytesPerValue == 1 || bytesPerValue == 2
	}
	return true
}

// numberAt is zero past the end.
func numberAt(data []byte, offset int64) int64 {
	if offset+4 > int64(len(data)) {
		return 0
	}
	return int64(binary.BigEndian.Uint32(data[offset:]))
}
