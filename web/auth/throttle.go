package auth

import (
	"context"
	"crypto/sha256"
	"fmt"
	"maps"
	"math"
	"sync"
	"time"

	"github.com/imprint-cms/imprint/db/model"
)

// Failed attempts allowed in one window.
const (
	accountAttempts = 10
	addressAttempts = 30
	throttleWindow  = 15 * time.Minute
	maxThrottleKeys = 50_000
)

// addressChallenges keeps one address from pushing everyone else's passkey challenges out of memory.
const addressChallenges = 100

// Throttled is the refusal to look at another attempt for a while.
type Throttled struct{ Wait time.Duration }

func (t Throttled) Error() string { return t.Unwrap().Error() }

// Unwrap lets the refusal be shown like any other Message.
func (t Throttled) Unwrap() error {
	return model.Say("Too many attempts. Try again in %d minutes.", int(math.Ceil(t.Wait.Minutes())))
}

type limit struct {
	key      string
	attempts int
}

// accountLimit starts afresh with each password, so that a reset ends a lock-out, be it made by another process.
func accountLimit(purpose string, user model.User) limit {
	return limit{fmt.Sprint(purpose, " ", user.ID, " ", user.PasswordHash), accountAttempts}
}

// throttle counts attempts by key. A window always ends, and refused attempts do not extend it.
type throttle struct {
	now func() time.Time

	mu sync.Mutex
	// Keys are hashed because they hold whatever was typed.
	windows map[[sha256.Size]byte]window
}

type window struct {
	ends time.Time
	used int
}

func newThrottle(now func() time.Time) *throttle {
	return &throttle{now: now, windows: map[[sha256.Size]byte]window{}}
}

// take counts an attempt before it is judged, so that parallel ones cannot slip past the limit.
func (t *throttle) take(limits []limit) error {
	t.mu.Lock()
	defer t.mu.Unlock()
	now := t.now()
	for _, l := range limits {
		if w := t.windows[sha256.Sum256([]byte(l.key))]; now.Before(w.ends) && w.used >= l.attempts {
			return Throttled{w.ends.Sub(now)}
		}
	}
	// When full, forget the least used first: a flood of new names must not free the one under attack.
	for used := 0; len(t.windows) >= maxThrottleKeys; used++ {
		maps.DeleteFunc(t.windows, func(_ [sha256.Size]byte, w window) bool {
			return !now.Before(w.ends) || w.used <= used
		})
	}
	t.add(limits, 1)
	return nil
}

func (t *throttle) refund(limits []limit) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.add(limits, -1)
}

func (t *throttle) add(limits []limit, attempts int) {
	for _, l := range limits {
		key := sha256.Sum256([]byte(l.key))
		w := t.windows[key]
		if now := t.now(); !now.Before(w.ends) {
			w = window{ends: now.Add(throttleWindow)}
		}
		w.used += attempts
		if w.used > 0 {
			t.windows[key] = w
		} else {
			delete(t.windows, key)
		}
	}
}

// attempt judges a secret under the limits. Only failures count, and each is logged.
func (a *Accounts) attempt(
	ctx context.Context, actor model.Actor, wrong model.Message, limits []limit, judge func() (bool, error),
) error {
	if err := a.throttle.take(limits); err != nil {
		return err
	}
	right, err := judge()
	if err != nil {
		return err
	}
	if right {
		a.throttle.refund(limits)
		return nil
	}
	if err := a.store.Audit(context.WithoutCancel(ctx), actor, model.SignInFailed, actor.Name, ""); err != nil {
		return err
	}
	return wrong
}
