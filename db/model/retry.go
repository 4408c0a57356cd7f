package model

import "time"

const firstRetry = 5 * time.Second

// Retry is unattended work that is failing, and will be tried again. The zero value is work that is not.
type Retry struct {
	Fault       Message
	Since, Next time.Time
}

// Failing reports whether the last attempt failed.
func (r Retry) Failing() bool { return !r.Fault.IsZero() }

// Waiting reports whether it is too soon for another attempt.
func (r Retry) Waiting(now time.Time) bool { return now.Before(r.Next) }

// After is the state after one more failure. The pause doubles each time, up to longest.
func (r Retry) After(fault Message, now time.Time, longest time.Duration) Retry {
	if !r.Failing() {
		r.Since = now
	}
	r.Fault, r.Next = fault, now.Add(min(max(now.Sub(r.Since), firstRetry), longest))
	return r
}
