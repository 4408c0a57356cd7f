package browsertest

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
)

// console collects what a tab complains of. CSP violations arrive as errors in its log.
type console struct {
	mu     sync.Mutex
	faults []string
	// judgedByTest holds the ids of the requests that may rightly get a 404 or a 422.
	judgedByTest map[string]bool
}

func (c *console) record(event any) {
	c.mu.Lock()
	defer c.mu.Unlock()
	switch e := event.(type) {
	case *network.EventRequestWillBeSent:
		judged := []string{"Document", "Fetch", "XHR", "Ping"}
		c.judgedByTest[string(e.RequestID)] = slices.Contains(judged, string(e.Type))
	case *log.EventEntryAdded:
		entry := e.Entry
		isJudged := entry.Source == "network" && c.judgedByTest[string(entry.NetworkRequestID)]
		if entry.Level == "error" && !isJudged {
			c.faults = append(c.faults, entry.Text+" "+entry.URL)
		}
	case *runtime.EventExceptionThrown:
		c.faults = append(c.faults, e.ExceptionDetails.Text+" "+describe(e.ExceptionDetails.Exception))
	case *runtime.EventConsoleAPICalled:
		if e.Type == "error" {
			c.faults = append(c.faults, "console.error: "+describe(e.Args...))
		}
	}
}

func describe(values ...*runtime.RemoteObject) string {
	var parts []string
	for _, value := range values {
		if value != nil {
			parts = append(parts, cmp.Or(value.Description, string(value.Value)))
		}
	}
	return strings.Join(parts, " ")
}

func (c *console) faultsBut(tolerated []string) []string {
	c.mu.Lock()
	defer c.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(c.faults), func(fault string) bool {
		return slices.ContainsFunc(tolerated, func(text string) bool { return strings.Contains(fault, text) })
	})
}
