// Package charset reads text files in the encodings that editors and spreadsheets save them in.
package charset

import (
	"bytes"
	"encoding/binary"
	"regexp"
	"unicode/utf16"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"

	"github.com/imprint-cms/imprint/db/model"
)

// Text is a file's content as UTF-8, without a byte-order mark.
type Text struct {
	UTF8 []byte
	// Legacy is the one-byte encoding that the file was in, or nil if it was Unicode.
	Legacy *charmap.Charmap
}

// Notes tells staff of an encoding that the file did not declare and that had to be inferred.
func (t Text) Notes() []model.Message {
	if t.Legacy == nil {
		return nil
	}
	return []model.Message{model.Say("The file is not in UTF-8, so it was read as %s. Check that the Polish letters look right.", t.Legacy.String())}
}

// Decode reads UTF-8, UTF-16 in either byte order, Windows-1250 or ISO 8859-2.
func Decode(data []byte) (Text, error) {
	switch {
	case bytes.HasPrefix(data, []byte("\xff\xfe\x00\x00")), bytes.HasPrefix(data, []byte("\x00\x00\xfe\xff")):
		return Text{}, model.Say("The file is in UTF-32. Save it as UTF-8.")
	case bytes.HasPrefix(data, []byte("\xff\xfe")):
		return decodeUTF16(data[2:], binary.LittleEndian)
	case bytes.HasPrefix(data, []byte("\xfe\xff")):
		return decodeUTF16(data[2:], binary.BigEndian)
	case len(data) >= 2 && data[0] != 0 && data[1] == 0:
		return decodeUTF16(data, binary.LittleEndian)
	case len(data) >= 2 && data[0] == 0 && data[1] != 0:
		return decodeUTF16(data, binary.BigEndian)
	}
	data, marked := bytes.CutPrefix(data, []byte("\ufeff"))
	if utf8.Valid(data) {
		return Text{UTF8: data}, nil
	}
	// Reading a file that is partly UTF-8 in another encoding would garble that part.
	if marked || bytes.ContainsAny(data, "ąćęłńóśźżĄĆĘŁŃÓŚŹŻ„”’–—") {
		return Text{}, model.Say("Line %d has a character that is not UTF-8, unlike the rest of the file. Retype it, and save the file as UTF-8.", firstInvalidLine(data))
	}
	return decodeLegacy(data)
}

func firstInvalidLine(data []byte) int {
	number := 0
	for line := range bytes.Lines(data) {
		if number++; !utf8.Valid(line) {
			break
		}
	}
	return number
}

// misreadLatin2 matches the ą, ś and ź of ISO 8859-2 as Windows-1250 shows them within a word.
var misreadLatin2 = regexp.MustCompile(`\pL[±¶Ľ]|[¶¦]\pL`)

func decodeLegacy(data []byte) (Text, error) {
	legacy := charmap.Windows1250
	text, err := legacy.NewDecoder().Bytes(data)
	if err == nil && !bytes.ContainsAny(text, "ąśźĄŚŹ„”’–") && misreadLatin2.Match(text) {
		legacy = charmap.ISO8859_2
		text, err = legacy.NewDecoder().Bytes(data)
	}
	if err != nil || bytes.ContainsRune(text, utf8.RuneError) {
		return Text{}, model.Say("The file is not text in an encoding that Imprint knows. Save it as UTF-8.")
	}
	return Text{UTF8: text, Legacy: legacy}, nil
}

// decodeUTF16 refuses damage that x/text's decoder would replace without a word.
func decodeUTF16(data []byte, order binary.ByteOrder) (Text, error) {
	damaged := model.Say("The file is in UTF-16, but is damaged or cut off. Save it again as UTF-8.")
	if len(data)%2 != 0 {
		return Text{}, damaged
	}
	text := make([]byte, 0, len(data)/2)
	for i := 0; i < len(data); i += 2 {
		r := rune(order.Uint16(data[i:]))
		if utf16.IsSurrogate(r) {
			if i += 2; i == len(data) {
				return Text{}, damaged
			}
			if r = utf16.DecodeRune(r, rune(order.Uint16(data[i:]))); r == utf8.RuneError {
				return Text{}, damaged
			}
		}
		text = utf8.AppendRune(text, r)
	}
	return Text{UTF8: text}, nil
}
