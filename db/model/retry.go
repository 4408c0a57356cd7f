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
	r.Fault = fault
	r.Next = now.Add(min(max(now.Sub(r.Since), firstRetry), longest))
	return r
}

// AfterAttempt is After for an attempt that may have worked. explain words a failure for staff.
func (r Retry) AfterAttempt(err error, explain func(error) Message, now time.Time, longest time.Duration) Retry {
	if err == nil {
		return Retry{}
	}
	return r.After(explain(err), now, longest)
}
