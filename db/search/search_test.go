package search_test

import (
	"testing"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/db/search"
)

func TestAPageIsFoundByTheAddressThatItsParentNowGivesIt(t *testing.T) {
	parent, child := model.NewItem(model.NewItemID(model.KindPage)), model.NewItem(model.NewItemID(model.KindPage))
	parent.Values["title.en"] = "Company"
	child.Values["title.en"], child.Values["parent"] = "History", string(parent.ID)
	drafts := model.Snapshot{}
	drafts.Put(model.Revision{ID: 1, Item: parent})
	drafts.Put(model.Revision{ID: 2, Item: child})
	var index search.Index
	found := func(words string) bool { return index.InNames(drafts, child, search.Parse(words)) }
	if !found("/company/history/") {
		t.Fatal("it is not found by its first address")
	}
	parent = parent.Clone()
	parent.Values["slug.en"] = "firm"
	drafts.Put(model.Revision{ID: 3, Item: parent})
	if !found("/firm/history/") || found("/company/history/") {
		t.Error("the search still has its old address")
	}
}
