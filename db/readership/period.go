// Package readership turns counts of readers into what the Readers screen shows. It does no I/O.
package readership

import "time"

const monthLayout = "2006-01"

// Period is a stretch of days in UTC that ends today.
type Period struct {
	// Key names it in an address.
	Key string
	// One of Days and Months is set.
	Days, Months int
}

// Periods lists those that staff can choose.
func Periods() []Period {
	return []Period{{Key: "7d", Days: 7}, Month, {Key: "90d", Days: 90}, {Key: "12m", Months: 12}}
}

// Month is the period that is shown first.
var Month = Period{Key: "30d", Days: 30}

// PeriodOf is Month for a key that names none.
func PeriodOf(key string) Period {
	for _, period := range Periods() {
		if period.Key == key {
			return period
		}
	}
	return Month
}

// steps lists the start of each of its days or months.
func (p Period) steps(now time.Time) []time.Time {
	year, month, day := now.UTC().Date()
	var steps []time.Time
	for back := p.Days - 1; back >= 0; back-- {
		steps = append(steps, time.Date(year, month, day-back, 0, 0, 0, 0, time.UTC))
	}
	for back := p.Months - 1; back >= 0; back-- {
		steps = append(steps, time.Date(year, month-time.Month(back), 1, 0, 0, 0, 0, time.UTC))
	}
	return steps
}

func (p Period) layout() string {
	if p.Months > 0 {
		return monthLayout
	}
	return time.DateOnly
}

// From is its first day or month, as counts spell it.
func (p Period) From(now time.Time) string { return p.steps(now)[0].Format(p.layout()) }
