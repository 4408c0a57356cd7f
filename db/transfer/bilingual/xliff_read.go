package bilingual

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"regexp"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/htmlindex"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/db/transfer/charset"
)

// ReadXLIFF reads XLIFF 1.2 as translation tools return it, with groups and marked segments.
func ReadXLIFF(data []byte) (File, error) {
	text, err := decodeXML(data)
	if err != nil {
		return File{}, err
	}
	r := xliffReader{shallowXML: newShallowXML(bytes.NewReader(text.UTF8))}
	err = r.within(r.element)
	if _, refused := errors.AsType[model.Message](err); err != nil && !refused {
		err = at(r.place(), xmlFault(err))
	}
	if err == nil && r.source == "" {
		err = notXLIFF()
	}
	return File{Units: r.units, Notes: text.Notes()}, err
}

var declaredEncoding = regexp.MustCompile(`^<\?xml[^>]*\sencoding=["']([\w-]+)`)

// decodeXML believes the declaration only if the file is in no form of Unicode.
func decodeXML(data []byte) (charset.Text, error) {
	if match := declaredEncoding.FindSubmatch(data); match != nil && !utf8.Valid(data) {
		name := strings.ToLower(string(match[1]))
		if encoding, err := htmlindex.Get(name); err == nil && !strings.HasPrefix(name, "utf") {
			text, err := encoding.NewDecoder().Bytes(data)
			return charset.Text{UTF8: text}, err
		}
	}
	return charset.Decode(data)
}

func notXLIFF() error {
	return model.Say("This is not an XLIFF 1.2 file. Export it from the translation tool in that version.")
}

type xliffReader struct {
	*shallowXML
	source model.Lang
	units  []Unit
}

func (r *xliffReader) place() model.Message {
	line, _ := r.decoder.InputPos()
	return model.Say("Line %d", line)
}

func (r *xliffReader) element(token xml.Token) error {
	element, isStart := token.(xml.StartElement)
	switch name := element.Name.Local; {
	case !isStart:
	case r.depth == 1 && (name != "xliff" || strings.HasPrefix(attribute(element, "version"), "2")):
		return notXLIFF()
	case name == "file":
		source, target := attribute(element, "source-language"), attribute(element, "target-language")
		if r.source = language(source); r.source == "" || target != "" && language(target) != r.source.Other() {
			return at(r.place(), model.Say("This file translates from %q to %q, but the site's languages are en and pl.", source, target))
		}
	case name == "trans-unit" && r.source != "":
		return r.unit(element)
	}
	return nil
}

func (r *xliffReader) unit(start xml.StartElement) error {
	unit := Unit{
		Key:  strings.TrimSpace(cmp.Or(attribute(start, "resname"), attribute(start, "id"))),
		Text: model.Text{}, Source: r.source, Place: r.place(),
	}
	if unit.Key == "" {
		return unit.Refuse(model.Say("This trans-unit has no id. Put its key back."))
	}
	// A tool may have put something of its own here.
	unit.Exported, _ = parseFingerprint(attribute(start, xliffFingerprint))
	var state string
	err := r.within(func(token xml.Token) (err error) {
		element, isStart := token.(xml.StartElement)
		switch {
		case !isStart:
		case element.Name.Local == "source":
			unit.Text[r.source], err = r.text()
		case element.Name.Local == "target":
			state = attribute(element, "state")
			unit.Text[r.source.Other()], err = r.text()
		default:
			err = r.skip() // Suggestions in alt-trans have targets of their own.
		}
		return err
	})
	if err != nil {
		return err
	}
	// Tools copy the source into a target that nobody has worked on yet.
	if (state == stateNew || state == stateTranslate) && unit.Text[r.source.Other()] == unit.Text[r.source] {
		delete(unit.Text, r.source.Other())
	}
	r.units, err = appendUnit(r.units, unit)
	return err
}

// text reads an element's text through its inline markup.
func (r *xliffReader) text() (string, error) {
	var text strings.Builder
	err := r.within(func(token xml.Token) error {
		switch token := token.(type) {
		case xml.CharData:
			text.Write(token)
		case xml.StartElement:
			switch name, equivalent := token.Name.Local, attribute(token, "equiv-text"); {
			case name == "mrk", name == "g", name == "ph", name == "bpt", name == "ept", name == "it", name == "sub":
			case equivalent != "":
				text.WriteString(equivalent)
			case attribute(token, "ctype") == "lb":
				text.WriteByte('\n')
			default:
				return at(r.place(), model.Say("This text holds a <%s> tag, and what it stands for is not in the file. Replace it with plain text.", name))
			}
		}
		return nil
	})
	return text.String(), err
}
