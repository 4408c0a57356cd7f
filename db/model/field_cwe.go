package model

import "regexp"

// CWE is a weakness's id.
const CWE Type = 31

var _ = declareType(CWE, typeRule{parse: inAnyField(parseCWE)})

var cwePattern = regexp.MustCompile(`^(?:CWE[- ]?)?0*([1-9]\d{0,4})$`)

func parseCWE(typed string) (string, Message) {
	if found := cwePattern.FindStringSubmatch(plainID(typed)); found != nil {
		return "CWE-" + found[1], Message{}
	}
	return "", Say("Enter one CWE id, such as CWE-79.")
}
