package edge

import (
	"fmt"
	"net/http"
	"regexp"
	"strconv"

	"github.com/imprint-cms/imprint/publish/release"
)

// span is the part of a blob that a client asked for. An empty one cannot be satisfied.
type span struct{ start, length int64 }

var oneRange = regexp.MustCompile(`^(?i:bytes)=(\d{0,15})-(\d{0,15})$`)

// wantedSpan reads a single range. HTTP lets a server answer any other with the whole.
func wantedSpan(r *http.Request, hash release.Hash, size int64) (span, bool) {
	header := joined(r, "Range")
	if header == "" {
		return span{}, false
	}
	ends := oneRange.FindStringSubmatch(header)
	if ends == nil || ends[1]+ends[2] == "" {
		return span{}, false
	}
	// A date or a weak tag does not prove that the client's part is of these bytes.
	if ifRange := joined(r, "If-Range"); ifRange != "" && ifRange != `"`+string(hash)+`"` {
		return span{}, false
	}
	first, _ := strconv.ParseInt(ends[1], 10, 64) // The pattern allows only digits, or nothing.
	last, _ := strconv.ParseInt(ends[2], 10, 64)
	switch {
	case ends[1] == "":
		first, last = max(size-last, 0), size-1
	case ends[2] == "":
		last = size - 1
	case last < first:
		return span{}, false
	}
	return span{first, max(min(last, size-1)-first+1, 0)}, true
}

func (s span) contentRange(size int64) string {
	if s.length == 0 {
		return fmt.Sprintf("bytes */%d", size)
	}
	return fmt.Sprintf("bytes %d-%d/%d", s.start, s.start+s.length-1, size)
}
