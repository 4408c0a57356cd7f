package transfer

import (
	"encoding/base64"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/db/transfer/jsontree"
)

// ExportContent writes all the drafts as a content file. imageFile returns the bytes of an image or a file.
func ExportContent(w io.Writer, drafts model.Snapshot, imageFile func(hash string) ([]byte, error)) error {
	return ExportContentAt(w, drafts, "", imageFile)
}

// ExportContentAt is ExportContent with a bookmark, by which an import tells what has changed here since.
func ExportContentAt(
	w io.Writer, drafts model.Snapshot, bookmark string, imageFile func(hash string) ([]byte, error),
) error {
	return exportContent(w, drafts, bookmark, func(node *jsontree.Node, it model.Item) {
		node.Put(imageDataKey, &jsontree.Node{Kind: jsontree.String, Load: func() (string, error) {
			data, err := imageFile(it.StoredHash())
			if err != nil {
				return "", fmt.Errorf("read %s: %w", it.Key(), err)
			}
			return base64.StdEncoding.EncodeToString(data), nil
		}})
	})
}

func exportContent(
	w io.Writer, drafts model.Snapshot, bookmark string, enclose func(*jsontree.Node, model.Item),
) error {
	e := exporter{handles: model.UniqueHandles(drafts.All()), enclose: enclose}
	root := &jsontree.Node{Kind: jsontree.Object}
	root.Put(formatKey, &jsontree.Node{Kind: jsontree.Number, Text: contentFormat})
	if bookmark != "" {
		root.Put(exportedKey, textNode(bookmark))
	}
	for _, kind := range contentKinds() {
		root.Put(contentKey(kind), e.kind(kind, drafts.Items(kind)))
	}
	return root.Write(w)
}

type exporter struct {
	handles map[model.ItemID]string
	// enclose gives the node of an image or a file its bytes.
	enclose func(*jsontree.Node, model.Item)
}

func (e exporter) kind(kind model.Kind, items []model.Item) *jsontree.Node {
	if isBareList(kind) {
		return e.list(items[0], &kind.Fields()[0])
	}
	if !kind.Many() {
		return e.item(items[0])
	}
	array := &jsontree.Node{Kind: jsontree.Array}
	for _, it := range items {
		// An unchanged built-in page is still needed if an import would take another page for it.
		sharesHandle := func(other model.Item) bool { return other.ID != it.ID && other.Handle() == it.Handle() }
		if it.ID.Fixed() && len(it.Values) == 0 && !slices.ContainsFunc(items, sharesHandle) {
			continue
		}
		node := e.item(it)
		if kind.InLibrary() {
			e.addBytes(node, it)
		}
		array.Children = append(array.Children, node)
	}
	return array
}

func (e exporter) addBytes(node *jsontree.Node, it model.Item) {
	if len(it.FormerNames()) > 0 {
		names := &jsontree.Node{Kind: jsontree.Array}
		for _, name := range it.FormerNames() {
			names.Children = append(names.Children, textNode(name))
		}
		node.Put(formerNamesKey, names)
	}
	if it.StoredHash() != "" {
		e.enclose(node, it)
	}
}

func (e exporter) item(it model.Item) *jsontree.Node {
	node := &jsontree.Node{Kind: jsontree.Object}
	if it.Handle() != "" {
		node.Put(handleKey(it.Kind()), textNode(it.Handle()))
	}
	// An absent setting changes nothing, so an empty or default one has to be spelled out.
	complete := it.Kind().ContentForm() == model.SpelledOut
	for _, field := range contentFields(it) {
		if field.Type == model.List {
			if complete || it.Values[field.Key] != "" {
				node.Put(field.Key, e.list(it, field))
			}
			continue
		}
		for _, slot := range it.SlotsOf(field) {
			if complete || it.Values[slot.Path] != "" {
				node.Put(keyOf(slot), e.value(field, it.Value(slot)))
			}
		}
	}
	return node
}

func (e exporter) list(it model.Item, list *model.Field) *jsontree.Node {
	columns, entries := entryColumns(list), entriesOf(it, list)
	plain := func(column int) *jsontree.Node {
		array := &jsontree.Node{Kind: jsontree.Array}
		for _, values := range entries {
			array.Children = append(array.Children, e.value(columns[column].Field, values[column]))
		}
		return array
	}
	if IsListPerLanguage(list) {
		node := &jsontree.Node{Kind: jsontree.Object}
		for column, slot := range columns {
			node.Put(keyOf(slot), plain(column))
		}
		return node
	}
	if len(columns) == 1 && list.Entry[0].Key == "" {
		return plain(0)
	}
	array := &jsontree.Node{Kind: jsontree.Array}
	for _, values := range entries {
		if list.Entry[0].LongKey != "" && strings.Join(values[1:], "") == "" {
			array.Children = append(array.Children, e.value(columns[0].Field, values[0]))
			continue
		}
		node := &jsontree.Node{Kind: jsontree.Object}
		for column, slot := range columns {
			if values[column] != "" {
				node.Put(keyOf(slot), e.value(slot.Field, values[column]))
			}
		}
		array.Children = append(array.Children, node)
	}
	return array
}

func (e exporter) value(field *model.Field, value string) *jsontree.Node {
	switch field.Type {
	case model.Number:
		if n, err := strconv.ParseInt(value, 10, 32); err == nil && strconv.FormatInt(n, 10) == value {
			return &jsontree.Node{Kind: jsontree.Number, Text: value}
		}
		return typedNode(value)
	case model.Bool:
		if value == "true" || value == "false" {
			return &jsontree.Node{Kind: jsontree.Bool, Text: value}
		}
		return typedNode(value)
	}
	// A reference to an item that is gone stays as it is stored.
	if id := model.ItemID(value); e.handles[id] != "" && slices.Contains(field.Targets(), id.Kind()) {
		return textNode(referenceTo(field, id.Kind(), e.handles[id]))
	}
	return textNode(value)
}

func textNode(text string) *jsontree.Node { return &jsontree.Node{Kind: jsontree.String, Text: text} }

func typedNode(text string) *jsontree.Node {
	node := &jsontree.Node{Kind: jsontree.Object}
	node.Put(typedKey, textNode(text))
	return node
}
