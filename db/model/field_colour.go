package model

// Colour is an RGB, as #0b5c56.
const Colour Type = 18

var _ = declareType(Colour, typeRule{parse: inAnyField(parseColour)})

func parseColour(typed string) (string, Message) {
	colour, ok := parseRGB(typed)
	if !ok {
		return "", Say("Enter a colour such as #0b5c56.")
	}
	return colour.String(), Message{}
}
