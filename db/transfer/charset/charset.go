// Package charset reads text files in the encodings that editors and spreadsheets save them in.
package charset

import (
	"bytes"
	"regexp"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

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
		return decodeUTF16(data[2:], unicode.LittleEndian)
	case bytes.HasPrefix(data, []byte("\xfe\xff")):
		return decodeUTF16(data[2:], unicode.BigEndian)
	case len(data) >= 2 && data[0] != 0 && data[1] == 0:
		return decodeUTF16(data, unicode.LittleEndian)
	case len(data) >= 2 && data[0] == 0 && data[1] != 0:
		return decodeUTF16(data, unicode.BigEndian)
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
		number++
		if !utf8.Valid(line) {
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

// decodeUTF16 encodes the text back to notice damage, which the decoder replaces without a word.
func decodeUTF16(data []byte, order unicode.Endianness) (Text, error) {
	utf16 := unicode.UTF16(order, unicode.IgnoreBOM)
	text, decodeErr := utf16.NewDecoder().Bytes(data)
	again, encodeErr := utf16.NewEncoder().Bytes(text)
	if decodeErr != nil || encodeErr != nil || !bytes.Equal(again, data) {
		return Text{}, model.Say("The file is in UTF-16, but is damaged or cut off. Save it again as UTF-8.")
	}
	return Text{UTF8: text}, nil
}
