package db_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/imprint-cms/imprint/db"
	"github.com/imprint-cms/imprint/db/model"
)

// typing returns a long text after each of many small edits, at places picked at random.
func typing(length, saves int) []string {
	random := rand.New(rand.NewPCG(1, 2))
	word := func() string { return fmt.Sprintf("ż%x ", random.Uint32()) }
	var start strings.Builder
	for start.Len() < length {
		start.WriteString(word())
	}
	texts := []string{start.String() + "end"}
	for len(texts) < saves {
		text := texts[len(texts)-1]
		at := strings.LastIndex(text[:random.IntN(len(text))], " ") + 1
		texts = append(texts, text[:at]+word()+text[at:])
	}
	return texts
}

func (o *office) fileBytes() int64 {
	o.Helper()
	o.ok(o.store.Close())
	info, err := os.Stat(filepath.Join(o.dir, db.FileName))
	o.ok(err)
	o.open()
	return info.Size()
}

func (o *office) wantHistory(id model.ItemID, bodies []string) {
	o.Helper()
	saves, err := o.store.Saves(o.Context(), id, 0)
	o.ok(err)
	if len(saves) != len(bodies) {
		o.Fatalf("got %d revisions, want %d", len(saves), len(bodies))
	}
	for i, save := range saves {
		revision, err := o.store.Revision(o.Context(), id, save.Revision)
		o.ok(err)
		if revision.Item.Values["body.en"] != bodies[i] || revision.Digest != revision.Item.Digest() {
			o.Fatalf("revision %d is not what was saved", save.Revision)
		}
	}
}

func (o *office) typePage(bodies []string) model.ItemID {
	o.Helper()
	page := newItem(model.KindPage, "body.en", bodies[0])
	o.ok(o.apply(model.Edit{Item: page}))
	for _, body := range bodies[1:] {
		o.ok(o.apply(o.replace(page.ID, "body.en", body)))
	}
	return page.ID
}

func TestHistoryCostsWhatWasTyped(t *testing.T) {
	o := newOffice(t)
	before, bodies := o.fileBytes(), typing(20_000, 70)
	id := o.typePage(bodies)
	// Two chains' starts and two plain copies, where whole revisions would take 1.4 MB.
	if grown := o.fileBytes() - before; grown > 150_000 {
		t.Errorf("the database grew by %d bytes", grown)
	}
	o.wantHistory(id, bodies)
	o.wantSound()
}

func TestCheckNamesADamagedChain(t *testing.T) {
	for change, want := range map[string]string{
		`DROP TRIGGER packed_revisions_never_change; UPDATE packed_revisions SET packed = substr(packed, 1, 20) WHERE id = 2`: "revision 2 cannot be unpacked",
		`DROP TRIGGER packed_revisions_stay; DELETE FROM packed_revisions WHERE id = 1`:                                       "revision 3 cannot be unpacked",
		`DROP TRIGGER revisions_never_change; UPDATE revisions SET digest = 'other' WHERE id = 2`:                             "revision 2 does not match its digest",
		`UPDATE plain_revisions SET document = replace(document, 'end', 'END')`:                                               "the two copies of revision 3 differ",
	} {
		t.Run(want, func(t *testing.T) {
			o := newOffice(t)
			o.typePage(typing(2000, 3))
			o.ok(o.store.Exec(change))
			damage, err := o.store.Check(t.Context())
			o.ok(err)
			if !slices.Contains(damage, want) {
				t.Errorf("got %q", damage)
			}
		})
	}
}

func TestUpgradePacksHistoryAndGivesTheSpaceBack(t *testing.T) {
	bodies := typing(20_000, 70)
	var rows strings.Builder
	for i, body := range bodies {
		it := with(model.NewItem("page-long"), "body.en", body)
		document, _ := json.Marshal(it)
		fmt.Fprintf(&rows, `INSERT INTO revisions VALUES (%d, 'page-long', 'content.edit', 'anna', 0, '%s', '%s');`, 2*i+1, it.Digest(), document)
	}
	o := upgraded(t, rows.String()+`INSERT INTO items VALUES ('page-long', 139, 0, 5, 0); INSERT INTO options VALUES ('site_id', 'old')`)
	if size := o.fileBytes(); size > 500_000 {
		t.Errorf("the database still has %d bytes", size)
	}
	o.wantHistory("page-long", bodies)
	if state := o.state(); state.Drafts["page-long"].ID != 139 || state.Live.Item("page-long").Values["body.en"] != bodies[2] {
		t.Error("the draft or the live revision has moved")
	}
	if choice, _ := o.store.Option(t.Context(), db.DailyPrune); choice != "" {
		t.Errorf("nobody was asked about pruning, and the choice is %q", choice)
	}
}
