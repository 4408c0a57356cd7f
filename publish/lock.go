package publish

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"github.com/imprint-cms/imprint/db/model"
)

const (
	lockName  = "publish.lock"
	lockWait  = 2 * time.Minute
	lockRetry = 20 * time.Millisecond
)

func (p *Publisher) lockPath() string { return filepath.Join(p.store.Dir(), lockName) }

// lock lets one publish, rollback, repair or prune run at a time, across processes.
// The system frees it at once if its holder is killed.
func (p *Publisher) lock(ctx context.Context) (unlock func(), err error) {
	waiting, cancel := context.WithTimeout(ctx, p.lockWait)
	defer cancel()
	file := flock.New(p.lockPath(), flock.SetPermissions(0o600))
	if _, err := file.TryLockContext(waiting, lockRetry); errors.Is(err, context.DeadlineExceeded) {
		return nil, passing{model.Say("Another publish, rollback, check or prune is still running. Try again when it has finished.")}
	} else if err != nil {
		return nil, fmt.Errorf("lock %s: %w", p.lockPath(), err)
	}
	return func() { _ = file.Close() }, nil
}

// locked reports whether anyone has the lock just now.
func (p *Publisher) locked() bool {
	file := flock.New(p.lockPath(), flock.SetPermissions(0o600))
	defer func() { _ = file.Close() }()
	free, _ := file.TryLock() // Whoever needs the lock hears of a fault.
	return !free
}

// Moved is when any process last moved the pointer from this data folder. It is cheap enough
// to ask on every request, which lets the edge inside the server follow at once.
func (p *Publisher) Moved() time.Time {
	info, err := os.Stat(p.lockPath())
	if err != nil {
		return time.Time{}
	}
	return info.ModTime()
}

func (p *Publisher) announceMove() {
	_ = os.Chtimes(p.lockPath(), time.Time{}, time.Now()) // Polling catches up if this fails.
	select {
	case p.wake <- struct{}{}:
	default:
	}
}
