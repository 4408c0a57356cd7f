package model

import (
	"regexp"
	"strings"
)

// CVSS is a vector that Rate can score.
const CVSS Type = 32

var _ = declareType(CVSS, typeRule{parse: inAnyField(parseCVSS)})

var providerUrgency = strings.NewReplacer(
	"U:CLEAR", "U:Clear", "U:GREEN", "U:Green", "U:AMBER", "U:Amber", "U:RED", "U:Red",
)

var cvssVersion = regexp.MustCompile(`^CVSS:(3\.0|3\.1|4\.0)/`)

// parseCVSS also takes the address of FIRST's calculator, which ends in the vector.
func parseCVSS(typed string) (string, Message) {
	vector := strings.ReplaceAll(plainID(typed[strings.LastIndexByte(typed, '#')+1:]), " ", "")
	vector = providerUrgency.Replace(strings.Trim(vector, "()/"))
	switch {
	case Rate(vector) != nil:
		return vector, Message{}
	case !cvssVersion.MatchString(vector):
		return "", Say("Enter the whole vector, starting with its version: CVSS:3.0/, CVSS:3.1/ or CVSS:4.0/.")
	}
	return "", Say("A metric of this vector is missing, repeated, out of order or wrong. Copy it from a CVSS calculator, as in CVSS:3.1/AV:N/AC:L/PR:N/UI:N/S:U/C:H/I:H/A:H.")
}
