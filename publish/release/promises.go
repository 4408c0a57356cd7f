package release

import "time"

// Promises are what a release has told the API's clients. Edges ignore them. They are in the
// manifest so that a database that takes the bucket over can keep them.
type Promises struct {
	// Versions are the API versions ever published, by name.
	Versions map[string]VersionPromise `json:"versions"`
	// Services are the ids whose documents are served. A retired one has a notice.
	Services map[string]Notice `json:"services"`
	// Resources are those that the API has gained with their first content, sorted.
	Resources []string `json:"resources,omitempty"`
}

// Notice announces that something will stop being served.
type Notice struct {
	DeprecatedAt time.Time `json:"deprecatedAt,omitzero"`
	SunsetAt     time.Time `json:"sunsetAt,omitzero"`
}

// Given reports whether anything has been announced.
func (n Notice) Given() bool { return !n.SunsetAt.IsZero() }

// Over reports whether the announced time has come.
func (n Notice) Over(now time.Time) bool { return n.Given() && !now.Before(n.SunsetAt) }

// Status is where an API version stands in its life.
type Status string

// The statuses, in the order that a version passes through them.
const (
	Supported  Status = "supported"
	Current    Status = "current"
	Deprecated Status = "deprecated"
	Withdrawn  Status = "withdrawn"
)

// VersionPromise is the published state of one API version.
type VersionPromise struct {
	Status Status `json:"status"`
	Minor  int    `json:"minor"`
	Notice
}
