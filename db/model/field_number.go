package model

import (
	"strconv"
	"strings"
)

// Number is a whole number from Field.Min to Field.Max.
const Number Type = 6

var _ = declareType(Number, typeRule{parse: parseNumber})

func parseNumber(f *Field, value string) (string, Message) {
	n, err := strconv.Atoi(strings.Join(strings.Fields(value), ""))
	if err != nil || n < f.Min || n > f.Max {
		return "", Say("Enter a whole number from %d to %d.", f.Min, f.Max)
	}
	return strconv.Itoa(n), Message{}
}
