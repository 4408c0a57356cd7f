package transfer

import (
	"slices"
	"strings"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/db/transfer/jsontree"
)

// fields replaces the item's fields with those in the file.
func (im *importer) fields(it model.Item, node *jsontree.Node) error {
	fields := contentFields(it)
	if isBareList(it.Kind()) {
		return im.list(it, fields[0], node)
	}
	if err := node.WantKeys(itemKeys(it, fields)...); err != nil {
		return err
	}
	return im.object(it, node)
}

// object reads an item's fields from an object whose keys have been checked.
func (im *importer) object(it model.Item, node *jsontree.Node) error {
	keepAbsent := im.keepAbsent || it.Kind().ContentForm() == model.SpelledOut
	for _, field := range contentFields(it) {
		child := node.Find(field.Key)
		if child == nil && keepAbsent {
			continue
		}
		if field.Type == model.List {
			if err := im.list(it, field, child); err != nil {
				return err
			}
			continue
		}
		for _, slot := range it.SlotsOf(field) {
			cell := node.Find(keyOf(slot))
			if cell == nil && keepAbsent {
				continue
			}
			value, err := im.value(it, field, cell)
			if err != nil {
				return err
			}
			it.Values[slot.Path] = value
		}
	}
	return nil
}

// itemKeys lists the paths that an item's object may hold.
func itemKeys(it model.Item, fields []*model.Field) []string {
	keys := fieldKeys(it, fields)
	if it.Kind().InLibrary() {
		keys = append(keys, imageDataKey, imageFileKey, formerNamesKey)
	}
	return keys
}

func fieldKeys(it model.Item, fields []*model.Field) []string {
	var keys []string
	if it.Kind().Many() {
		keys = append(keys, handleKey(it.Kind()))
	}
	for _, field := range fields {
		for _, lang := range field.Langs() {
			keys = append(keys, model.Path(field.Key, string(lang)))
		}
	}
	return keys
}

// list replaces one of the item's lists. An absent one is empty.
func (im *importer) list(it model.Item, list *model.Field, node *jsontree.Node) error {
	if im.partial && saysNone(node) {
		node = nil
	}
	cells, err := listCells(list, node)
	if err != nil {
		return err
	}
	old := im.drafts.Item(it.ID)
	lacksLanguage := node != nil && IsListPerLanguage(list) && len(node.Children) < len(model.Languages())
	if im.partial && lacksLanguage && len(cells) < len(old.Entries(list.Key)) {
		return node.At(model.Say("This gives only one language, and fewer entries than the list has (%d). Give them all, or give both languages to remove some.", len(old.Entries(list.Key))))
	}
	columns := entryColumns(list)
	entries, rows := make([]entry, 0, len(cells)), make([][]*jsontree.Node, 0, len(cells))
	for _, row := range cells {
		values := make(entry, len(columns))
		for column, slot := range columns {
			value, err := im.value(it, slot.Field, row[column])
			if err != nil {
				return err
			}
			value = slot.Field.Tidy(value)
			if value != slot.Field.Default[slot.Lang] {
				values[column] = value
			}
		}
		// What has more than its reference stays, or the entries under it would join another.
		leadsNowhere := columns[0].Field.IsRef() && row[0] != nil && row[0].Text != "" && strings.Join(values, "") == ""
		if !leadsNowhere {
			entries = append(entries, values)
			rows = append(rows, row)
		}
	}
	setEntries(it, old, list, entries)
	switch {
	case im.partial:
		keepAbsentCells(it, old, list, node, rows)
	case im.keepAbsent:
		im.keepTranslations(it, list, rows)
	}
	return nil
}

// keepTranslations gives each entry its old text in a language that the file leaves out.
func (im *importer) keepTranslations(it model.Item, list *model.Field, rows [][]*jsontree.Node) {
	old := im.drafts.Item(it.ID)
	for i, id := range it.Entries(list.Key) {
		for column, slot := range model.EntrySlots(list, id, 0) {
			if slot.Lang != "" && rows[i][column] == nil {
				it.Values[slot.Path] = old.Values[slot.Path]
			}
		}
	}
}

// entryKeys lists the paths that a list's entry may hold.
func entryKeys(list *model.Field) []string {
	var keys []string
	for _, slot := range entryColumns(list) {
		keys = append(keys, keyOf(slot))
	}
	return keys
}

// listCells finds the node of each column of each entry, or nil where the file has none.
func listCells(list *model.Field, node *jsontree.Node) ([][]*jsontree.Node, error) {
	if node == nil {
		return nil, nil
	}
	keys := entryKeys(list)
	if IsListPerLanguage(list) {
		return languageCells(node, keys)
	}
	if err := wantEntries(node); err != nil {
		return nil, err
	}
	var cells [][]*jsontree.Node
	for _, child := range node.Children {
		if list.Entry[0].LongKey != "" && child.Kind != jsontree.Object {
			cells = append(cells, append([]*jsontree.Node{child}, make([]*jsontree.Node, len(keys)-1)...))
			continue
		}
		if keys[0] != "" {
			if err := child.WantKeys(keys...); err != nil {
				return nil, err
			}
		}
		var row []*jsontree.Node
		for _, key := range keys {
			row = append(row, child.Find(key))
		}
		cells = append(cells, row)
	}
	return cells, nil
}

// languageCells pairs up the languages' arrays by position. The shorter one lacks translations.
func languageCells(node *jsontree.Node, langs []string) ([][]*jsontree.Node, error) {
	if err := node.WantKeys(langs...); err != nil {
		return nil, err
	}
	var cells [][]*jsontree.Node
	for column, lang := range langs {
		array := node.Child(lang)
		if array == nil {
			continue
		}
		if err := wantEntries(array); err != nil {
			return nil, err
		}
		for i, child := range array.Children {
			if i == len(cells) {
				cells = append(cells, make([]*jsontree.Node, len(langs)))
			}
			cells[i][column] = child
		}
	}
	return cells, nil
}

func wantEntries(array *jsontree.Node) error {
	if fix := model.CheckEntryCount(len(array.Children)); array.Kind == jsontree.Array && !fix.IsZero() {
		return array.At(fix)
	}
	return array.Want(jsontree.Array)
}

// value reads one value as staff would have typed it. An absent one is empty.
func (im *importer) value(it model.Item, field *model.Field, node *jsontree.Node) (string, error) {
	if node == nil || im.partial && node.Kind == jsontree.Null {
		return "", nil
	}
	switch typed := node.Child(typedKey); {
	case typed != nil && (field.Type == model.Number || field.Type == model.Bool):
		if err := node.WantKeys(typedKey); err != nil {
			return "", err
		}
		return typed.Text, typed.Want(jsontree.String)
	case field.Type == model.Number, node.Kind == jsontree.Number && mayBeNumber(field):
		return wholeNumber(node.Text), node.Want(jsontree.Number)
	case field.Type == model.Bool:
		return node.Text, node.Want(jsontree.Bool)
	case node.Kind == jsontree.String && field.IsRef():
		return im.resolve(it, field, node), nil
	}
	return node.Text, node.Want(jsontree.String)
}

// resolve turns a reference into its item's id. One that leads nowhere is left out with a note,
// unless the draft already holds it: undoing a deletion would bring its item back.
func (im *importer) resolve(it model.Item, field *model.Field, node *jsontree.Node) string {
	if im.targets == nil {
		im.targets = map[string]model.ItemID{}
		for id, handle := range model.UniqueHandles(im.result.All()) {
			im.targets[model.Path(string(id.Kind()), handle)] = id
		}
	}
	name := field.Tidy(node.Text)
	id, found := im.targets[keyReferredTo(field, name)]
	if !found && im.partial { // A program knows items by their keys.
		id, found = im.targets[name]
	}
	if name == "" || found && slices.Contains(field.Targets(), id.Kind()) {
		return string(id)
	}
	old := im.drafts.Item(it.ID)
	for slot := range old.Slots() {
		if slot.Field == field && old.Values[slot.Path] == name {
			return name
		}
	}
	message := model.Say("There is no %q to refer to. Give the id of one that exists, or add it first.", name)
	im.unresolved = append(im.unresolved, node.At(message))
	im.note(node.At(model.Say("Neither the file nor the site has %q, so this reference is left out.", name)))
	return ""
}
