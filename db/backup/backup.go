// Package backup takes the server's daily backups, and keeps their number bounded.
package backup

import (
	"context"
	"log/slog"
	"os"
	"slices"
	"sync"
	"time"

	"github.com/imprint-cms/imprint/db"
	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/publish/bucket"
)

const (
	interval      = 24 * time.Hour
	checkInterval = 10 * time.Minute
	longestPause  = time.Hour
)

// Keeper looks after the backups in a store's backup folder.
type Keeper struct {
	Store *db.Store
	// Keep is how many to keep of each sort: daily, taken by hand, and taken before a migration.
	Keep int
	// Offsite also gets the first two sorts. It may be nil; OffsiteName says where it is.
	Offsite     bucket.Bucket
	OffsiteName string
	Log         *slog.Logger

	taking sync.Mutex
	mu     sync.Mutex
	state  State
}

// State is how the two halves of a backup stand.
type State struct {
	Taking, Copying bool
	Local, Offsite  model.Retry
}

// State is safe to call while a backup runs.
func (k *Keeper) State() State {
	k.mu.Lock()
	defer k.mu.Unlock()
	return k.state
}

func (k *Keeper) update(change func(*State)) {
	k.mu.Lock()
	defer k.mu.Unlock()
	change(&k.state)
}

// Fault says why the last backup or its off-site copy failed, if one did.
func (k *Keeper) Fault() model.Message {
	state := k.State()
	if state.Local.Failing() {
		return state.Local.Fault
	}
	return state.Offsite.Fault
}

// Run calls Tick until ctx ends. After a failure it pauses for a little longer each time.
func (k *Keeper) Run(ctx context.Context) {
	var ticked time.Time
	for {
		state, now := k.State(), time.Now()
		due := now.Sub(ticked) > checkInterval
		if state.Local.Failing() {
			due = !state.Local.Waiting(now)
		} else if state.Offsite.Failing() {
			due = !state.Offsite.Waiting(now)
		}
		if due {
			if err := k.Tick(ctx); err != nil && ctx.Err() == nil {
				k.Log.Error("the backup is not complete", "error", err)
			}
			ticked = now
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(5 * time.Second):
		}
	}
}

// Tick takes a backup if the last daily one is a day old, and finishes an off-site copy that failed.
func (k *Keeper) Tick(ctx context.Context) error {
	return k.backUp(ctx, model.Clock(), dailyPrefix, interval)
}

// Take takes a backup now. It costs none of the daily ones.
func (k *Keeper) Take(ctx context.Context, actor model.Actor) error {
	return k.backUp(ctx, actor, manualPrefix, time.Second)
}

func (k *Keeper) backUp(ctx context.Context, actor model.Actor, prefix string, maxAge time.Duration) error {
	k.taking.Lock()
	defer k.taking.Unlock()
	name, err := k.takeUnlessRecent(ctx, actor, prefix, maxAge)
	k.update(func(s *State) {
		s.Taking = false
		s.Local = s.Local.AfterAttempt(err, model.MessageOf, time.Now(), longestPause)
	})
	if err != nil || k.Offsite == nil {
		return err
	}
	err = model.Caused(k.copyOffsite(ctx, name),
		model.Say("The backup is safe on this server, but could not be copied to %s. Check that place, and the keys for it.", k.OffsiteName))
	k.update(func(s *State) {
		s.Copying = false
		s.Offsite = s.Offsite.AfterAttempt(err, model.MessageOf, time.Now(), longestPause)
	})
	return err
}

func (k *Keeper) takeUnlessRecent(
	ctx context.Context, actor model.Actor, prefix string, maxAge time.Duration,
) (name string, err error) {
	k.Store.SweepBackupDir()
	files, err := k.Files()
	if err != nil {
		return "", err
	}
	now := k.Store.Now().UTC()
	// The newest by name may be from a time when the clock was wrong.
	isRecent := func(f File) bool { return f.is(prefix) && now.Sub(f.TakenAt).Abs() < maxAge }
	if i := slices.IndexFunc(files, isRecent); i >= 0 {
		return files[i].Name, nil
	}
	k.update(func(s *State) { s.Taking = true })
	name = prefix + now.Format(db.BackupTimeLayout) + ".db" + db.CompressedSuffix
	if err := k.Store.Backup(ctx, k.path(name)); err != nil {
		return "", err
	}
	var names []string
	for _, file := range files {
		names = append(names, file.Name)
	}
	for _, old := range k.surplus(names, name) {
		if err := os.Remove(k.path(old)); err != nil {
			return "", model.Caused(err, model.Say("The old backup %s could not be removed. Check the folder's permissions.", old))
		}
	}
	return name, k.Store.Audit(ctx, actor, model.BackedUp, name, "")
}
