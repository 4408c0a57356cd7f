package front

import (
	"regexp"
	"strings"
	"time"
)

var (
	// datedName is the name of a file such as 2024-05-31-title.md.
	datedName = regexp.MustCompile(`^(\d{4}-\d{1,2}-\d{1,2})[-_ ](.+)$`)
	isoDate   = regexp.MustCompile(`^(\d{4})[-/.](\d{1,2})[-/.](\d{1,2})(?:[Tt ]+(\d{1,2}:\d\d)(:\d\d)?(?:\.\d+)? *(?:([+-]\d\d):?(\d\d)?|(Z|UTC|GMT))?.*)?$`)
)

// SplitName takes the date off the front of a file's name.
func SplitName(stem string) (date, rest string) {
	if match := datedName.FindStringSubmatch(stem); match != nil {
		return match[1], match[2]
	}
	return "", stem
}

// ParseTime takes no date whose day could be its month. One without a zone is in the given one.
func ParseTime(typed string, zone *time.Location) (time.Time, bool) {
	layouts := []string{
		"January 2, 2006", "Jan 2, 2006", "2 January 2006", "2 Jan 2006", "02.01.2006", "20060102",
		time.RFC1123Z, time.RFC1123, time.RubyDate, time.UnixDate, time.ANSIC,
	}
	if part := isoDate.FindStringSubmatch(typed); part != nil {
		typed = strings.Join(part[1:4], "-")
		layouts = []string{"2006-1-2"}
		if part[4] != "" {
			typed += " " + part[4] + (part[5] + ":00")[:3]
			layouts[0] = "2006-1-2 15:04:05"
		}
		if part[8] != "" {
			zone = time.UTC
		} else if part[6] != "" {
			typed += part[6] + (part[7] + "00")[:2]
			layouts[0] += "-0700"
		}
	}
	for _, layout := range layouts {
		if at, err := time.ParseInLocation(layout, typed, zone); err == nil && at.Year() > 1 {
			return at, true
		}
	}
	return time.Time{}, false
}

// Zone is UTC unless the name is that of another.
func Zone(name string) *time.Location {
	if zone, err := time.LoadLocation(name); err == nil && name != "Local" {
		return zone
	}
	return time.UTC
}
