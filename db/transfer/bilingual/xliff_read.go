package bilingual

import (
	"bytes"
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
	// namespace is that of the root element.
	namespace string
	source    model.Lang
	units     []Unit
}

func (r *xliffReader) place() model.Message {
	line, _ := r.decoder.InputPos()
	return model.Say("Line %d", line)
}

func (r *xliffReader) element(token xml.Token) error {
	element, isStart := token.(xml.StartElement)
	if isStart && r.depth == 1 {
		r.namespace = element.Name.Space
	}
	switch name := r.nameOf(element); {
	case !isStart:
	case r.depth == 1 && (name != "xliff" || strings.HasPrefix(attribute(element, "version"), "2")):
		return notXLIFF()
	case name == "file":
		source, target := attribute(element, "source-language"), attribute(element, "target-language")
		r.source = language(source)
		if r.source == "" || target != "" && language(target) != r.source.Other() {
			return at(r.place(), model.Say("This file translates from %q to %q, but the site's languages are en and pl.", source, target))
		}
	case name == "trans-unit" && r.source != "":
		return r.unit(element)
	}
	return nil
}

// nameOf is empty for a tool's own element, which may be named like one of XLIFF's.
func (r *xliffReader) nameOf(element xml.StartElement) string {
	if space := element.Name.Space; space != "" && space != r.namespace && space != xliffNamespace {
		return ""
	}
	return element.Name.Local
}
