package db_test

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"

	"golang.org/x/sync/errgroup"

	"github.com/imprint-cms/imprint/db"
	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/publish"
	"github.com/imprint-cms/imprint/publish/bucket"
)

func TestRevisionsAndTheAuditLogAreAppendOnly(t *testing.T) {
	o := newOffice(t)
	o.addService()
	for _, query := range []string{`UPDATE revisions SET author = ''`, `DELETE FROM revisions`, `UPDATE packed_revisions SET depth = 0`, `DELETE FROM packed_revisions`,
		`UPDATE audit_log SET actor = ''`, `DELETE FROM audit_log`} {
		o.refused(o.store.Exec(query), "append-only")
	}
}

func TestNewerDatabaseIsRefused(t *testing.T) {
	o := newOffice(t)
	o.ok(o.store.Exec(`INSERT INTO goose_db_version (version_id, is_applied) VALUES (999, 1)`))
	o.ok(o.store.Close())
	_, err := db.Open(t.Context(), o.dir, db.Options{})
	o.refused(err, "a newer Imprint wrote this database")
	_, err = db.Restore(t.Context(), t.TempDir(), filepath.Join(o.dir, db.FileName), o.clock())
	o.refused(err, "a newer Imprint wrote this database")
}

func TestFolderThatCannotHoldADatabaseSaysWhatToDo(t *testing.T) {
	o := newOffice(t)
	empty, garbled := t.TempDir(), t.TempDir()
	_, err := db.Open(t.Context(), empty, db.Options{})
	o.refused(err, "there is no database")
	if made, err := os.ReadDir(empty); err != nil || len(made) > 0 {
		t.Errorf("made %v, %v", made, err)
	}
	_, err = db.Open(t.Context(), filepath.Join(o.dir, db.FileName, "below a file"), db.Options{Create: true})
	o.refused(err, "cannot write to")
	o.ok(os.WriteFile(filepath.Join(garbled, db.FileName), []byte(strings.Repeat("not a database ", 100)), 0o600))
	_, err = db.Open(t.Context(), garbled, db.Options{})
	o.refused(err, "imprint restore")
}

func TestFullOrReadOnlyDiskSaysSoAndLosesNothing(t *testing.T) {
	o := newOffice(t)
	id, long := o.addService(), strings.Repeat("a", model.MaxBodyBytes)
	anna := o.tab("anna", id)
	for pragma, words := range map[string]string{"max_page_count = 1": "is full or failing, so nothing was saved", "query_only = 1": "cannot write to"} {
		o.ok(o.store.Exec(`PRAGMA ` + pragma))
		_, err := anna.try("body.en", long)
		o.refused(err, words)
		o.want(id, "body.en", "", "name.en", "Web test")
		o.ok(o.store.Exec(`PRAGMA query_only = 0; PRAGMA max_page_count = 1000000`))
	}
	anna.save("body.en", long)
	o.wantSound()
}

func TestDataFilesArePrivate(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no file modes")
	}
	o := newOffice(t)
	file := filepath.Join(o.store.BackupDir(), "copy.db")
	o.ok(o.store.Backup(t.Context(), file))
	o.ok(o.store.Close())
	o.restore(file)
	o.addService()
	o.ok(filepath.Walk(o.dir, func(path string, info fs.FileInfo, err error) error {
		if err == nil && info.Mode().Perm()&0o077 != 0 {
			t.Errorf("%s is %v", path, info.Mode())
		}
		return err
	}))
}

func TestCheckNamesWhatIsDamaged(t *testing.T) {
	o := newOffice(t)
	o.addService()
	o.ok(o.store.Exec(`UPDATE plain_values SET value = 'altered' WHERE field = 'id'; INSERT INTO files VALUES ('abc', x'00')`))
	damage, err := o.store.Check(t.Context())
	o.ok(err)
	if len(damage) != 2 || !strings.Contains(damage[0], "image file abc") || !strings.Contains(damage[1], "service.web-pentest") {
		t.Errorf("got %q", damage)
	}
}

// stalled is a bucket whose pointer cannot be written until done is closed.
type stalled struct {
	bucket.Bucket
	reached func()
	done    chan struct{}
}

func (b stalled) Swap(ctx context.Context, key string, body []byte, meta bucket.Meta, version string) error {
	b.reached()
	<-b.done
	return b.Bucket.Swap(ctx, key, body, meta, version)
}

func TestEightClientsSaveDuringASlowPublishAndABackup(t *testing.T) {
	const clients, saves = 8, 100
	o := newOffice(t)
	o.importDemo()
	reached, done := make(chan struct{}), make(chan struct{})
	reach := sync.OnceFunc(func() { close(reached) })
	publisher, err := publish.New(t.Context(), o.store, publish.Config{
		EdgeURL: "http://127.0.0.1:8081", WrapBucket: func(b bucket.Bucket) bucket.Bucket { return stalled{b, reach, done} },
	})
	o.ok(err)
	var publishing, saving errgroup.Group
	publishing.Go(func() error {
		defer reach()
		_, err := publisher.Publish(t.Context(), publish.Request{Actor: model.CommandLine(), Approve: (*model.State).Changes})
		return err
	})
	<-reached

	// Half the clients have connections of their own, as the command line does.
	second, err := db.Open(t.Context(), o.dir, db.Options{})
	o.ok(err)
	copied := filepath.Join(t.TempDir(), "copy.db")
	var ids []model.ItemID
	for client := range clients {
		it, store := newItem(model.KindPage, "id", "notes"), []*db.Store{o.store, second}[client%2]
		o.ok(o.apply(model.Edit{Item: it}))
		ids = append(ids, it.ID)
		saving.Go(func() (err error) {
			for n := 1; n <= saves && err == nil; n++ {
				base := it
				it = with(it, "title.en", fmt.Sprint(n))
				_, _, err = store.Save(t.Context(), editor("anna"), db.Save{Base: base, Mine: it})
				if client == 0 && n == saves/2 && err == nil {
					err = store.Backup(t.Context(), copied)
				}
			}
			return err
		})
	}
	err = saving.Wait()
	close(done)
	o.ok(publishing.Wait())
	o.ok(err)
	o.ok(second.Close())

	for _, id := range ids {
		o.want(id, "title.en", fmt.Sprint(saves))
		if history, err := o.store.History(t.Context(), id); err != nil || sumSaves(history) != saves+1 {
			t.Errorf("want every save in the history, got %+v, %v", history, err)
		}
	}
	o.ok(o.store.Close())
	o.restore(copied)
	o.want(ids[0], "title.en", fmt.Sprint(saves/2))
	o.wantSound()
}

func sumSaves(history []model.HistoryEntry) (sum int) {
	for _, entry := range history {
		sum += entry.Saves
	}
	return sum
}

func TestADiskIsLowBeforeABackupWouldFillIt(t *testing.T) {
	if disk := newOffice(t).store.Disk(); disk.Database == 0 || disk.Free <= 0 {
		t.Errorf("got %+v", disk)
	}
	for disk, want := range map[db.Disk]bool{
		{Database: 1 << 20, Free: 400 << 20}: true, {Database: 1 << 20, Free: 1 << 30}: false, {Database: 1 << 30, Free: 3 << 30}: true, {Free: -1}: false,
	} {
		if disk.Low() != want {
			t.Errorf("%+v: want low to be %t", disk, want)
		}
	}
}
