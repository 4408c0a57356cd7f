package publish

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/imprint-cms/imprint/db"
	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/publish/bucket"
	"github.com/imprint-cms/imprint/publish/release"
)

// Stranger is the refusal to replace a pointer that this database did not write.
type Stranger struct {
	model.Message
	damaged bool
}

// Unwrap lets the refusal be shown like any other Message.
func (s *Stranger) Unwrap() error { return s.Message }

func (p *Publisher) readPointer(ctx context.Context, h *Hosting) (*turn, error) {
	object, err := h.bucket.Get(ctx, release.PointerKey)
	t := &turn{Hosting: h, now: p.store.Now().UTC().Truncate(time.Second)}
	absent := errors.Is(err, bucket.ErrNotFound)
	if err != nil && !absent {
		return nil, fmt.Errorf("read the pointer in %s: %w", h.Bucket, err)
	}
	writes, err := p.store.PointerWrites(ctx, h.name)
	if err != nil {
		return nil, err
	}
	t.site, err = p.store.Option(ctx, db.SiteID)
	if err != nil {
		return nil, err
	}
	for _, write := range writes {
		t.sequence = max(t.sequence, write.Sequence)
	}
	if absent { // There is nobody's site to overwrite.
		return t, nil
	}
	t.version, t.storeDate = object.Version, object.Date
	t.pointer, err = release.ParsePointer(object.Body)
	if errors.Is(err, release.ErrNewerFormat) {
		return nil, err
	} else if err != nil {
		t.stranger = &Stranger{model.Say("The pointer in %s is damaged, so nothing was changed. Run `imprint check --repair`.", h.Bucket.String()), true}
		return t, nil
	}
	t.sequence = max(t.sequence, t.pointer.Sequence)
	t.recognise(writes)
	return t, nil
}

func (t *turn) recognise(writes []db.PointerWrite) {
	if t.pointer.Site != t.site {
		t.stranger = &Stranger{Message: model.Say("%s holds another site, so nothing was changed. Check --bucket. To replace that site with this one, an admin can publish with --take-over.", t.Bucket.String())}
		return
	}
	for _, write := range writes {
		if write.Sequence == t.pointer.Sequence && write.Hash == string(t.pointer.Release) {
			if !write.Landed {
				t.pending = write.ID
			}
			return
		}
	}
	t.stranger = &Stranger{Message: model.Say("The release that is live in %s was not published from this database, so nothing was changed. This happens after a restore, or when two copies share a bucket. To make this database the source, an admin can publish with --take-over.", t.Bucket.String())}
}
