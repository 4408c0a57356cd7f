package transfer

import (
	"math"
	"strconv"
	"strings"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/db/transfer/jsontree"
)

const postalCodeKey = "address.postalCode"

// mayBeNumber reports whether a field is text that people also write without quotes.
func mayBeNumber(field *model.Field) bool {
	return strings.HasPrefix(field.Key, "identifiers.") || field.Key == postalCodeKey || field.Type == model.CWE
}

// wholeNumber writes 600.0 and 6e2 as 600. Any other number stays as it was written.
func wholeNumber(literal string) string {
	const largestExact = 1 << 53
	n, err := strconv.ParseFloat(literal, 64)
	if err != nil || n != math.Trunc(n) || math.Abs(n) >= largestExact {
		return literal
	}
	return strconv.FormatInt(int64(n), 10)
}

// restoreZeros gives back the leading zeros that an identifier lost by being written as a
// number, where it is wrong without them and right with them.
func (im *importer) restoreZeros(it model.Item, node *jsontree.Node) {
	// A Polish postal code starts with two zeros at most, and so does a REGON.
	const mostZeros = 2
	for _, field := range contentFields(it) {
		number := node.Find(field.Key)
		if number == nil || number.Kind != jsontree.Number || !mayBeNumber(field) {
			continue
		}
		if len(it.Tidy().Check().At(field.Key)) == 0 {
			continue
		}
		padded := it.Clone()
		for range mostZeros {
			padded.Values[field.Key] = "0" + padded.Values[field.Key]
			if len(padded.Tidy().Check().At(field.Key)) == 0 {
				it.Values[field.Key] = padded.Values[field.Key]
				message := model.Say("A number cannot start with a zero, so %s was read as %s. Check it.",
					number.Text, padded.Tidy().Get(field.Key))
				im.note(number.At(message))
				break
			}
		}
	}
}
