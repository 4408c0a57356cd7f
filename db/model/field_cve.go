package model

import "regexp"

// CVE is a vulnerability's id.
const CVE Type = 30

var _ = declareType(CVE, typeRule{parse: inAnyField(parseCVE)})

// A number has four digits at least, and leading zeros only to reach four.
var cvePattern = regexp.MustCompile(`^(?:CVE[- ]?)?((?:1999|2\d{3})-(?:\d{4}|[1-9]\d{4,18}))$`)

func parseCVE(typed string) (string, Message) {
	if found := cvePattern.FindStringSubmatch(plainID(typed)); found != nil {
		return "CVE-" + found[1], Message{}
	}
	return "", Say("Enter one CVE id: the year, then four digits or more, as in CVE-2030-12345.")
}
