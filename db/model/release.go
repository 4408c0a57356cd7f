package model

import (
	"strings"
	"time"
)

// Release is a rendered snapshot, as the database knows it.
type Release struct {
	// Row is its place in the database. People see Number; the bucket knows Hash.
	Row                   int64
	Number                int
	Hash                  string
	BaseURL, Author, Note string
	PublishedAt           time.Time
	// Said is Note as a message, which can be translated if Imprint wrote it.
	Said Message
	// Changes counts the items that it changed.
	Changes int
	// Follows is the number of the release that was live before it first was, or zero.
	Follows int
	// A release is RolledBack while the live one does not descend from it.
	Live, RolledBack bool
	// Delivery is about the last time that it went live.
	Delivery Delivery
}

// Delivery says whether the world has been seen to get a release.
type Delivery struct {
	// Write is the write of the pointer that made the release live.
	Write               int64
	LiveAt, ConfirmedAt time.Time
	Fault               Message
	// Unsent is set until the plain copy and the purge are done. A fault is then theirs, and not the confirmation's.
	Unsent bool
}

// ScheduleState is where a scheduled publish stands.
type ScheduleState string

// The states of a schedule. One is paused when its author may no longer publish.
const (
	Waiting   ScheduleState = "waiting"
	Paused    ScheduleState = "paused"
	Failed    ScheduleState = "failed"
	Done      ScheduleState = "done"
	Cancelled ScheduleState = "cancelled"
)

// Schedule is a reviewed list of changes, to be published at a time.
type Schedule struct {
	ID      int64
	RunAt   time.Time
	State   ScheduleState
	Author  Actor
	Note    string
	Changes []Change
	Fault   Message
	// FailingSince is set once it has failed for a cause that may pass. While it waits, it is tried again.
	FailingSince time.Time
	// Seen must still stand at the moment that the schedule is added. It is not stored.
	Seen []Seen
}

// Late reports whether it has failed, and is being tried again.
func (s Schedule) Late() bool { return s.State == Waiting && !s.FailingSince.IsZero() }

// ParseLocalTime reads a date and time, as in 2027-07-01T09:00, on the clocks of a zone. It
// refuses one that the clocks skip, and takes the first of one that they repeat.
func ParseLocalTime(text string, zone *time.Location) (time.Time, error) {
	const layout = "2006-01-02T15:04"
	text = strings.Join(strings.Fields(text), "T")
	wall, err := time.Parse(layout, text)
	if err != nil { // With dots, the day comes first wherever dates are written so.
		wall, err = time.Parse("2.1.2006T15:04", text)
	}
	if err != nil {
		return time.Time{}, Say("Enter a date and a time, such as 2030-06-30 09:00.")
	}
	text = wall.Format(layout)
	at := time.Date(wall.Year(), wall.Month(), wall.Day(), wall.Hour(), wall.Minute(), 0, 0, zone)
	if at.Format(layout) != text {
		return time.Time{}, Say("That time does not exist in %s, because the clocks go forward then. Choose an earlier or a later one.", zone.String())
	}
	if earlier := at.Add(-time.Hour); earlier.Format(layout) == text {
		return earlier, nil
	}
	return at, nil
}
