package transfer

import (
	"cmp"
	"strconv"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/db/transfer/jsontree"
)

// identify returns, for each element, a copy of the draft that it replaces, or a new item.
func (im *importer) identify(kind model.Kind, array *jsontree.Node) ([]model.Item, error) {
	// A hopeless array is refused before an item is made for each element.
	if count := len(array.Children); count > 2*model.MaxPages {
		if err := checkCount(kind, count); err != nil {
			return nil, err
		}
	}
	drafts, seen := newMatcher(im.drafts, kind), map[string]int{}
	claimed := claimedHandles(kind, array)
	var items []model.Item
	for _, node := range array.Children {
		handle, err := readHandle(kind, node)
		if err != nil {
			return nil, err
		}
		if kind.HandleFollowsTitle() && handle == "" && len(drafts[""]) == 0 {
			// Without a handle, a second import would add the item again.
			handle = handleFromTitle(kind, node, claimed)
		}
		id := drafts.take(kind, handle)
		seen[handle]++
		if seen[handle] == 2 && handle != "" {
			im.note(node.At(model.Say("The file has %q more than once. Each is imported as an item of its own.", handle)))
		}
		it := im.drafts.Item(id).Clone()
		it.Values[handleKey(kind)] = handle
		items = append(items, it)
	}
	return items, nil
}

func readHandle(kind model.Kind, node *jsontree.Node) (string, error) {
	handle := node.Child(handleKey(kind))
	if handle == nil {
		return "", node.Want(jsontree.Object)
	}
	return new(model.Field).Tidy(handle.Text), handle.Want(jsontree.String)
}

// claimedHandles holds those of the built-in items, and those that the array spells out.
func claimedHandles(kind model.Kind, array *jsontree.Node) map[string]bool {
	claimed := map[string]bool{}
	for _, id := range model.FixedIDs() {
		if id.Kind() == kind {
			claimed[model.NewItem(id).Handle()] = true
		}
	}
	for _, node := range array.Children {
		if id := node.Child(handleKey(kind)); id != nil && id.Text != "" {
			claimed[id.Text] = true
		}
	}
	return claimed
}

func handleFromTitle(kind model.Kind, node *jsontree.Node, claimed map[string]bool) string {
	var stem string
	for _, lang := range append(model.Languages(), "") {
		if title := node.Find(model.Path(kind.Collection().TitleKey, string(lang))); title != nil {
			stem = cmp.Or(stem, model.Slugify(title.Text))
		}
	}
	handle := stem
	for n := 2; claimed[handle]; n++ {
		handle = stem + "-" + strconv.Itoa(n)
	}
	claimed[handle] = handle != ""
	return handle
}
