package model

// VAT is a NIP with PL before it.
const VAT Type = 12

var _ = declareType(VAT, typeRule{parse: inAnyField(parseVAT)})

func parseVAT(typed string) (string, Message) {
	nip, problem := parseNIP(typed)
	if !problem.IsZero() {
		return "", Say("Enter the VAT number as PL followed by the 10 digits of a correct NIP.")
	}
	return "PL" + nip, Message{}
}
