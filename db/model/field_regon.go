package model

// REGON is a number in Poland's statistical register.
const REGON Type = 13

var _ = declareType(REGON, typeRule{parse: inAnyField(parseREGON)})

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
