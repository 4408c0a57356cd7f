package model

import "strings"

// KRS is a number in Poland's court register.
const KRS Type = 14

var _ = declareType(KRS, typeRule{parse: inAnyField(parseKRS)})

func parseKRS(typed string) (string, Message) {
	krs := bare(typed)
	if len(krs) > 10 || !digits(krs) {
		return "", Say("Enter the KRS number as up to 10 digits, such as 0000123456.")
	}
	return strings.Repeat("0", 10-len(krs)) + krs, Message{}
}
