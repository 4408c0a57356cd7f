package admin

import (
	"context"
	"slices"
	"strings"

	"github.com/imprint-cms/imprint/db/model"
)

// ItemDiff is two states of one item.
type ItemDiff struct {
	Before, After model.Item
	// Added and Removed say that the site had, or will have, no such item to show.
	Added, Removed bool
	// With TakesComments, each row offers to start one, and shows the Comments on its slot.
	TakesComments bool
	Comments      model.Comments
}

// NewItemDiff compares an item between two snapshots.
func NewItemDiff(before, after model.Snapshot, id model.ItemID) ItemDiff {
	absent := func(s model.Snapshot) bool {
		revision, found := s[id]
		return !id.Fixed() && (!found || revision.Item.Hidden())
	}
	return ItemDiff{
		Before:  before.Item(id),
		After:   after.Item(id),
		Added:   absent(before) || len(before) == 0,
		Removed: absent(after),
	}
}

// named is the state to take the item's title from.
func (d ItemDiff) named() model.Item {
	isUntitled := d.After.Title(model.English).Error() == d.After.Handle() && !d.After.Kind().InLibrary()
	lostItsTitle := isUntitled && len(d.Before.Values) > 0
	if len(d.After.Values) == 0 || lostItsTitle {
		return d.Before
	}
	return d.After
}

type diffRow struct {
	label string
	lang  model.Lang
	spans []model.Span
	// path is empty for a row that is not one slot.
	path string
}

// diffRows shows a list as a whole when its order changed, or when staff never see its entries one by one.
func diffRows(ctx context.Context, d ItemDiff) []diffRow {
	if d.After.Kind() == model.KindVersions {
		return versionRows(ctx, model.ReadVersions(d.Before), model.ReadVersions(d.After))
	}
	var rows []diffRow
	whole := map[*model.Field]bool{}
	for _, difference := range model.Diff(d.Before, d.After) {
		slot, list := difference.Slot, difference.Slot.List
		switch {
		case difference.Reordered:
			list = slot.Field
		case slot.Field.Managed:
			continue
		case list == nil || !list.Managed:
			before, after := display(ctx, slot.Field, difference.Before), display(ctx, slot.Field, difference.After)
			spans := model.WordDiff(before, after)
			rows = append(rows, diffRow{say(ctx, difference.Label()), slot.Lang, shorten(spans), slot.Path})
			continue
		}
		if !whole[list] && !d.After.Kind().InLibrary() {
			whole[list] = true
			spans := model.WordDiff(entryLines(ctx, d.Before, list), entryLines(ctx, d.After, list))
			label := described(ctx, list.Label)
			if !list.Managed { // Those are nothing but an order, and are named so.
				label = t(ctx, "%v (order)", model.Message{Format: list.Label})
			}
			rows = append(rows, diffRow{label, "", shorten(spans), ""})
		}
	}
	return rows
}

// versionRows says what happens to each API version, in the words of the buttons that did it.
func versionRows(ctx context.Context, before, after model.Versions) []diffRow {
	var rows []diffRow
	add := func(name, what string) { rows = append(rows, diffRow{label: name, spans: []model.Span{{Text: what}}}) }
	for _, name := range model.APIVersions() {
		oldSunset, wasOn := before.Enabled[name]
		sunset, isOn := after.Enabled[name]
		if isOn && !wasOn {
			add(name, t(ctx, "Enable %s", name))
		} else if wasOn && !isOn {
			add(name, t(ctx, "Switch %s off", name))
		}
		if after.Current == name && before.Current != name {
			add(name, t(ctx, "Make %s current", name))
		}
		switch {
		case sunset.Equal(oldSunset):
		case oldSunset.IsZero():
			add(name, t(ctx, "Deprecate %s, with its sunset on %s", name, utcDay(ctx, sunset)))
		case sunset.IsZero():
			add(name, t(ctx, "Drop the sunset of %s", utcDay(ctx, oldSunset)))
		default:
			add(name, t(ctx, "Move the sunset from %s to %s", utcDay(ctx, oldSunset), utcDay(ctx, sunset)))
		}
	}
	return rows
}

// newPicture reports whether an image has had its picture replaced.
func (d ItemDiff) newPicture() bool {
	before, after := imageURL(d.Before), imageURL(d.After)
	return before != "" && after != "" && before != after
}

func (d ItemDiff) newFile() bool {
	before, after := d.Before.StoredHash(), d.After.StoredHash()
	return before != "" && after != "" && before != after && imageURL(d.After) == ""
}

// entryLines gives each entry's first value on a line.
func entryLines(ctx context.Context, it model.Item, list *model.Field) string {
	var lines []string
	for _, entry := range it.Entries(list.Key) {
		first := model.EntrySlots(list, entry, 0)[0]
		lines = append(lines, display(ctx, first.Field, it.Value(first)))
	}
	return strings.Join(lines, "\n")
}

// display is a stored value as staff know it.
func display(ctx context.Context, field *model.Field, value string) string {
	switch {
	case value == "":
	case field.IsRef():
		return nameOf(ctx, model.ItemID(value))
	case field.Type == model.Moment:
		return model.LocalMoment(value, shell(ctx).Zone)
	case field.Type == model.Bool && value == "true":
		return t(ctx, "Yes")
	case field.Type == model.Bool && value == "false":
		return t(ctx, "No")
	case field.Type == model.Choice:
		if i := slices.IndexFunc(field.Options, func(o model.Option) bool { return o.Value == value }); i >= 0 {
			return described(ctx, field.Options[i].Label)
		}
	}
	return value
}

// shorten leaves only some context around each change in a long text.
func shorten(spans []model.Span) []model.Span {
	const context = 120
	for i, span := range spans {
		text := []rune(span.Text)
		if span.Added || span.Removed || len(text) < 3*context {
			continue
		}
		head, tail := string(text[:context]), string(text[len(text)-context:])
		if i == 0 {
			head = ""
		} else if i == len(spans)-1 {
			tail = ""
		}
		spans[i].Text = head + " […] " + tail
	}
	return spans
}
