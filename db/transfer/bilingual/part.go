package bilingual

import (
	"cmp"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"

	"github.com/imprint-cms/imprint/db/model"
)

// partLength is the most UTF-16 units that an exported cell holds. A spreadsheet's limit is
// 32,767, and the rest is room for a translation that is longer than its source.
const partLength = 25_000

// partKey matches the key of one row of a long text, such as "page.about.body#2/3".
var partKey = regexp.MustCompile(`^(.+)#([1-9][0-9]?)/([1-9][0-9]?)$`)

// split gives a unit its fingerprint, and spreads it over as many rows as its longer text needs.
func split(unit Unit) []Unit {
	whole := fingerprintOf(unit.Text)
	var parts []Unit
	for _, lang := range model.Languages() {
		for i, rest := 0, unit.Text[lang]; i == 0 || rest != ""; i++ {
			if i == len(parts) {
				parts = append(parts, Unit{Key: unit.Key, Text: model.Text{}, Exported: fingerprintOf(nil)})
			}
			end := partEnd(rest)
			parts[i].Text[lang], rest = rest[:end], rest[end:]
			// Every filled cell has the hash of the whole text, so one that was emptied shows.
			parts[i].Exported[lang] = whole[lang]
		}
	}
	if len(parts) > 1 {
		for i := range parts {
			parts[i].Key += fmt.Sprintf("#%d/%d", i+1, len(parts))
		}
	}
	return parts
}

// partEnd finds where a text's first part ends: after a paragraph, a line or a word if it can.
func partEnd(text string) int {
	length := 0
	for i, r := range text {
		length += utf16.RuneLen(r)
		if length <= partLength {
			continue
		}
		for _, seam := range []string{"\n\n", "\n", " "} {
			if end := strings.LastIndex(text[:i], seam); end > i/2 {
				return end + len(seam)
			}
		}
		return i
	}
	return len(text)
}

// joinParts puts the rows of each long text back together, in whatever order they were sorted.
func joinParts(rows []Unit) ([]Unit, error) {
	var units []Unit
	var keys []string
	parts := map[string][]Unit{}
	for _, row := range rows {
		match := partKey.FindStringSubmatch(row.Key)
		if match == nil {
			units = append(units, row)
			continue
		}
		key := match[1]
		number, _ := strconv.Atoi(match[2])
		count, _ := strconv.Atoi(match[3])
		if parts[key] == nil {
			keys = append(keys, key)
			parts[key] = make([]Unit, count)
		}
		if count != len(parts[key]) || number > count || parts[key][number-1].Key != "" {
			return nil, row.Refuse(model.Say("The parts of %s are repeated or misnumbered. Keep one row for each part, as exported.", key))
		}
		parts[key][number-1] = row
	}
	for _, key := range keys {
		unit, err := join(key, parts[key])
		if err != nil {
			return nil, err
		}
		units = append(units, unit)
	}
	return units, nil
}

func join(key string, parts []Unit) (Unit, error) {
	for i, part := range parts {
		if part.Key == "" {
			return Unit{}, model.Say("The row for part %d of %d of %s is missing. Put it back, or delete the rows of the other parts too.", i+1, len(parts), key)
		}
	}
	unit := Unit{Key: key, Text: model.Text{}, Exported: parts[0].Exported, Place: parts[0].Place}
	for _, lang := range model.Languages() {
		var asIs, mended strings.Builder
		for i, part := range parts {
			asIs.WriteString(part.Text[lang])
			mended.WriteString(part.Text[lang])
			if i+1 < len(parts) {
				mended.WriteString(lostSeam(part, parts[i+1], lang))
			}
		}
		unit.Text[lang] = asIs.String()
		if blank(asIs.String()) || unit.Exported.Matches(lang, asIs.String()) {
			continue
		}
		unit.Text[lang] = mended.String()
		for _, part := range parts {
			if blank(part.Text[lang]) && needsText(part, unit.Exported, lang) {
				return Unit{}, part.Refuse(model.Say("This part of a long text is empty (%v), so the text would be cut. Fill in all its parts, or none.", lang.Name()))
			}
		}
	}
	return unit, nil
}

// needsText reports whether a cell was filled when exported, or stands beside a source to translate.
func needsText(part Unit, whole Fingerprint, lang model.Lang) bool {
	if whole == nil || whole.Matches(lang, "") {
		return !blank(part.Text[lang.Other()])
	}
	return !part.Exported.Matches(lang, "")
}

// lostSeam is the white space between two parts, if it is gone: nobody types an empty line at
// the end of a cell.
func lostSeam(part, next Unit, lang model.Lang) string {
	text, following := part.Text[lang], next.Text[lang]
	cutInWord := len(text)-strings.LastIndexAny(text, " \n") > partLength/4
	if cutInWord || trailingSpace(text) != "" || strings.TrimLeftFunc(following, unicode.IsSpace) != following {
		return ""
	}
	return cmp.Or(trailingSpace(part.Text[lang.Other()]), "\n\n")
}

func trailingSpace(text string) string {
	return text[len(strings.TrimRightFunc(text, unicode.IsSpace)):]
}
