package bucket

import (
	"errors"
	"fmt"
	"io/fs"
	"strings"
)

// Cause is a kind of failure that has its own fix.
type Cause string

// The causes. Their values are stable, so that a screen can key its wording by them.
const (
	BadKeys     Cause = "bad_keys"
	Denied      Cause = "denied"
	NoBucket    Cause = "no_bucket"
	WrongRegion Cause = "wrong_region"
	Unreachable Cause = "unreachable"
	ClockSkew   Cause = "clock_skew"
	DiskFull    Cause = "disk_full"
	ReadOnly    Cause = "read_only"
	// Busy means that the store was still throttling or failing after every retry.
	Busy  Cause = "busy"
	Other Cause = "other"
)

// Error is a failure of the storage. It never holds a secret.
type Error struct {
	Cause Cause
	// Err is what the store or the system said.
	Err error
	// Fix is the likely remedy, in English.
	Fix string
}

func (e *Error) Error() string { return e.Err.Error() + "; " + e.Fix }

func (e *Error) Unwrap() error { return e.Err }

// CauseOf returns the cause of the Error inside err, or Other.
func CauseOf(err error) Cause {
	if failure, ok := errors.AsType[*Error](err); ok {
		return failure.Cause
	}
	return Other
}

// checkKey refuses the same keys in every kind of bucket, so that none can leave a directory.
func checkKey(key string) error {
	if key == "." || !fs.ValidPath(key) || strings.ContainsAny(key, "\\\x00") {
		return &Error{Other, fmt.Errorf("%q is not a key", key), "use a clean, relative, slash-separated path"}
	}
	return nil
}

// describe puts the action and the key in front of an error, which may be nil.
func describe(action, key string, where fmt.Stringer, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s %q in %s: %w", action, key, where, err)
}
