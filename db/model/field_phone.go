package model

import (
	"regexp"
	"strings"
)

// Phone is a phone number.
const Phone Type = 33

var _ = declareType(Phone, typeRule{parse: inAnyField(ParsePhone)})

var phonePattern = regexp.MustCompile(`^\(?\+?[0-9][0-9 ().\-]*[0-9]$`)

// ParsePhone keeps the grouping that was typed.
func ParsePhone(typed string) (string, Message) {
	typed = strings.Join(strings.Fields(strings.TrimPrefix(typed, "tel:")), " ")
	const fewest, most = 7, 15
	count := len(strings.TrimPrefix(Dial(typed), "+"))
	if !phonePattern.MatchString(typed) || count < fewest || count > most {
		return "", Say("Enter one phone number, with its country's code, such as +48 42 000 00 00.")
	}
	return typed, Message{}
}

// Dial is a phone number as a tel: address has it. The (0) after a country's code is not dialled.
func Dial(phone string) string {
	return strings.Map(func(r rune) rune {
		if r == '+' || r >= '0' && r <= '9' {
			return r
		}
		return -1
	}, strings.Replace(phone, "(0)", "", 1))
}
