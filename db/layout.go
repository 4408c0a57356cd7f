package db

import (
	"slices"
	"strings"
	"unicode"

	"github.com/imprint-cms/imprint/db/model"
)

// table is where some of a kind's plain fields are stored. Localised ones are all in "translations".
//
// A kind has a table of its own ("company", "services"), one for each group of fields
// ("company_identifiers") and one for each list ("company_founders"). Columns are the fields'
// keys in snake case.
type table struct {
	name string
	// list is empty unless the table has a row for each entry of that list.
	list    string
	keys    []string
	columns []string
}

func tablesOf(kind model.Kind) []table {
	var tables []table
	add := func(name, list, key, column string) {
		i := slices.IndexFunc(tables, func(t table) bool { return t.name == name })
		if i < 0 {
			i, tables = len(tables), append(tables, table{name: name, list: list})
		}
		tables[i].keys = append(tables[i].keys, key)
		tables[i].columns = append(tables[i].columns, `"`+snake(column)+`"`)
	}
	own := string(kind)
	if kind.Many() {
		own += "s"
	}
	for _, field := range kind.Fields() {
		group, column, grouped := strings.Cut(field.Key, ".")
		if group == string(kind) {
			group = "list"
		}
		switch sub := string(kind) + "_" + snake(group); {
		case field.Localised:
		case field.Type == model.List:
			for _, inner := range field.Entry {
				if inner.Localised {
					continue
				}
				if inner.Key == "" {
					add(sub, field.Key, "", "value")
				} else {
					add(sub, field.Key, inner.Key, inner.Key)
				}
			}
		case grouped:
			add(sub, "", field.Key, column)
		default:
			add(own, "", field.Key, field.Key)
		}
	}
	return tables
}

func snake(key string) string {
	var out strings.Builder
	for i, r := range key {
		if unicode.IsUpper(r) && !unicode.IsUpper(rune(key[i-1])) {
			out.WriteByte('_')
		}
		out.WriteRune(unicode.ToLower(r))
	}
	return out.String()
}

// writeDraft replaces an item's rows. An empty item leaves none.
func (tx *tx) writeDraft(it model.Item) error {
	tables := tablesOf(it.Kind())
	if err := tx.clearDraft(it.ID, tables); err != nil || len(it.Values)+len(it.Stale) == 0 {
		return err
	}
	entryRows := map[string]int64{}
	for list := range it.Lists() {
		for position, entry := range it.Entries(list.Key) {
			row, err := tx.insert(`INSERT INTO entries (item_id, list, entry_id, position) VALUES (?, ?, ?, ?)`, it.ID, list.Key, entry, position)
			if err != nil {
				return err
			}
			entryRows[model.Path(list.Key, entry)] = row
		}
	}
	for _, t := range tables {
		if t.list == "" {
			if err := tx.insertRow(t, "item_id", it.ID, func(key string) string { return it.Values[key] }); err != nil {
				return err
			}
		}
		for _, entry := range it.Entries(t.list) {
			path := model.Path(t.list, entry)
			if err := tx.insertRow(t, "entry", entryRows[path], func(key string) string { return it.Values[model.Path(path, key)] }); err != nil {
				return err
			}
		}
	}
	return tx.insertTranslations(it, entryRows)
}

func (tx *tx) clearDraft(id model.ItemID, tables []table) error {
	names := []string{"translations", "entries"}
	for _, t := range tables {
		if t.list == "" {
			names = append(names, t.name)
		}
	}
	for _, name := range names {
		if err := tx.exec(`DELETE FROM `+name+` WHERE item_id = ?`, id); err != nil {
			return err
		}
	}
	return nil
}

func (tx *tx) insertRow(t table, ownerColumn string, owner any, value func(key string) string) error {
	args := []any{owner}
	for _, key := range t.keys {
		args = append(args, value(key))
	}
	return tx.exec(`INSERT INTO `+t.name+` (`+ownerColumn+`, `+strings.Join(t.columns, ", ")+`) VALUES (?`+strings.Repeat(", ?", len(t.keys))+`)`, args...)
}

func (tx *tx) insertTranslations(it model.Item, entryRows map[string]int64) error {
	for slot := range it.Slots() {
		text, source := it.Values[slot.Path], it.Stale[slot.Path]
		if slot.Lang == "" || text == "" && source == "" {
			continue
		}
		var entry int64
		if slot.List != nil {
			entry = entryRows[model.Path(slot.List.Key, slot.Entry)]
		}
		if err := tx.exec(`INSERT INTO translations VALUES (?, ?, ?, ?, ?, ?)`, it.ID, nullable(entry), slot.Field.Key, slot.Lang, text, nullable(source)); err != nil {
			return err
		}
	}
	return nil
}

// readDraft is the inverse of writeDraft.
func (tx *tx) readDraft(id model.ItemID) (model.Item, error) {
	it := model.NewItem(id)
	set := func(into map[string]string, path, value string) {
		if value != "" {
			into[path] = value
		}
	}
	var list, entries, path, text, source string
	err := tx.each([]any{&list, &entries}, func() { it.Values[list] = entries },
		`SELECT list, group_concat(entry_id, ' ' ORDER BY position) FROM entries WHERE item_id = ? GROUP BY list`, id)
	if err != nil {
		return it, err
	}
	err = tx.each([]any{&path, &text, &source}, func() { set(it.Values, path, text); set(it.Stale, path, source) },
		`SELECT concat_ws('.', e.list, e.entry_id, nullif(t.field, ''), t.language), t.text, ifnull(t.stale_against, '')
		FROM translations t LEFT JOIN entries e ON e.id = t.entry WHERE t.item_id = ?`, id)
	if err != nil {
		return it, err
	}
	for _, t := range tablesOf(id.Kind()) {
		values := make([]string, len(t.keys))
		columns := []any{&path}
		for i := range values {
			columns = append(columns, &values[i])
		}
		query := `SELECT '', ` + strings.Join(t.columns, ", ") + ` FROM ` + t.name + ` WHERE item_id = ?`
		if t.list != "" {
			query = `SELECT e.list || '.' || e.entry_id, ` + strings.Join(t.columns, ", ") + ` FROM entries e JOIN ` + t.name + ` ON entry = e.id WHERE e.item_id = ?`
		}
		err := tx.each(columns, func() {
			for i, key := range t.keys {
				set(it.Values, strings.TrimPrefix(model.Path(path, key), "."), values[i])
			}
		}, query, id)
		if err != nil {
			return it, err
		}
	}
	return it, nil
}
