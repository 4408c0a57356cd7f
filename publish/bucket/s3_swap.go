package bucket

import (
	"bytes"
	"context"
	"errors"
	"net/http"
	"strings"
)

// condition is a way to ask for a conditional PUT. Stores differ, so they are tried in this order.
type condition int

const (
	quotedETag condition = iota
	bareETag
	unconditional
)

func (c condition) apply(header http.Header, version string) {
	switch {
	case c == unconditional:
	case version == "":
		header.Set("If-None-Match", "*")
	case c == quotedETag:
		header.Set("If-Match", `"`+version+`"`)
	default:
		header.Set("If-Match", version)
	}
}

// Swap reads before each write, which stands in for the condition on a store that ignores it. After a write that
// failed, that read tells a lost race from a lost answer, and from a store that only refuses this way of asking.
func (b *s3Bucket) Swap(ctx context.Context, key string, body []byte, meta Meta, version string) error {
	b.swapping.Lock()
	defer b.swapping.Unlock()
	form, sent := quotedETag, false
	return b.with(ctx, "write", key, func(ctx context.Context) error {
		for {
			current, err := b.get(ctx, key)
			switch {
			case err != nil && !errors.Is(err, ErrNotFound):
				return err
			case err == nil && sent && bytes.Equal(current.Body, body):
				return nil
			case current.Version != version:
				return ErrConflict
			}
			sent = true
			err = b.put(ctx, key, body, meta, form, version)
			if err == nil || form == unconditional || !answerOf(err).refusesCondition() {
				return err
			}
			form++
		}
	})
}

// honoursConditions writes to an existing key with a wrong version, then with the right one.
func (b *s3Bucket) honoursConditions(ctx context.Context, key string, current Object) (bool, error) {
	wrong := strings.Repeat("0", 32)
	status := func(form condition, version string) (status int, err error) {
		err = b.with(ctx, "write", key, func(ctx context.Context) error {
			err := b.put(ctx, key, current.Body, Meta{}, form, version)
			if said := answerOf(err); said.refusesCondition() {
				status = said.status
				return nil
			}
			status = http.StatusOK
			return err
		})
		return status, err
	}
	for _, form := range []condition{quotedETag, bareETag} {
		withWrong, err := status(form, wrong)
		if err != nil || withWrong == http.StatusOK {
			return false, err
		}
		if withWrong != http.StatusPreconditionFailed {
			continue
		}
		if withRight, err := status(form, current.Version); err != nil || withRight == http.StatusOK {
			return err == nil, err
		}
	}
	return false, nil
}
