package bilingual

import (
	"cmp"
	"encoding/xml"
	"errors"
	"io"
	"strings"

	"github.com/imprint-cms/imprint/db/model"
)

const (
	maxXMLDepth  = 100
	xmlNamespace = "http://www.w3.org/XML/1998/namespace"
)

var errTooDeep = errors.New("elements are nested too deeply")

// xmlFault words what the decoder found.
func xmlFault(err error) model.Message {
	if errors.Is(err, errTooDeep) {
		return model.Say("The file's elements are nested too deeply. Export it again from the translation tool.")
	}
	if syntax, found := errors.AsType[*xml.SyntaxError](err); found && strings.HasPrefix(syntax.Msg, "unexpected EOF") {
		return model.Say("The file is not well-formed XML: it ends too early, so it may be cut off. Export it again from the translation tool.")
	}
	return model.Say("The file is not well-formed XML. Export it again from the translation tool. The details: %s", err.Error())
}

// shallowXML reads tokens, and refuses nesting that would only fill the memory.
type shallowXML struct {
	decoder *xml.Decoder
	depth   int
	// spaces holds the xml:space in force at each depth.
	spaces [maxXMLDepth + 1]string
}

// newShallowXML reads UTF-8, whatever the declaration says: editors change one and not the other.
func newShallowXML(r io.Reader) *shallowXML {
	decoder := xml.NewDecoder(r)
	decoder.CharsetReader = func(_ string, input io.Reader) (io.Reader, error) { return input, nil }
	return &shallowXML{decoder: decoder}
}

func (x *shallowXML) next() (xml.Token, error) {
	token, err := x.decoder.Token()
	switch token := token.(type) {
	case xml.StartElement:
		x.depth++
		if x.depth > maxXMLDepth {
			return nil, errTooDeep
		}
		x.spaces[x.depth] = cmp.Or(attributeIn(token, xmlNamespace, "space"), x.spaces[x.depth-1])
	case xml.EndElement:
		x.depth--
	}
	return token, err
}

// within visits every token up to the end of the current element, or of the document.
// visit may read a whole element itself.
func (x *shallowXML) within(visit func(xml.Token) error) error {
	for depth := x.depth; ; {
		token, err := x.next()
		if errors.Is(err, io.EOF) || x.depth < depth {
			return nil
		} else if err != nil {
			return err
		}
		if err := visit(token); err != nil {
			return err
		}
	}
}

func (x *shallowXML) skip() error { return x.within(func(xml.Token) error { return nil }) }

func (x *shallowXML) preservesSpace() bool { return x.spaces[x.depth] == "preserve" }

// attribute passes over those of other vocabularies: its:version is not version.
func attribute(element xml.StartElement, name string) string { return attributeIn(element, "", name) }

func attributeIn(element xml.StartElement, namespace, name string) string {
	for _, attr := range element.Attr {
		if attr.Name.Space == namespace && attr.Name.Local == name {
			return attr.Value
		}
	}
	return ""
}
