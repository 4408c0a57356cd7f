package model

import "time"

// TimeZone is a zone's name, such as Europe/Warsaw.
const TimeZone Type = 19

var _ = declareType(TimeZone, typeRule{parse: inAnyField(parseTimeZone)})

func parseTimeZone(value string) (string, Message) {
	if _, err := time.LoadLocation(value); err != nil || value == "Local" {
		return "", Say("Enter a time zone such as Europe/Warsaw.")
	}
	return value, Message{}
}
