package edge

import (
	"context"
	"errors"
	"net/http"
	"net/url"
	"strconv"
	"time"

	"github.com/imprint-cms/imprint/publish/bucket"
	"github.com/imprint-cms/imprint/publish/inbox"
	"github.com/imprint-cms/imprint/publish/release"
)

// inboxTimeout is how long a visitor waits for the store before they are told to write instead.
const inboxTimeout = 15 * time.Second

// Inbox is the part of a bucket that an edge writes with.
type Inbox interface {
	Put(ctx context.Context, key string, body []byte, meta bucket.Meta) error
}

var errNoInbox = errors.New("this edge has no inbox: start it with --inbox")

func (e *Edge) inboxState() string {
	if e.options.Inbox == nil {
		return release.NoInbox
	}
	return release.HasInbox
}

func (e *Edge) takeEnquiry(w http.ResponseWriter, r *http.Request, live *table) {
	rules := live.manifest.Enquiries
	var enquiry inbox.Enquiry
	// Another site's text is not shown back, so that it cannot put words on this one.
	status := http.StatusForbidden
	if fromOwnOrigin(r, live.manifest.BaseURL) {
		enquiry, status = readEnquiry(r, rules)
	}
	form, known := rules.Forms[enquiry.Language]
	if !known {
		enquiry.Language, form = rules.DefaultLanguage, rules.Forms[rules.DefaultLanguage]
	}
	if status == http.StatusOK {
		status = e.storeEnquiry(w, r, rules, enquiry)
	}
	if status != http.StatusOK {
		refusal := release.Response{HeaderSet: rules.HeaderSet, Body: refusalPage(form, status, enquiry)}
		e.send(w, r, live, status, refusal)
		return
	}
	w.Header().Set("Location", form.Thanks)
	e.send(w, r, live, http.StatusSeeOther, release.Response{HeaderSet: rules.ThanksSet})
}

// fromOwnOrigin needs one of two headers, as every browser sends with a form.
func fromOwnOrigin(r *http.Request, baseURL string) bool {
	switch r.Header.Get("Sec-Fetch-Site") {
	case "same-origin":
		return true
	case "", "none":
		origin := r.Header.Get("Origin")
		parsed, err := url.Parse(origin)
		return origin != "" && (origin == baseURL || err == nil && parsed.Host == r.Host)
	}
	return false
}

// storeEnquiry returns 200 once the inbox has it, or else the status of the refusal.
func (e *Edge) storeEnquiry(
	w http.ResponseWriter, r *http.Request, rules *release.Enquiries, enquiry inbox.Enquiry,
) int {
	now := e.options.Now()
	giveBack, wait := e.enquiries.admit(e.options.Proxies.Client(r), enquiry.Trap != "", rules, now)
	if giveBack == nil {
		w.Header().Set("Retry-After", strconv.Itoa(wait))
		return http.StatusTooManyRequests
	}
	enquiry.ReceivedAt = now.UTC()
	// The second click of two makes the browser give the first up, which may be the only one to arrive.
	if err := e.sealAndPut(context.WithoutCancel(r.Context()), enquiry, rules.Key); err != nil {
		e.options.Log.Error("cannot store an enquiry", "error", err)
		giveBack()
		return http.StatusServiceUnavailable
	}
	return http.StatusOK
}

func (e *Edge) sealAndPut(ctx context.Context, enquiry inbox.Enquiry, key []byte) error {
	if e.options.Inbox == nil {
		return errNoInbox
	}
	sealed, err := enquiry.Seal(key)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, inboxTimeout)
	defer cancel()
	return e.options.Inbox.Put(ctx, inbox.NewName(inbox.EnquiryPrefix), sealed, bucket.Meta{})
}
