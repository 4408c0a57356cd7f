package model

import (
	"regexp"
	"strings"
	"unicode"
)

// identifierLabel matches what people paste in front of a number, once spaces and dots are gone.
var identifierLabel = regexp.MustCompile(`^(NUMER|NR)?(NIP|VAT|REGON|KRS|ID|UE|EU|NUMBER|NO|/)*[:#]?`)

// bare removes spaces, dashes and dots of any kind, and a pasted label.
func bare(typed string) string {
	return identifierLabel.ReplaceAllString(strings.Map(func(r rune) rune {
		if r == '.' || r == '−' || unicode.IsSpace(r) || unicode.In(r, unicode.Pd, unicode.Cf) {
			return -1
		}
		return unicode.ToUpper(r)
	}, typed), "")
}

// digits reports whether s is only digits, and not only zeros.
func digits(s string) bool {
	return strings.Trim(s, "0123456789") == "" && strings.Trim(s, "0") != ""
}

func checksum(number string, weights ...int) int {
	sum := 0
	for i, weight := range weights {
		sum += weight * int(number[i]-'0')
	}
	return sum % 11
}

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

func parseVAT(typed string) (string, Message) {
	nip, problem := parseNIP(typed)
	if !problem.IsZero() {
		return "", Say("Enter the VAT number as PL followed by the 10 digits of a correct NIP.")
	}
	return "PL" + nip, Message{}
}

func parseREGON(typed string) (string, Message) {
	regon := bare(typed)
	if len(regon) != 9 && len(regon) != 14 || !digits(regon) {
		return "", Say("Enter the REGON as 9 or 14 digits.")
	}
	if checksum(regon, 8, 9, 2, 3, 4, 5, 6, 7)%10 != int(regon[8]-'0') ||
		len(regon) == 14 && checksum(regon, 2, 4, 8, 5, 0, 9, 7, 3, 6, 1, 2, 4, 8)%10 != int(regon[13]-'0') {
		return "", Say("The check digit of this REGON does not match, so a digit is mistyped. Compare it with the register.")
	}
	return regon, Message{}
}

func parseKRS(typed string) (string, Message) {
	krs := bare(typed)
	if len(krs) > 10 || !digits(krs) {
		return "", Say("Enter the KRS number as up to 10 digits, such as 0000123456.")
	}
	return strings.Repeat("0", 10-len(krs)) + krs, Message{}
}
