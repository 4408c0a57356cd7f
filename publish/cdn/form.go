package cdn

import (
	"context"
	"net/http"
	"net/url"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/publish/release"
)

// PostForm sends the contact form as a visitor would, and returns the status of the answer. With no
// fields it stores nothing, and only tries the way. Its error says why no edge with an inbox is there.
func PostForm(ctx context.Context, baseURL string, fields url.Values) (int, error) {
	header := http.Header{"Origin": {baseURL}, "Content-Type": {"application/x-www-form-urlencoded"}}
	got, err := send(ctx, http.MethodPost, baseURL+release.EnquiryPath, header, []byte(fields.Encode()))
	if err != nil {
		return 0, unreachable(baseURL, err)
	}
	switch inbox := got.header.Get(release.InboxHeader); {
	case inbox == release.HasInbox:
		return got.status, nil
	case inbox == release.NoInbox:
		return got.status, model.Say("The edge at %s has no inbox, so it takes no enquiries and counts no readers. Start it with --inbox, or give the Worker its INBOX binding.", baseURL)
	case got.header.Get(release.IDHeader) != "":
		return got.status, model.Say("The edge or Worker at %s is from an earlier Imprint, so it takes no enquiries and counts no readers. Upgrade the edge and start it with --inbox, or run `imprint worker` again and deploy it.", baseURL)
	}
	return got.status, model.Say("No edge answers the form at %s (status %d). Plain hosting takes no enquiries and counts no readers, and a CDN must pass a POST to /enquiry on.", baseURL, got.status)
}
