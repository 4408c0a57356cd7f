package inbox

import (
	"encoding/json"
	"errors"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"
)

// The readers that have no name of their own.
const (
	Browser = "browser"
	Other   = "other"
)

// OtherPaths stands for the paths that are not counted one by one. No real path is like it.
const OtherPaths = "(other)"

// maxPathBytes is the longest path that is counted by itself.
const maxPathBytes = 400

// Visit is all that is kept of a request.
type Visit struct {
	// Day is YYYY-MM-DD, in UTC.
	Day    string `json:"day"`
	Path   string `json:"path"`
	Status int    `json:"status"`
	Reader string `json:"reader"`
	// SentBy is the assistant that a browser came from, if any.
	SentBy string `json:"sentBy,omitempty"`
}

// Count is how many requests were alike.
type Count struct {
	Visit
	Count int `json:"count"`
}

// Counts is an object of counts.
type Counts struct {
	Counts []Count `json:"counts"`
}

// Countable reports whether a path, which anyone can make up, is fit to be kept and shown.
func Countable(path string) bool {
	return len(path) <= maxPathBytes && strings.HasPrefix(path, "/") &&
		!strings.ContainsFunc(path, func(r rune) bool { return r == utf8.RuneError || unicode.IsControl(r) })
}

// ParseCounts reads an object of counts, and refuses one that no edge would write.
func ParseCounts(object []byte) ([]Count, error) {
	const longestName, mostRequests = 2000, 1 << 30
	var parsed Counts
	if err := json.Unmarshal(object, &parsed); err != nil {
		return nil, err
	}
	if len(parsed.Counts) == 0 {
		return nil, errors.New("it holds no counts")
	}
	for _, c := range parsed.Counts {
		_, dayErr := time.Parse(time.DateOnly, c.Day)
		named := c.Reader != "" && len(c.Reader)+len(c.SentBy) <= longestName
		knownPath := c.Path == OtherPaths || Countable(c.Path)
		if dayErr != nil || !named || !knownPath || c.Count < 1 || c.Count > mostRequests {
			return nil, errors.New("one of its counts is not a count")
		}
	}
	return parsed.Counts, nil
}
