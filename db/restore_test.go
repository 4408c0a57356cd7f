package db_test

import (
	"bytes"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/imprint-cms/imprint/db"
	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/db/transfer"
	"github.com/imprint-cms/imprint/publish"
	"github.com/imprint-cms/imprint/publish/release"
)

func (o *office) importDemo() {
	o.Helper()
	plan, err := transfer.PlanContent(transfer.Demo(), nil, false)
	o.ok(err)
	o.ok(o.apply(plan.Batch.Edits...))
}

func (o *office) backUp() string {
	o.Helper()
	file := filepath.Join(o.TempDir(), "backup.db")
	o.ok(o.store.Backup(o.Context(), file))
	return file
}

// restore needs the store closed, and opens it again.
func (o *office) restore(file string) (kept string) {
	o.Helper()
	kept, err := db.Restore(o.Context(), o.dir, file, o.clock())
	o.ok(err)
	o.open()
	return kept
}

func TestRestoreBringsBackTheBackupAndKeepsWhatItReplaced(t *testing.T) {
	o := newOffice(t)
	id := o.addService()
	o.tab("anna", id).save("name.en", "A")
	file := o.backUp()
	o.tab("anna", id).save("name.pl", "B")
	o.refused(o.store.Backup(t.Context(), file), "already exists")

	o.ok(o.store.Close())
	kept := o.restore(file)
	o.want(id, "name.en", "A", "name.pl", "Test WWW")

	o.ok(o.store.Close())
	o.dir = kept
	o.open()
	o.want(id, "name.pl", "B")
}

func TestBadRestoreIsRefusedBeforeAnythingIsReplaced(t *testing.T) {
	o := newOffice(t)
	id := o.addService()
	file := o.backUp()
	o.tab("anna", id).save("name.en", "Newer than the backup")
	refuse := func(file, words string) {
		t.Helper()
		_, err := db.Restore(t.Context(), o.dir, file, o.clock())
		o.refused(err, words)
	}
	refuse(file, "in use by a running Imprint")
	refuse(filepath.Join(o.dir, db.FileName), "a database in use")
	o.ok(o.store.Close())

	whole, err := os.ReadFile(file)
	o.ok(err)
	const page = 4096
	for _, test := range []struct {
		bytes []byte
		words string
	}{
		{whole[:len(whole)/2], "cut off"},
		{whole[:len(whole)-1], "cut off"},
		{nil, "not an Imprint database"},
		{transfer.Demo(), "not a database"},
		{slices.Concat(whole[:3*page], bytes.Repeat([]byte{0xff}, page), whole[4*page:]), "damaged"},
	} {
		o.ok(os.WriteFile(file, test.bytes, 0o600))
		refuse(file, test.words)
	}
	o.open()
	o.want(id, "name.en", "Newer than the backup")
}

func TestRestoreIntoAnEmptyFolderExportsTheSameAndCanPublish(t *testing.T) {
	o := newOffice(t)
	o.importDemo()
	var picture bytes.Buffer
	o.ok(png.Encode(&picture, image.NewGray(image.Rect(0, 0, 8, 8))))
	hash, photo := string(release.Sum(picture.Bytes())), newItem(model.KindImage, "name", "team")
	photo.SetImageFiles("image/png", []model.ImageFile{{Hash: hash, Width: 8, Height: 8}})
	o.ok(o.store.Apply(t.Context(), editor("anna"), model.Created, model.Batch{Edits: []model.Edit{{Item: photo}}, Files: map[string][]byte{hash: picture.Bytes()}}))
	export := func() string {
		var file bytes.Buffer
		o.ok(transfer.ExportContent(&file, o.state().Drafts, func(hash string) ([]byte, error) { return o.store.File(t.Context(), hash) }))
		return file.String()
	}
	before, file := export(), o.backUp()

	o.ok(o.store.Close())
	o.ok(os.RemoveAll(o.dir))
	if kept := o.restore(file); kept != "" || export() != before {
		t.Errorf("the export differs, or %q was set aside", kept)
	}
	publisher, err := publish.New(t.Context(), o.store, publish.Config{EdgeURL: "http://127.0.0.1:8081"})
	o.ok(err)
	result, err := publisher.Publish(t.Context(), publish.Request{Actor: model.CommandLine(), Approve: (*model.State).Changes})
	o.ok(err)
	if result.Release.Number != 1 {
		t.Errorf("got %+v", result.Release)
	}
}

func TestRestoreEndsSignInsLinksAndSchedules(t *testing.T) {
	o := newOffice(t)
	anna := o.addUser("anna@example.com", model.Admin, "hash")
	o.letIn(anna, "token", model.CommandLine())
	o.ok(o.store.AddSchedule(t.Context(), model.Schedule{RunAt: o.clock().Add(time.Hour), Author: anna.Actor("")}))
	file := o.backUp()
	o.ok(o.store.Close())
	o.restore(file)

	o.wantShutOut("token")
	if schedules, err := o.store.Schedules(t.Context()); err != nil || len(schedules) > 0 {
		t.Errorf("got %v, %v", schedules, err)
	}
}
