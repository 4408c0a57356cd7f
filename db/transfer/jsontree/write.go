package jsontree

import (
	"io"

	"github.com/go-json-experiment/json/jsontext"
)

// Write writes the document with an indent of two spaces.
func (n *Node) Write(w io.Writer) error {
	return n.encode(jsontext.NewEncoder(w, jsontext.WithIndent("  ")))
}

func (n *Node) encode(encoder *jsontext.Encoder) error {
	switch n.Kind {
	case Null:
		return encoder.WriteToken(jsontext.Null)
	case Bool, Number:
		return encoder.WriteValue(jsontext.Value(n.Text))
	case String:
		if n.Load != nil {
			text, err := n.Load()
			if err != nil {
				return err
			}
			return encoder.WriteToken(jsontext.String(text))
		}
		return encoder.WriteToken(jsontext.String(n.Text))
	case Array:
		return n.encodeChildren(encoder, jsontext.BeginArray, jsontext.EndArray)
	}
	return n.encodeChildren(encoder, jsontext.BeginObject, jsontext.EndObject)
}

func (n *Node) encodeChildren(encoder *jsontext.Encoder, opening, closing jsontext.Token) error {
	if err := encoder.WriteToken(opening); err != nil {
		return err
	}
	for _, child := range n.Children {
		if n.Kind == Object {
			if err := encoder.WriteToken(jsontext.String(child.Key)); err != nil {
				return err
			}
		}
		if err := child.encode(encoder); err != nil {
			return err
		}
	}
	return encoder.WriteToken(closing)
}
