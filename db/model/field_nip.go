package model

import "strings"

// NIP is a Polish tax number.
const NIP Type = 11

var _ = declareType(NIP, typeRule{parse: inAnyField(parseNIP)})

func parseNIP(typed string) (string, Message) {
	nip := strings.TrimPrefix(bare(typed), "PL")
	if len(nip) != 10 || !digits(nip) {
		return "", Say("Enter the NIP as 10 digits, such as 123-456-32-18.")
	}
	if checksum(nip, 6, 5, 7, 2, 3, 4, 5, 6, 7) != int(nip[9]-'0') {
		return "", Say("The check digit of this NIP does not match, so a digit is mistyped. Compare it with the register.")
	}
	return nip, Message{}
}
