package mirror

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/imprint-cms/imprint/publish/bucket"
	"github.com/imprint-cms/imprint/publish/release"
)

// StateKey is where a plain copy remembers which files are Imprint's. It names only public paths.
const StateKey = ".imprint-mirror.json"

const (
	stateFormat = 1
	// uncertain marks a file that is ours and may hold anything, or not exist.
	uncertain = ""
)

type state struct {
	Format int `json:"format"`
	// Files holds each key's fingerprint.
	Files map[string]string `json:"files"`
}

func stateOf(l *layout) state {
	s := state{Format: stateFormat, Files: make(map[string]string, len(l.files))}
	for key, f := range l.files {
		s.Files[key] = f.fingerprint()
	}
	return s
}

func readState(ctx context.Context, target bucket.Bucket) (state, error) {
	object, err := target.Get(ctx, StateKey)
	if errors.Is(err, bucket.ErrNotFound) {
		return stateOf(&layout{}), nil
	} else if err != nil {
		return state{}, err
	}
	var s state
	err = json.Unmarshal(object.Body, &s)
	if s.Format > stateFormat {
		return state{}, fmt.Errorf("the plain copy's %s was %w", StateKey, release.ErrNewerFormat)
	}
	if err != nil || s.Format != stateFormat || s.Files == nil {
		return state{}, fmt.Errorf("the plain copy's %s is damaged, so Imprint cannot tell which files are its own: "+
			"delete it and the site's files, then write it again", StateKey)
	}
	return s, nil
}

func (s state) write(ctx context.Context, target bucket.Bucket) error {
	data, _ := json.Marshal(s) // Strings and numbers always encode.
	return target.Put(ctx, StateKey, data, bucket.Meta{ContentType: "application/json", CacheControl: "no-store"})
}
