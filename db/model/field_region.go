package model

import (
	"regexp"
	"strings"
)

// Region is a Country, or a wider or narrower code such as EU, EMEA, 150 or PL-10.
const Region Type = 16

var _ = declareType(Region, typeRule{parse: inAnyField(parseRegion)})

var regionPattern = regexp.MustCompile(`^(EU|[A-Z]{3,5}|[0-9]{3}|[A-Z]{2}-[A-Z0-9]{1,3})$`)

func parseRegion(typed string) (string, Message) {
	if _, ok := country(typed); ok || countryNamed(typed) != "" {
		return parseCountry(typed)
	}
	if code := strings.ToUpper(typed); regionPattern.MatchString(code) {
		return code, Message{}
	}
	return "", Say("Enter a country or region code, such as PL or EU.")
}
