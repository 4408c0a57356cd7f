package charset_test

import (
	"encoding/binary"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/imprint-cms/imprint/db/transfer/charset"
)

func inUTF16(order binary.AppendByteOrder, units ...uint16) []byte {
	var data []byte
	for _, unit := range units {
		data = order.AppendUint16(data, unit)
	}
	return data
}

func TestUTF16IsReadWithOrWithoutAMark(t *testing.T) {
	// Neither a replacement character nor a mark inside the text is damage.
	want := strings.Repeat("key;Zażółć 😀 \ufffd\ufeff\ufffe", 1000) + "😀"
	for _, order := range []binary.AppendByteOrder{binary.LittleEndian, binary.BigEndian} {
		for _, mark := range []string{"", "\ufeff"} {
			text, err := charset.Decode(inUTF16(order, utf16.Encode([]rune(mark+want))...))
			if err != nil || string(text.UTF8) != want || text.Notes() != nil {
				t.Errorf("%v, mark %q: got %.40q, %v", order, mark, text.UTF8, err)
			}
		}
	}
}

func TestDamagedUTF16IsRefused(t *testing.T) {
	const high, low = 0xd83d, 0xde00
	for _, order := range []binary.AppendByteOrder{binary.LittleEndian, binary.BigEndian} {
		for name, ending := range map[string][]byte{
			"half a unit":          {'b'},
			"half a pair":          inUTF16(order, high),
			"a pair with no end":   inUTF16(order, high, 'b'),
			"a pair with no start": inUTF16(order, low, 'b'),
			"a pair back to front": inUTF16(order, low, high),
		} {
			_, err := charset.Decode(slices.Concat(inUTF16(order, 0xfeff, 'a'), ending))
			if err == nil || !strings.Contains(err.Error(), "damaged or cut off") {
				t.Errorf("%v, %s: got %v", order, name, err)
			}
		}
	}
}
