// Package textdiff compares and merges texts. It knows nothing of items.
package textdiff

import "github.com/sergi/go-diff/diffmatchpatch"

// diffPart is a run of pieces that were kept, removed or added.
type diffPart struct {
	operation diffmatchpatch.Operation
	pieces    []string
}

// diffPieces compares two texts that are cut into words or lines.
func diffPieces(before, after []string) []diffPart {
	// The library compares runes, so each distinct piece stands in as one, above the surrogates.
	const firstSymbol = 0x10000
	var distinct []string
	symbols := map[string]rune{}
	encode := func(pieces []string) []rune {
		encoded := make([]rune, len(pieces))
		for i, piece := range pieces {
			if symbols[piece] == 0 {
				symbols[piece] = firstSymbol + rune(len(distinct))
				distinct = append(distinct, piece)
			}
			encoded[i] = symbols[piece]
		}
		return encoded
	}
	var parts []diffPart
	for _, diff := range diffmatchpatch.New().DiffMainRunes(encode(before), encode(after), false) {
		part := diffPart{operation: diff.Type}
		for _, symbol := range diff.Text {
			part.pieces = append(part.pieces, distinct[symbol-firstSymbol])
		}
		parts = append(parts, part)
	}
	return parts
}
