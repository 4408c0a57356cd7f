package collect

import (
	"context"
	"crypto/rand"
	"errors"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/imprint-cms/imprint/db"
	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/publish"
	"github.com/imprint-cms/imprint/publish/cdn"
)

// CheckReach asks the public address whether an edge with an inbox answers there, if the live site
// needs one. It stores no enquiry. State has the outcome.
func (c *Collector) CheckReach(ctx context.Context) error {
	state, stateErr := c.Store.State(ctx)
	live, liveErr := c.Store.LiveRelease(ctx)
	if err := errors.Join(stateErr, liveErr); err != nil {
		return err
	}
	var fault error
	settings := state.Live.Item(model.KindSettings.ID())
	if model.ReadForm(settings).Inbox || model.CountsReaders(settings) {
		fault = c.reach(ctx, live.BaseURL)
	}
	if !errors.Is(ctx.Err(), context.Canceled) { // Giving up says nothing about the site.
		c.update(func(s *State) { s.Reach = s.Reach.AfterAttempt(fault, publish.Explain, time.Now(), reachInterval) })
	}
	return nil
}

func (c *Collector) reach(ctx context.Context, baseURL string) error {
	before := c.ownChecks.Load()
	if _, err := cdn.PostForm(ctx, baseURL, nil); err != nil {
		return err
	}
	hosting, err := c.Publisher.Hosting(ctx)
	// Such an edge thanks every visitor, and nothing else would show that nobody collects from it.
	if err == nil && c.Unnamed && hosting.Bucket.IsS3() && c.ownChecks.Load() == before {
		return model.Say("The edge at %s is not this server's own, and this server has not been told its inbox. Start it with that --inbox.", baseURL)
	}
	return err
}

// Watch is for the server's own edge. It lets CheckReach tell whether that is the one that the public uses.
func (c *Collector) Watch(edge http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodPost && r.ContentLength == 0 {
			c.ownChecks.Add(1)
		}
		edge.ServeHTTP(w, r)
	})
}

// SendTest sends an enquiry through the public address, and returns its number once it has arrived.
// Nothing else shows that the edge and this server use the same inbox.
func (c *Collector) SendTest(ctx context.Context, from model.User) (int64, error) {
	live, err := c.Store.LiveRelease(ctx)
	if err != nil {
		return 0, err
	}
	if live.Row == 0 {
		return 0, model.Say("Nothing has been published yet. Publish first.")
	}
	code := rand.Text()[:10]
	fields := url.Values{
		"language": {string(from.Language)}, "name": {"Imprint"}, "email": {from.Email},
		"message": {"Test " + code},
	}
	switch status, err := cdn.PostForm(ctx, live.BaseURL, fields); {
	case err != nil:
		return 0, err
	case status == http.StatusMethodNotAllowed:
		return 0, model.Say("The live site does not take enquiries. Switch them on in Settings, and publish.")
	case status == http.StatusTooManyRequests:
		return 0, model.Say("The form has reached its limit. Try again later.")
	case status != http.StatusSeeOther:
		return 0, model.Say("The edge could not store the enquiry (status %d). Its log has the cause: check its inbox, and that its keys may write there.", status)
	}
	if err := c.Collect(ctx); err != nil {
		return 0, err
	}
	isTest := func(e model.Enquiry) bool { return strings.Contains(e.Message, code) }
	arrived, err := c.Store.Enquiries(ctx, db.EnquiryFilter{State: model.EnquiryNew, Keep: isTest, Limit: 1})
	if err != nil {
		return 0, err
	}
	if len(arrived) == 0 {
		return 0, model.Say("The edge stored the enquiry, but it is not in %s. Start Imprint with the --inbox that the edge or the Worker writes to.", c.Place.String())
	}
	return arrived[0].ID, nil
}
