package model

import (
	"fmt"
	"strings"
)

// Type says how a field is typed, tidied and checked. Each is declared in a file of its own, field_<type>.go,
// under the next free number. A released one keeps its number.
type Type int

// typeRule is all that the model knows of a Type. The zero value is a line of any text.
type typeRule struct {
	// parse reads a value that is not empty. It returns its published form, or how to fix it.
	parse func(*Field, string) (string, Message)
	// trim is set for text of several lines, which is stored as trim returns it.
	trim func(string) string
	// checkSize takes the place of CheckLength when an item is saved.
	checkSize func(string) Message
	// merge combines two people's edits of one value. Where they clash, it gives a result in favour of each.
	merge func(base, mine, theirs string) (withMine, withTheirs string)
	// targets is set for a reference, and lists the kinds that it can lead to.
	targets func(*Field) []Kind
	// chosen is set if staff pick the value from a list.
	chosen bool
	// notProse is set if a value for each language is no translation.
	notProse bool
}

// typeRules is indexed by Type.
var typeRules []*typeRule

// declareType runs as the package starts.
func declareType(t Type, rule typeRule) Type {
	for len(typeRules) <= int(t) {
		typeRules = append(typeRules, nil)
	}
	if typeRules[t] != nil {
		panic(fmt.Sprintf("model: two types of field have the number %d", t))
	}
	typeRules[t] = &rule
	return t
}

func (t Type) rule() *typeRule {
	if t < 0 || int(t) >= len(typeRules) || typeRules[t] == nil {
		return typeRules[Line]
	}
	return typeRules[t]
}

// inAnyField is for a parser that needs nothing of the field.
func inAnyField(parse func(string) (string, Message)) func(*Field, string) (string, Message) {
	return func(_ *Field, typed string) (string, Message) { return parse(typed) }
}

func (f *Field) parse(value string) (string, Message) {
	if parse := f.Type.rule().parse; parse != nil {
		return parse(f, value)
	}
	return value, Message{}
}

// Tidy returns one typed value as it is stored.
func (f *Field) Tidy(typed string) string {
	value := clean(typed)
	if trim := f.Type.rule().trim; trim != nil {
		return trim(value)
	}
	value = strings.TrimSpace(strings.ReplaceAll(value, "\n", " "))
	if value == "" {
		return ""
	}
	if parsed, fix := f.parse(value); fix.IsZero() {
		return parsed
	}
	return value
}

// Check says how to fix a value that the field cannot hold.
func (f *Field) Check(value string) Message {
	if _, fix := f.parse(value); !fix.IsZero() {
		return fix
	}
	return CheckLength(value)
}

func (f *Field) checkSize(value string) Message {
	if check := f.Type.rule().checkSize; check != nil {
		return check(value)
	}
	return CheckLength(value)
}

// IsProse reports whether the field is text that needs translating.
func (f *Field) IsProse() bool { return f.Localised && !f.Type.rule().notProse }

// IsRef reports whether the field holds the ItemID of another item.
func (f *Field) IsRef() bool { return f.Type.rule().targets != nil }

// Targets lists the kinds of item that the field can refer to.
func (f *Field) Targets() []Kind {
	if !f.IsRef() {
		return nil
	}
	return f.Type.rule().targets(f)
}
