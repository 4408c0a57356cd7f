package collect

import (
	"context"
	"errors"
	"strings"

	"github.com/imprint-cms/imprint/db"
	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/publish/bucket"
	"github.com/imprint-cms/imprint/publish/inbox"
)

// An edge writes nothing near these sizes.
const (
	maxEnquiryBytes = 1 << 20
	maxCountsBytes  = 64 << 20
)

// nameOf is the name that an edge gave an object, wherever it is now.
func nameOf(object bucket.Info) (name string, isAside bool) {
	return strings.CutPrefix(object.Key, inbox.AsidePrefix)
}

// sizeLimit is zero for an object that is no edge's, which is left alone.
func sizeLimit(name string) int64 {
	switch {
	case strings.HasPrefix(name, inbox.EnquiryPrefix):
		return maxEnquiryBytes
	case strings.HasPrefix(name, inbox.CountsPrefix):
		return maxCountsBytes
	}
	return 0
}

// errUnreadable has no detail, because a parser's could quote an enquiry.
var errUnreadable = errors.New("the object is damaged, or was sealed for another database")

func (c *Collector) read(
	ctx context.Context, object bucket.Info, key inbox.Key, promisedDays *int,
) (db.Arrival, error) {
	name, _ := nameOf(object)
	arrival := db.Arrival{Name: name}
	if object.Size > sizeLimit(name) {
		return arrival, errUnreadable
	}
	stored, err := c.Inbox.Get(ctx, object.Key)
	if err != nil {
		return arrival, err
	}
	if strings.HasPrefix(name, inbox.CountsPrefix) {
		arrival.Counts, err = inbox.ParseCounts(stored.Body)
		if err != nil {
			return arrival, errUnreadable
		}
		return arrival, nil
	}
	sent, err := key.Open(stored.Body)
	if err != nil || sent.ReceivedAt.IsZero() {
		return arrival, errUnreadable
	}
	arrival.Enquiry = enquiryOf(sent, promisedDays)
	return arrival, nil
}

func enquiryOf(sent inbox.Enquiry, promisedDays *int) *model.Enquiry {
	text := model.EnquiryText{
		Language: model.Lang(sent.Language), Name: sent.Name, Email: sent.Email, Service: sent.Service,
		Message: sent.Message, Trap: sent.Trap,
	}
	for _, answer := range sent.Answers {
		text.Answers = append(text.Answers, model.Answer(answer))
	}
	enquiry := &model.Enquiry{
		ReceivedAt: sent.ReceivedAt, EnquiryText: text.Tidy(), State: model.EnquiryNew,
		PromisedDays: promisedDays,
	}
	if !enquiry.Suspicion().IsZero() {
		enquiry.State = model.EnquirySpam
	}
	return enquiry
}

func (c *Collector) setAside(ctx context.Context, object bucket.Info) error {
	name, isAside := nameOf(object)
	if !isAside {
		if err := c.move(ctx, object.Key, inbox.AsidePrefix+name); err != nil {
			return err
		}
		c.Log.Warn("set an object of the inbox aside", "name", name, "cause", errUnreadable)
	}
	if c.triedAgain == nil {
		c.triedAgain = map[string]bool{}
	}
	c.triedAgain[name] = true
	c.update(func(s *State) { s.SetAside++ })
	return nil
}

func (c *Collector) move(ctx context.Context, from, to string) error {
	store := bucket.Streaming(c.Inbox)
	stream, err := store.Read(ctx, from, 0)
	if err != nil {
		return err
	}
	err = store.Upload(ctx, to, stream, bucket.Meta{})
	_ = stream.Close() // It has been read, or the upload has said why not.
	if err != nil {
		return err
	}
	return c.Inbox.Delete(ctx, from)
}
