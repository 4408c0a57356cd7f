package db_test

import (
	"errors"
	"testing"

	"github.com/imprint-cms/imprint/db"
	"github.com/imprint-cms/imprint/db/model"
)

func (o *office) importing(edits ...model.Edit) int64 {
	o.Helper()
	_, err := o.store.Import(o.Context(), model.CommandLine(), "site.json", batch(edits...))
	o.ok(err)
	imports, err := o.store.Imports(o.Context())
	o.ok(err)
	return imports[0].ID
}

func TestUndoingAnImportKeepsWhatWasTypedSince(t *testing.T) {
	o := newOffice(t)
	changed, removed, added := o.addService(), o.addService(), newItem(model.KindPage, "title.en", "Imported")
	removal := o.replace(removed)
	removal.Delete = true
	id := o.importing(o.replace(changed, "name.en", "Imported", "name.pl", "Z importu"), removal, model.Edit{Item: added}, o.replace("company", "name", "Imported"))
	o.tab("anna", changed).save("name.pl", "Poprawka")

	o.ok(o.store.UndoImport(t.Context(), editor("jan"), id))
	o.want(changed, "name.en", "Web test", "name.pl", "Poprawka")
	o.want(removed, "name.en", "Web test")
	o.want("company", "name", "")
	if !o.draft(added.ID).Deleted {
		t.Error("the imported page stayed")
	}
	before := o.state()
	o.ok(o.store.UndoImport(t.Context(), editor("jan"), id))
	if o.state() != before {
		t.Error("a second undo changed something")
	}
}

func TestRoleIsCheckedByKindOnEveryWrite(t *testing.T) {
	o := newOffice(t)
	for id, path := range map[model.ItemID]string{"settings": "timeZone", "versions": "current"} {
		imported := o.importing(o.replace(id, path, "by an admin"))
		before, edit := o.state(), o.replace(id, path, "by someone else")
		both := batch(o.replace("company", "name", "Allowed alone"), edit)
		for _, role := range []model.Role{model.Editor, model.Publisher, ""} {
			actor := model.Actor{Name: "anna", Role: role}
			_, _, saveErr := o.store.Save(t.Context(), actor, db.Save{Base: o.draft(id).Item, Mine: edit.Item})
			_, updateErr := o.store.Update(t.Context(), actor, id, func(model.Item) (model.Item, error) { return edit.Item, nil })
			_, disguisedErr := o.store.Update(t.Context(), actor, "company", func(model.Item) (model.Item, error) { return edit.Item, nil })
			_, importErr := o.store.Import(t.Context(), actor, "site.json", both)
			for write, err := range map[string]error{
				"save": saveErr, "update": updateErr, "update of another item": disguisedErr, "import": importErr,
				"restore": o.store.Apply(t.Context(), actor, model.Restored, both), "undo": o.store.UndoImport(t.Context(), actor, imported),
			} {
				if _, forbidden := errors.AsType[model.Forbidden](err); !forbidden {
					t.Errorf("%s of %s as %q: got %v", write, id, role, err)
				}
			}
		}
		if o.state() != before {
			t.Errorf("a refused write of %s changed something", id)
		}
	}
}
