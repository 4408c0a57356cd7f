package jsontree

import (
	"bytes"
	"errors"
	"io"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/imprint-cms/imprint/db/model"
)

// These keep a file of nothing but brackets or commas from filling the stack or the memory.
const (
	maxDepth  = 32
	maxValues = 4_000_000
)

const space = " \t\r\n"

type parser struct {
	source  []byte
	decoder *jsontext.Decoder
	values  int
}

// Parse reads one JSON document in UTF-8. It refuses a repeated key.
func Parse(source []byte) (*Node, error) {
	p := &parser{source: source, decoder: jsontext.NewDecoder(bytes.NewBuffer(source))}
	root := p.next(nil)
	if err := p.read(root, 0); err != nil {
		return nil, err
	}
	if end := int(p.decoder.InputOffset()); len(bytes.Trim(source[end:], space)) > 0 {
		return nil, p.next(nil).At(model.Say("There is more text after the end of the document. Remove it, or look for an extra closing bracket."))
	}
	return root, nil
}

// next makes the node that starts at the next token.
func (p *parser) next(parent *Node) *Node {
	rest := bytes.TrimLeft(p.source[p.decoder.InputOffset():], space+",")
	return &Node{parent: parent, source: &p.source, offset: len(p.source) - len(rest)}
}

func (p *parser) read(n *Node, depth int) error {
	p.values++
	if p.values > maxValues {
		return n.At(model.Say("The file holds more than %d values, which is the limit. Split it into several files.", maxValues))
	}
	if depth > maxDepth {
		return n.At(model.Say("Brackets are nested more than %d deep here. Look for ones that are not closed.", maxDepth))
	}
	token, err := p.decoder.ReadToken()
	if err != nil {
		return p.explain(n, err)
	}
	switch token.Kind() {
	case '"':
		n.Kind, n.Text = String, token.String()
	case '0':
		n.Kind, n.Text = Number, token.String()
	case 't', 'f':
		n.Kind, n.Text = Bool, token.String()
	case '[':
		n.Kind = Array
		return p.readChildren(n, ']', depth)
	case '{':
		n.Kind = Object
		return p.readChildren(n, '}', depth)
	}
	return nil
}

func (p *parser) readChildren(n *Node, closing jsontext.Kind, depth int) error {
	for p.decoder.PeekKind() != closing {
		child := p.next(n)
		if n.Kind == Object {
			key, err := p.decoder.ReadToken()
			if err != nil {
				return p.explain(n, err)
			}
			child.Key = key.String()
		}
		n.Children = append(n.Children, child)
		if err := p.read(child, depth+1); err != nil {
			return err
		}
	}
	if _, err := p.decoder.ReadToken(); err != nil {
		return p.explain(n, err)
	}
	return nil
}

// explain turns the decoder's error within n into a refusal.
func (p *parser) explain(n *Node, err error) error {
	syntax, found := errors.AsType[*jsontext.SyntacticError](err)
	if !found || errors.Is(err, io.ErrUnexpectedEOF) {
		n.offset = len(p.source)
		return n.At(model.Say("The file ends too early. It is empty or cut off, or a quote or a bracket is not closed."))
	}
	n.offset = min(int(syntax.ByteOffset), len(p.source))
	if errors.Is(err, jsontext.ErrDuplicateName) {
		repeated := &Node{Key: syntax.JSONPointer.LastToken(), parent: n, source: n.source, offset: n.offset}
		return repeated.At(model.Say("This key is repeated. Keep only one."))
	}
	switch r, _ := utf8.DecodeRune(p.source[n.offset:]); r {
	case ',':
		return n.At(model.Say("This comma is out of place. JSON allows none before a closing bracket."))
	case '\n', '\r', '\t':
		return n.At(model.Say("A text cannot hold a line break or a tab. Write \\n or \\t instead, or close the quote."))
	case '\\':
		return n.At(model.Say("JSON does not know this backslash sequence. Write a plain backslash as two."))
	default:
		return n.At(model.Say("JSON does not allow %q here. Look for a missing comma, colon or straight double quote.", string(r)))
	}
}
