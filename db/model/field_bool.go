package model

// Bool is "true" or "false".
const Bool Type = 5

var _ = declareType(Bool, typeRule{parse: inAnyField(parseBool)})

func parseBool(typed string) (string, Message) {
	return parseChoice(typed, []Option{{Value: "true"}, {Value: "false"}})
}
