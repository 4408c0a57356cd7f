package db_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/imprint-cms/imprint/db/model"
)

func TestEachLimitOnAnItemJustInsideAndJustPast(t *testing.T) {
	o := newOffice(t)
	id := o.addService()
	var entries []string
	for i := range model.MaxListEntries {
		entries = append(entries, fmt.Sprint("e", i))
	}
	for _, test := range []struct{ path, inside, more, refusal string }{
		{"body.en", strings.Repeat("ż", model.MaxBodyBytes/2), "a", "limit of 200 KB"},
		{"summary.pl", strings.Repeat("ż", model.MaxTextRunes), "a", "2001 characters, and the limit is 2000"},
		{"standards", strings.Join(entries, " "), " more", "5001 entries, and the limit is 5000"},
	} {
		anna := o.tab("anna", id)
		anna.save(test.path, test.inside)
		_, err := anna.try(test.path, test.inside+test.more, "name.en", "In the same save")
		o.refused(err, test.refusal)
		o.refused(o.apply(o.replace(id, test.path, test.inside+test.more)), test.refusal)
		o.want(id, test.path, test.inside, "name.en", "Web test")
	}
}

func TestNumberOfPagesAndServicesJustInsideAndJustPast(t *testing.T) {
	o := newOffice(t)
	o.ok(o.apply(o.replace(model.DevelopersPage, "title.en", "Built in, so not counted")))
	for kind, limit := range map[model.Kind]int{model.KindPage: model.MaxPages, model.KindService: model.MaxServices} {
		// Saving each of the others would take most of this package's time.
		o.ok(o.store.Exec(`WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ?)
			INSERT INTO items (id, revision_id, deleted) SELECT printf('%s-%032d', ?, i), 1, 0 FROM n`, limit-1, kind))
		last, extra := newItem(kind, "id", "last"), newItem(kind, "id", "extra")
		o.ok(o.apply(model.Edit{Item: last}))
		o.refused(o.apply(model.Edit{Item: extra}), fmt.Sprintf("up to %d %ss", limit, kind))
		o.notFound(o.store.Draft(t.Context(), extra.ID))
		o.ok(o.apply(model.Edit{Item: extra}, model.Edit{From: o.draft(last.ID).ID, Item: last, Delete: true}))
	}
}
