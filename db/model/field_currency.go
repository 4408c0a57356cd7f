package model

import (
	"strings"

	"golang.org/x/text/currency"
)

// Currency is a currency's three-letter code.
const Currency Type = 28

var _ = declareType(Currency, typeRule{parse: inAnyField(parseCurrency)})

func parseCurrency(typed string) (string, Message) {
	if unit, err := currency.ParseISO(typed); err == nil && !strings.EqualFold(typed, "XXX") {
		return unit.String(), Message{}
	}
	return "", Say("Enter the currency's three-letter code, such as PLN or EUR.")
}
