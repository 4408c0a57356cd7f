package model

import (
	"strings"
	"time"
)

// Moment is a time with its zone, in RFC 3339.
const Moment Type = 26

var _ = declareType(Moment, typeRule{parse: inAnyField(parseMoment)})

// parseMoment takes no time without its zone: an embargo must not end hours early on a guess.
func parseMoment(typed string) (string, Message) {
	typed = strings.ToUpper(strings.Replace(typed, " ", "T", 1))
	for _, layout := range []string{time.RFC3339, "2006-01-02T15:04Z07:00"} {
		if at, err := time.Parse(layout, typed); err == nil && at.After(time.Time{}) {
			return at.Format(time.RFC3339), Message{}
		}
	}
	return "", Say("Enter a date and a time that exists, such as 2030-06-30 09:00 in a form, or 2030-06-30T09:00:00+02:00 anywhere.")
}

// LocalMoment is a Moment as a form shows it, on the clocks of a zone. A wrong one stays as it was typed.
func LocalMoment(stored string, zone *time.Location) string {
	at, err := time.Parse(time.RFC3339, stored)
	if err != nil {
		return stored
	}
	return at.In(zone).Format("2006-01-02 15:04")
}

// StoredMoment is the inverse of LocalMoment, for a form that was shown with was.
func StoredMoment(typed, was string, zone *time.Location) string {
	if typed == LocalMoment(was, zone) {
		return was
	}
	at, err := ParseLocalTime(typed, zone)
	if err != nil {
		return typed
	}
	return at.Format(time.RFC3339)
}
