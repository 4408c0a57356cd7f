package transfer

import (
	"cmp"
	"errors"
	"maps"
	"slices"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/db/transfer/charset"
	"github.com/imprint-cms/imprint/db/transfer/jsontree"
)

// PlanContent works out what a content file would change: each item in it replaces that item's
// draft. With replace, the items that an array in the file lacks are deleted, except in the library.
// Wrong values are taken as they are, and become problems; a wrong structure is refused.
func PlanContent(data []byte, drafts model.Snapshot, replace bool) (Plan, error) {
	file, err := readContent(data)
	if err != nil {
		return Plan{}, err
	}
	im, err := file.readInto(drafts, Merge{Replace: replace})
	if err != nil {
		return Plan{}, err
	}
	return im.plan().namingWhatIsEmptied(drafts), nil
}

// ContentFile is a content file whose top level is sound.
type ContentFile struct {
	// Bookmark says which drafts it was exported from. Most files have none.
	Bookmark string
	// Size is the length of its text, which it keeps in memory.
	Size int

	root     *jsontree.Node
	notes    []model.Message
	enclosed *enclosures
}

// readContent parses a content file.
func readContent(data []byte) (ContentFile, error) {
	if err := checkSize(data); err != nil {
		return ContentFile{}, err
	}
	text, err := charset.Decode(data)
	if err != nil {
		return ContentFile{}, err
	}
	root, err := jsontree.Parse(text.UTF8)
	if err != nil {
		return ContentFile{}, err
	}
	if err := checkTopLevel(root); err != nil {
		return ContentFile{}, err
	}
	file := ContentFile{Size: len(data), root: root, notes: text.Notes()}
	if exported := root.Child(exportedKey); exported != nil {
		file.Bookmark = exported.Text
		err = exported.Want(jsontree.String)
	}
	return file, err
}

func (f ContentFile) readInto(drafts model.Snapshot, m Merge) (*importer, error) {
	im := &importer{
		planner: newPlanner(drafts), replace: m.Replace, keepAbsent: m.Partial, partial: m.Partial,
		enclosed: f.enclosed,
	}
	im.notes = slices.Clone(f.notes)
	// Every item is known before any is read, so that one can refer to another that comes later.
	items := map[model.Kind][]model.Item{}
	for _, kind := range contentKinds() {
		if array := f.root.Child(contentKey(kind)); array != nil && kind.Many() {
			var err error
			items[kind], err = im.admit(kind, array)
			if err != nil {
				return nil, err
			}
		}
	}
	if err := im.checkCounts(); err != nil {
		return nil, err
	}
	for _, kind := range contentKinds() {
		var err error
		switch node := f.root.Child(contentKey(kind)); {
		case node == nil:
		case kind.Many():
			err = im.many(kind, items[kind], node)
		default:
			err = im.item(im.result.Item(kind.ID()).Clone(), node)
		}
		if err != nil {
			return nil, err
		}
	}
	return im, nil
}

func checkTopLevel(root *jsontree.Node) error {
	format := root.Child(formatKey)
	if format == nil {
		return root.At(model.Say("This is not a content file: it must be an object with \"format\": 1."))
	}
	if err := format.Want(jsontree.Number); err != nil {
		return err
	}
	if wholeNumber(format.Text) != contentFormat {
		return format.At(model.Say("This Imprint reads only format 1. Upgrade it to read a newer file."))
	}
	keys := []string{formatKey, exportedKey}
	for _, kind := range contentKinds() {
		keys = append(keys, contentKey(kind))
	}
	return root.WantKeys(keys...)
}

type importer struct {
	*planner
	enclosed *enclosures
	replace  bool
	// keepAbsent leaves alone what an item does not mention, instead of emptying it.
	keepAbsent bool
	// partial is as in Merge.
	partial bool
	// unresolved says of each reference that leads nowhere how to fix it.
	unresolved []model.Message
	// targets holds every item by its key. It is made on first use.
	targets map[string]model.ItemID
}

// admit puts the items of an array among the drafts, with nothing read but their handles.
func (im *importer) admit(kind model.Kind, array *jsontree.Node) ([]model.Item, error) {
	if err := array.Want(jsontree.Array); err != nil {
		return nil, err
	}
	items, err := im.identify(kind, array)
	if err != nil {
		return nil, err
	}
	if im.replace && !kind.InLibrary() {
		maps.DeleteFunc(im.result, func(id model.ItemID, _ model.Revision) bool {
			return id.Kind() == kind && !id.Fixed()
		})
	}
	for _, it := range items {
		im.result.Put(model.Revision{Item: it})
	}
	return items, nil
}

// many reads an array whose items have been admitted.
func (im *importer) many(kind model.Kind, items []model.Item, array *jsontree.Node) error {
	var order []model.ItemID
	for i, it := range items {
		if err := im.item(it, array.Children[i]); err != nil {
			return err
		}
		if !it.ID.Fixed() {
			order = append(order, it.ID)
		}
	}
	if !kind.Arranged() || im.partial {
		return nil
	}
	return im.setOrder(kind, order)
}

// item reads an item's fields over a copy of its draft.
func (im *importer) item(it model.Item, node *jsontree.Node) error {
	if err := im.fields(it, node); err != nil {
		return err
	}
	if it.Kind().InLibrary() {
		if err := cmp.Or(readFormerNames(it, node), im.bytes(it, node)); err != nil {
			return err
		}
	}
	im.restoreZeros(it, node)
	err := im.put(it)
	if problem, found := errors.AsType[model.Problem](err); found {
		return cmp.Or(node.Find(problem.Path), node).At(model.Say("%v: %v", problem.Field(), problem.Fix))
	}
	return err
}
