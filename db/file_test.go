package db_test

import (
	"bytes"
	"database/sql"
	"io"
	"path/filepath"
	"testing"
	"time"

	"github.com/imprint-cms/imprint/db"
	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/db/picture"
)

func TestAFileOfAnyLengthComesBackWhole(t *testing.T) {
	o := newOffice(t)
	for _, length := range []int{1, 1 << 20, 1<<20 + 1, 2<<20 + 7} {
		data := bytes.Repeat([]byte("0123456"), length)[:length]
		hash := picture.Hash(data)
		spooled := map[string]*io.SectionReader{hash: io.NewSectionReader(bytes.NewReader(data), 0, int64(length))}
		o.ok(o.store.Apply(t.Context(), editor("anna"), model.Created, model.Batch{Spooled: spooled}))
		stored, err := o.store.File(t.Context(), hash)
		o.ok(err)
		if !bytes.Equal(stored, data) {
			t.Errorf("stored %d bytes, and got %d", length, len(stored))
		}
	}
	o.wantSound()
}

func TestASaveOutwaitsAnotherProcess(t *testing.T) {
	o := newOffice(t)
	form := o.tab("anna", o.addService())
	o.ok(o.store.Exec(`PRAGMA busy_timeout = 1`))
	other, err := sql.Open("sqlite", filepath.Join(o.dir, db.FileName)+"?_txlock=immediate")
	o.ok(err)
	defer func() { o.ok(other.Close()) }()
	longImport, err := other.Begin()
	o.ok(err)
	time.AfterFunc(300*time.Millisecond, func() { _ = longImport.Rollback() })
	form.save("name.en", "Typed meanwhile")
}
