package publish

import (
	"fmt"
	"strings"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/publish/release"
)

// Result is what a publish or a rollback did, or in a dry run would do.
type Result struct {
	// Release is the one that is live afterwards.
	Release model.Release
	// Unchanged is set when there was nothing to publish.
	Unchanged  bool
	Changes    []model.Change
	Difference release.Difference
	Uploaded   int
	Warnings   model.Problems
	// Hosting says what a publish moves. A new plain copy is a change even when no file is.
	Hosting []model.Message
	// Notes explain anything that went otherwise than asked.
	Notes []model.Message
	// MirrorFailed is set when the plain copy is behind; Release.Delivery.Fault says why.
	MirrorFailed bool
}

// Blocked is the refusal to publish content that has problems.
type Blocked struct{ Problems model.Problems }

func (b Blocked) Error() string {
	var text strings.Builder
	fmt.Fprintf(&text, "nothing was published; fix these problems (%d) first:", len(b.Problems))
	for _, problem := range b.Problems {
		text.WriteString("\n  " + problem.Error())
	}
	return text.String()
}

// Unwrap gives the first problem, for a screen with room for one.
func (b Blocked) Unwrap() error { return b.Problems[0] }
