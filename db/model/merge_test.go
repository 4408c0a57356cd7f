package model_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/imprint-cms/imprint/db/model"
)

// edited draws what one person could do to a service. Their new entries and texts bear their name.
func edited(t *rapid.T, it model.Item, who string) model.Item {
	it = it.Clone()
	for list := range it.Lists() {
		entries := slices.DeleteFunc(it.Entries(list.Key), func(string) bool { return rapid.IntRange(0, 3).Draw(t, "remove") == 3 })
		if rapid.Bool().Draw(t, "reorder") {
			entries = rapid.Permutation(entries).Draw(t, "order")
		}
		for n := range rapid.IntRange(0, 3).Draw(t, "added") {
			entries = slices.Insert(entries, rapid.IntRange(0, len(entries)).Draw(t, "at"), fmt.Sprint(who, n))
		}
		it.SetEntries(list.Key, entries)
	}
	for slot := range it.Slots() {
		it.Values[slot.Path] = rapid.SampledFrom([]string{it.Values[slot.Path], it.Values[slot.Path], "", "same", who}).Draw(t, slot.Path)
	}
	return it.Tidy()
}

func twoEdits(t *rapid.T) (base, mine, theirs model.Item) {
	base = edited(t, item(service), "base")
	return base, edited(t, base, "mine"), edited(t, base, "theirs")
}

func TestMergeWithOneRealEditIsThatEdit(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		base, edit, _ := twoEdits(t)
		for _, sides := range [][2]model.Item{{edit, base}, {base, edit}, {edit, edit}} {
			if merged, conflicts := model.Merge(base, sides[0], sides[1]); !merged.Equal(edit) || len(conflicts) > 0 {
				t.Fatalf("want %v, got %v with %v", edit.Values, merged.Values, conflicts)
			}
		}
	})
}

func TestMergeLosesNoTypedText(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		base, mine, theirs := twoEdits(t)
		merged, conflicts := model.Merge(base, mine, theirs)
		for slot := range theirs.Slots() {
			if typed := theirs.Values[slot.Path]; typed != base.Values[slot.Path] && merged.Values[slot.Path] != typed {
				t.Fatalf("%s: their %q was overwritten with %q", slot.Path, typed, merged.Values[slot.Path])
			}
		}
		for slot := range mine.Slots() {
			was, my, their := base.Values[slot.Path], mine.Values[slot.Path], theirs.Values[slot.Path]
			reported := slices.ContainsFunc(conflicts, func(c model.Conflict) bool { return c.Slot.Path == slot.Path && c.Mine == mine.Value(slot) })
			if lost := my != was && merged.Values[slot.Path] != my; lost != reported || reported && their == was {
				t.Fatalf("%s: from %q to my %q and their %q gave %q; in conflict: %t", slot.Path, was, my, their, merged.Values[slot.Path], reported)
			}
		}
	})
}

// A form is sent again when the answer to its save was lost.
func TestMergingTheSameEditAgainChangesNoValue(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		base, mine, theirs := twoEdits(t)
		once, _ := model.Merge(base, mine, theirs)
		if twice, _ := model.Merge(base, mine, once); slices.ContainsFunc(model.Diff(once, twice), func(d model.Difference) bool { return !d.Reordered }) {
			t.Fatalf("%v, then %v", once.Values, twice.Values)
		}
	})
}

func TestMergeOfLists(t *testing.T) {
	base := item(service, "standards", "a b c", "standards.a", "A", "standards.b", "B", "standards.c", "C")
	for name, test := range map[string]struct {
		mine, theirs model.Item
		want         string
	}{
		"a move and an edit":      {with(base, "standards", "c a b"), with(base, "standards.a", "A2"), "C A2 B"},
		"a move and an addition":  {with(base, "standards", "c a b"), with(base, "standards", "a x b c", "standards.x", "X"), "C A X B"},
		"two removals":            {with(base, "standards", "b c"), with(base, "standards", "a b"), "B"},
		"a removal and its edit":  {with(base, "standards", "a c"), with(base, "standards.b", "B2"), "A B2 C"},
		"an edit and its removal": {with(base, "standards.b", "B2"), with(base, "standards", "a c"), "A B2 C"},
	} {
		merged, conflicts := model.Merge(base, test.mine, test.theirs)
		var got []string
		for _, entry := range merged.Entries("standards") {
			got = append(got, merged.Get("standards."+entry))
		}
		if strings.Join(got, " ") != test.want || len(conflicts) > 0 {
			t.Errorf("%s: want %s, got %v with %v", name, test.want, got, conflicts)
		}
	}
}
