package auth

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

func TestHashingWaitsForAPlaceEvenForAnUnknownAccount(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		a := New(nil, "")
		for range parallelHashes {
			a.hashing <- struct{}{}
		}
		ctx, cancel := context.WithTimeout(t.Context(), time.Hour)
		defer cancel()
		_, newErr := a.hashPassword(ctx, "three unrelated words", "anna@example.com")
		_, unknownErr := a.matches(ctx, "", "three unrelated words")
		if !errors.Is(newErr, context.DeadlineExceeded) || !errors.Is(unknownErr, context.DeadlineExceeded) {
			t.Errorf("with every place taken: %v and %v", newErr, unknownErr)
		}
		<-a.hashing
		if right, err := a.matches(t.Context(), "", ""); right || err != nil || len(a.hashing) != parallelHashes-1 {
			t.Errorf("with one free: %t, %v, and %d taken afterwards", right, err, len(a.hashing))
		}
	})
}

func TestParallelGuessesStopAtTheLimitAndAFloodFreesNoAccount(t *testing.T) {
	throttle, account := newThrottle(func() time.Time { return time.Time{} }), []limit{{"account", accountAttempts}}
	var admitted atomic.Int64
	var guessing sync.WaitGroup
	for range 5 * accountAttempts {
		guessing.Go(func() {
			if throttle.take(account) == nil {
				admitted.Add(1)
			}
		})
	}
	guessing.Wait()
	for i := range maxThrottleKeys + 1 {
		if err := throttle.take([]limit{{fmt.Sprint(i), accountAttempts}}); err != nil {
			t.Fatal(err)
		}
	}
	if admitted.Load() != accountAttempts || len(throttle.windows) > maxThrottleKeys || throttle.take(account) == nil {
		t.Errorf("%d admitted, %d keys kept, and then %v", admitted.Load(), len(throttle.windows), throttle.take(account))
	}
}
