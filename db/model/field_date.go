package model

import "time"

// Date is a day, as YYYY-MM-DD.
const Date Type = 7

var _ = declareType(Date, typeRule{parse: inAnyField(parseDate)})

func parseDate(value string) (string, Message) {
	// The zero time stands for no date.
	if date, err := time.Parse(time.DateOnly, value); err != nil || !date.After(time.Time{}) {
		return "", Say("Enter the date as YYYY-MM-DD, such as 2030-06-30.")
	}
	return value, Message{}
}
