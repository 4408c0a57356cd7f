package bucket

import (
	"bytes"
	"context"
	"crypto/rand"
	"errors"
	"slices"
	"time"
)

// Step is one thing that Probe tries.
type Step string

// The steps, in the order that they run.
const (
	StepWrite       Step = "write"
	StepRead        Step = "read"
	StepList        Step = "list"
	StepConditional Step = "conditional"
	StepDelete      Step = "delete"
)

// ProbeStep is a step that was tried. Err is nil if it worked.
type ProbeStep struct {
	Name Step
	Err  error
}

// ProbeResult is what Probe found.
type ProbeResult struct {
	// Steps leaves out those that a failed write or read made pointless.
	Steps []ProbeStep
	// Conditional is set when the store itself refuses a stale write. Publishing works without.
	Conditional bool
}

// Err is the first failure, or nil.
func (r ProbeResult) Err() error {
	for _, step := range r.Steps {
		if step.Err != nil {
			return step.Err
		}
	}
	return nil
}

// Probe tries everything that Imprint needs of a bucket on a scratch key, and removes the key.
func Probe(ctx context.Context, b Bucket) ProbeResult {
	key := "imprint-probe-" + rand.Text()
	body := []byte("Imprint wrote this to test its connection. It can be deleted.\n")
	var result ProbeResult
	record := func(name Step, err error) { result.Steps = append(result.Steps, ProbeStep{name, err}) }

	record(StepWrite, b.Put(ctx, key, body, Meta{ContentType: "text/plain", CacheControl: "no-store"}))
	if result.Err() != nil {
		return result
	}
	object, err := b.Get(ctx, key)
	if errors.Is(err, ErrNotFound) || err == nil && !bytes.Equal(object.Body, body) {
		err = inconsistent("did not return what was just written")
	}
	record(StepRead, err)
	if err == nil {
		record(StepList, probeList(ctx, b, key))
		result.Conditional, err = probeConditions(ctx, b, key, object)
		record(StepConditional, err)
	}

	// The key goes even if whoever asked has left.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 15*time.Second)
	defer cancel()
	record(StepDelete, probeDelete(ctx, b, key))
	return result
}

func probeList(ctx context.Context, b Bucket, key string) error {
	keys, err := b.List(ctx, key)
	if err == nil && !slices.Contains(keys, key) {
		return inconsistent("did not list what was just written")
	}
	return err
}

func probeConditions(ctx context.Context, b Bucket, key string, current Object) (bool, error) {
	// S3's Swap hides the difference that is being looked for.
	if store, ok := b.(*s3Bucket); ok {
		return store.honoursConditions(ctx, key, current)
	}
	err := b.Swap(ctx, key, current.Body, Meta{}, "stale")
	if errors.Is(err, ErrConflict) {
		return true, nil
	}
	return false, err
}

// probeDelete reads afterwards, as a first publish reads a pointer that is not there yet.
func probeDelete(ctx context.Context, b Bucket, key string) error {
	if err := b.Delete(ctx, key); err != nil {
		return err
	}
	_, err := b.Get(ctx, key)
	if errors.Is(err, ErrNotFound) {
		return nil
	} else if err == nil {
		return inconsistent("still returns what was just deleted")
	}
	return err
}

func inconsistent(what string) error {
	return &Error{Other, errors.New("the store " + what), "use the store's own endpoint, with no cache in front of it"}
}
