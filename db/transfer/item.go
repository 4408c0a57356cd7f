package transfer

import (
	"bytes"
	"encoding/json"
	"io"
	"slices"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/db/transfer/jsontree"
)

// ExportText is ExportContentAt without the bytes of images and files.
func ExportText(w io.Writer, drafts model.Snapshot, bookmark string) error {
	return exportContent(w, drafts, bookmark, func(*jsontree.Node, model.Item) {})
}

// ExportItem gives one item's fields as the content file holds them, always in an object.
func ExportItem(drafts model.Snapshot, it model.Item) (json.RawMessage, error) {
	var out bytes.Buffer
	err := exporter{handles: model.UniqueHandles(drafts.All())}.item(it).Write(&out)
	return out.Bytes(), err
}

// MergeItem lays some fields over a copy of an item. They are an object like ExportItem's, whose keys may also be
// paths, as in "summary.pl". A reference that leads nowhere is refused, where an import only notes it.
func MergeItem(drafts model.Snapshot, it model.Item, fields []byte) (model.Item, error) {
	node, err := jsontree.Parse(fields)
	if err != nil {
		return it, err
	}
	node.ForgetLines()
	if err := node.Want(jsontree.Object); err != nil {
		return it, err
	}
	old, it := it, it.Clone()
	im := &importer{planner: newPlanner(drafts), keepAbsent: true, partial: true}
	if err := im.takeSlots(it, node); err != nil {
		return it, err
	}
	node.Unfold()
	if err := wantLanguages(it, node); err != nil {
		return it, err
	}
	if err := takeHandle(drafts, it, node); err != nil {
		return it, err
	}
	if err := node.WantKeys(fieldKeys(it, contentFields(it))...); err != nil {
		return it, err
	}
	if err := im.object(it, node); err != nil {
		return it, err
	}
	if len(im.unresolved) > 0 {
		return it, im.unresolved[0]
	}
	it = it.AsEditOf(old)
	return it, it.CheckLimits()
}

// takeSlots reads the members that are named by a slot's path, and removes them.
func (im *importer) takeSlots(it model.Item, node *jsontree.Node) error {
	var rest []*jsontree.Node
	for _, child := range node.Children {
		slot, found := it.Slot(child.Key)
		if !found || slot.Path == handleKey(it.Kind()) || slot.Field.Managed || slot.List != nil && slot.List.Managed {
			rest = append(rest, child)
			continue
		}
		value, err := im.value(it, slot.Field, child)
		if err != nil {
			return err
		}
		it.Values[slot.Path] = value
	}
	node.Children = rest
	return nil
}

func wantLanguages(it model.Item, node *jsontree.Node) error {
	for _, field := range contentFields(it) {
		if given := node.Find(field.Key); given != nil && field.Localised && given.Kind != jsontree.Object {
			return given.At(model.Say("Say which language this is in, as in %s.", `{"en": "…"}`))
		}
	}
	return nil
}

// takeHandle refuses one that would make two items answer to one key.
func takeHandle(drafts model.Snapshot, it model.Item, node *jsontree.Node) error {
	kind := it.Kind()
	given := node.Child(handleKey(kind))
	if given == nil || !kind.Many() {
		return nil
	}
	handle, err := readHandle(kind, node)
	if err != nil || handle == it.Handle() {
		return err
	}
	if it.Handle() != "" && (it.ID.Fixed() || kind.Field(handleKey(kind)).Managed) {
		return given.At(model.Say("The id of “%v” cannot change. To change its address, set its slug.", it.Called()))
	}
	if fix := (&model.Field{Type: model.Slug}).Check(handle); !kind.InLibrary() && !fix.IsZero() {
		return given.At(fix)
	}
	if slices.ContainsFunc(drafts.Items(kind), func(other model.Item) bool { return other.Handle() == handle }) {
		message := model.Say("There is an item %s already. Change that one, or choose another id.",
			model.Path(string(kind), handle))
		return given.At(message)
	}
	it.Values[handleKey(kind)] = handle
	return nil
}
