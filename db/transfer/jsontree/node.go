// Package jsontree holds a JSON document as a tree that keeps the order of keys and the place
// of every value, so that a refusal can say where to look.
package jsontree

import (
	"bytes"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/imprint-cms/imprint/db/model"
)

// Kind is the type of a JSON value.
type Kind byte

// The types of JSON value.
const (
	Null Kind = iota
	Bool
	Number
	String
	Array
	Object
)

func (k Kind) name() model.Message {
	switch k {
	case Bool:
		return model.Say("true or false")
	case Number:
		return model.Say("a number")
	case String:
		return model.Say("text in quotes")
	case Array:
		return model.Say("a list in [ ]")
	case Object:
		return model.Say("an object in { }")
	}
	return model.Verbatim("null")
}

// Node is one JSON value.
type Node struct {
	Kind Kind
	// Key is its name in the object that holds it.
	Key string
	// Text is a string's content, or a number or a Bool as it was written.
	Text     string
	Children []*Node
	// Load, if it is set, gives a string's content as it is written, so that a tree need not hold it.
	Load func() (string, error)

	parent *Node
	source *[]byte
	offset int
}

// Child returns an object's member, or nil if there is none or n is nil.
func (n *Node) Child(key string) *Node {
	if n == nil || n.Kind != Object {
		return nil
	}
	if i := slices.IndexFunc(n.Children, func(c *Node) bool { return c.Key == key }); i >= 0 {
		return n.Children[i]
	}
	return nil
}

// Find is Child for keys joined by dots. The empty path is n itself.
func (n *Node) Find(path string) *Node {
	if path == "" {
		return n
	}
	key, rest, _ := strings.Cut(path, ".")
	return n.Child(key).Find(rest)
}

// Put adds a member at keys joined by dots, making the objects on the way.
func (n *Node) Put(path string, value *Node) {
	key, rest, nested := strings.Cut(path, ".")
	if !nested {
		value.Key = key
		n.Children = append(n.Children, value)
		return
	}
	if n.Child(key) == nil {
		n.Put(key, &Node{Kind: Object})
	}
	n.Child(key).Put(rest, value)
}

// Want refuses a value of another kind.
func (n *Node) Want(kind Kind) error {
	if n.Kind != kind {
		return n.At(model.Say("This must be %v, not %v.", kind.name(), n.Kind.name()))
	}
	return nil
}

// WantKeys refuses anything but an object whose members are all at one of these paths.
func (n *Node) WantKeys(paths ...string) error {
	if err := n.Want(Object); err != nil {
		return err
	}
	keys, nested := firstKeys(paths)
	for _, child := range n.Children {
		if !slices.Contains(keys, child.Key) {
			return child.At(model.Say("This key is unknown. Remove it, or use one of: %s.", strings.Join(keys, ", ")))
		}
		if nested[child.Key] != nil {
			if err := child.WantKeys(nested[child.Key]...); err != nil {
				return err
			}
		}
	}
	return nil
}

// KeepKeys drops the members of an object that are null, or at none of these paths.
func (n *Node) KeepKeys(paths ...string) {
	if n.Kind != Object {
		return
	}
	keys, nested := firstKeys(paths)
	n.Children = slices.DeleteFunc(n.Children, func(c *Node) bool {
		return c.Kind == Null || !slices.Contains(keys, c.Key)
	})
	for _, child := range n.Children {
		if nested[child.Key] != nil {
			child.KeepKeys(nested[child.Key]...)
		}
	}
}

// firstKeys lists the keys that paths start with, and the rest of the paths under each.
func firstKeys(paths []string) (keys []string, nested map[string][]string) {
	nested = map[string][]string{}
	for _, path := range paths {
		key, rest, found := strings.Cut(path, ".")
		if !slices.Contains(keys, key) {
			keys = append(keys, key)
		}
		if found {
			nested[key] = append(nested[key], rest)
		}
	}
	return keys, nested
}

// Nest turns n into an object with its old value as the only member.
func (n *Node) Nest(key string) {
	member := *n
	member.Key, member.parent = key, n
	for _, child := range member.Children {
		child.parent = &member
	}
	n.Kind = Object
	n.Text = ""
	n.Children = []*Node{&member}
}

// Unfold reads each of an object's keys as a path, so that {"a.b": 1} becomes {"a": {"b": 1}}.
// A member whose place is taken stays as it is.
func (n *Node) Unfold() {
	members := n.Children
	n.Children = slices.DeleteFunc(slices.Clone(members), func(c *Node) bool { return strings.Contains(c.Key, ".") })
	for _, member := range members {
		first, rest, folded := strings.Cut(member.Key, ".")
		if !folded {
			continue
		}
		if n.Child(first) == nil {
			n.Children = append(n.Children, &Node{
				Kind: Object, Key: first, parent: n, source: n.source, offset: member.offset,
			})
		}
		holder := n.Child(first)
		if holder.Kind != Object || holder.Find(rest) != nil {
			n.Children = append(n.Children, member)
			continue
		}
		member.Key = rest
		member.parent = holder
		holder.Children = append(holder.Children, member)
		holder.Unfold()
	}
}

// ForgetLines has At give only paths, for a document that nobody has as a file.
func (n *Node) ForgetLines() { *n.source = nil }

// At puts the line, column and path of a parsed value in front of a message about it.
func (n *Node) At(message model.Message) model.Message {
	if *n.source == nil && n.parent == nil {
		return message
	} else if *n.source == nil {
		return model.Say("%s: %v", strings.TrimPrefix(n.path(), "."), message)
	}
	before := (*n.source)[:n.offset]
	count := func(ending string) int { return bytes.Count(before, []byte(ending)) }
	line := 1 + count("\n") + count("\r") - count("\r\n")
	column := 1 + utf8.RuneCount(before[bytes.LastIndexAny(before, "\r\n")+1:])
	if n.parent == nil {
		return model.Say("Line %d, column %d: %v", line, column, message)
	}
	return model.Say("Line %d, column %d, at %s: %v", line, column, strings.TrimPrefix(n.path(), "."), message)
}

func (n *Node) path() string {
	switch {
	case n.parent == nil:
		return ""
	case n.parent.Kind == Array:
		return n.parent.path() + "[" + strconv.Itoa(slices.Index(n.parent.Children, n)) + "]"
	}
	return n.parent.path() + "." + n.Key
}
