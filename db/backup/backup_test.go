package backup_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/imprint-cms/imprint/db"
	"github.com/imprint-cms/imprint/db/backup"
	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/publish/bucket"
)

const day = 24 * time.Hour

type server struct {
	*testing.T
	keeper  *backup.Keeper
	now     time.Time
	offsite string
}

func newServer(t *testing.T, keep int) *server {
	t.Parallel()
	s := &server{T: t, now: time.Date(2027, 1, 1, 12, 0, 0, 0, time.UTC), offsite: filepath.Join(t.TempDir(), "offsite")}
	store, err := db.Open(t.Context(), t.TempDir(), db.Options{Create: true, Now: func() time.Time { return s.now }})
	s.ok(err)
	t.Cleanup(func() { s.ok(store.Close()) })
	offsite, err := bucket.Open(t.Context(), bucket.Location{Dir: s.offsite}, nil)
	s.ok(err)
	s.keeper = &backup.Keeper{Store: store, Keep: keep, Offsite: offsite, OffsiteName: "the vault"}
	return s
}

func (s *server) ok(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

func (s *server) tickAfter(pauses ...time.Duration) {
	s.Helper()
	for _, pause := range pauses {
		s.now = s.now.Add(pause)
		s.ok(s.keeper.Tick(s.Context()))
	}
}

// wantInBothPlaces checks the data folder's backups and the off-site ones.
func (s *server) wantInBothPlaces(want ...string) {
	s.Helper()
	for _, dir := range []string{s.keeper.Store.BackupDir(), s.offsite} {
		entries, err := os.ReadDir(dir)
		s.ok(err)
		if !slices.EqualFunc(entries, want, func(entry os.DirEntry, name string) bool { return entry.Name() == name }) {
			s.Fatalf("%s: want %v, got %v", dir, want, entries)
		}
	}
}

func TestDailyBackupsAreBoundedAndCopiedOffsite(t *testing.T) {
	s := newServer(t, 2)
	s.tickAfter(0, day-time.Second)
	s.wantInBothPlaces("imprint-20270101-120000.db.gz")
	for _, dir := range []string{s.keeper.Store.BackupDir(), s.offsite} {
		s.ok(os.WriteFile(filepath.Join(dir, "imprint-mine.db"), nil, 0o600))
	}
	s.tickAfter(time.Second, day, day)
	s.wantInBothPlaces("imprint-20270103-120000.db.gz", "imprint-20270104-120000.db.gz", "imprint-mine.db")

	_, err := db.Restore(t.Context(), t.TempDir(), filepath.Join(s.offsite, "imprint-20270104-120000.db.gz"), s.now)
	s.ok(err)
}

func TestFailedBackupIsAFaultUntilARetryWorks(t *testing.T) {
	s := newServer(t, 2)
	for _, blocked := range []struct{ dir, fault string }{{s.keeper.Store.BackupDir(), "backups"}, {s.offsite, "could not be copied to the vault"}} {
		s.ok(os.RemoveAll(blocked.dir))
		s.ok(os.WriteFile(blocked.dir, nil, 0o600))
		if err := s.keeper.Tick(t.Context()); err == nil || !strings.Contains(s.keeper.Fault().Error(), blocked.fault) {
			t.Errorf("want a fault that says %q, got %v", blocked.fault, s.keeper.Fault())
		}
		s.ok(os.Remove(blocked.dir))
		s.tickAfter(0)
		if !s.keeper.Fault().IsZero() {
			t.Errorf("the fault outlived its cause: %v", s.keeper.Fault())
		}
		s.wantInBothPlaces("imprint-20270101-120000.db.gz")
	}
}

func TestBackupFromAWrongClockCostsNoOthers(t *testing.T) {
	s := newServer(t, 4)
	s.tickAfter(0, day, 365*day, -364*day, time.Hour, time.Hour)
	s.wantInBothPlaces("imprint-20270101-120000.db.gz", "imprint-20270102-120000.db.gz", "imprint-20270103-120000.db.gz", "imprint-20280102-120000.db.gz")
}

func TestTheBackupJustTakenIsAlwaysKept(t *testing.T) {
	s := newServer(t, 0)
	s.tickAfter(365*day, -365*day)
	s.wantInBothPlaces("imprint-20270101-120000.db.gz")
}

func TestWhatAKilledBackupLeftIsSweptAway(t *testing.T) {
	s := newServer(t, 2)
	s.tickAfter(0)
	left := filepath.Join(s.keeper.Store.BackupDir(), ".partial-123")
	s.ok(os.WriteFile(left, []byte("half a database"), 0o600))
	s.ok(os.Chtimes(left, s.now, s.now))
	s.tickAfter(time.Minute)
	_, err := os.Stat(left) // Another process may still be writing it.
	s.ok(err)
	s.tickAfter(time.Hour)
	s.wantInBothPlaces("imprint-20270101-120000.db.gz")
}

func TestBackupsTakenByHandCostNoDailyOnes(t *testing.T) {
	s := newServer(t, 2)
	s.tickAfter(0, day)
	for range 3 {
		s.now = s.now.Add(time.Minute)
		s.ok(s.keeper.Take(t.Context(), model.CommandLine()))
	}
	s.wantInBothPlaces("imprint-20270101-120000.db.gz", "imprint-20270102-120000.db.gz", "imprint-manual-20270102-120200.db.gz", "imprint-manual-20270102-120300.db.gz")
}

func TestAFailedCopyIsToldFromAFailedBackupAndIsFinishedLater(t *testing.T) {
	s := newServer(t, 2)
	s.ok(os.WriteFile(s.offsite, nil, 0o600))
	err := s.keeper.Take(t.Context(), model.CommandLine())
	if state := s.keeper.State(); err == nil || state.Local.Failing() || !strings.Contains(state.Offsite.Fault.Error(), "safe on this server") {
		t.Errorf("got %v, and %+v", err, state)
	}
	s.ok(os.Remove(s.offsite))
	s.tickAfter(0)
	s.wantInBothPlaces("imprint-20270101-120000.db.gz", "imprint-manual-20270101-120000.db.gz")
}

func TestUncompressedBackupsAreCountedWithTheRest(t *testing.T) {
	s := newServer(t, 1)
	s.ok(s.keeper.Store.Backup(t.Context(), filepath.Join(s.keeper.Store.BackupDir(), "imprint-20261201-120000.db")))
	s.tickAfter(0)
	s.wantInBothPlaces("imprint-20270101-120000.db.gz")
}

func TestACompressedBackupThatIsCutOffIsRefused(t *testing.T) {
	s := newServer(t, 1)
	s.tickAfter(0)
	path := filepath.Join(s.offsite, "imprint-20270101-120000.db.gz")
	s.ok(os.Truncate(path, 2000))
	if _, err := db.Restore(t.Context(), t.TempDir(), path, s.now); err == nil || !strings.Contains(err.Error(), "cut off") {
		t.Errorf("got %v", err)
	}
}
