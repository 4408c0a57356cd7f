package model

import "strings"

// Choice is one of Field.Options.
const Choice Type = 4

var _ = declareType(Choice, typeRule{
	parse:  func(f *Field, typed string) (string, Message) { return parseChoice(typed, f.Options) },
	chosen: true,
})

// Option is one value of a Choice.
type Option struct{ Value, Label string }

func parseChoice(value string, options []Option) (string, Message) {
	var allowed []string
	for _, option := range options {
		if strings.EqualFold(value, option.Value) {
			return option.Value, Message{}
		}
		allowed = append(allowed, option.Value)
	}
	return "", Say("Choose one of: %s.", strings.Join(allowed, ", "))
}
