package transfer_test

import (
	"flag"
	"os"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/db/transfer"
)

// TestMain makes the property tests repeatable and quick. Flags on the command line still win.
func TestMain(m *testing.M) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "25", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	os.Exit(m.Run())
}

func awkwardText() *rapid.Generator[string] {
	piece := rapid.OneOf(rapid.StringN(0, 5, -1), rapid.SampledFrom([]string{
		"", " ", "\n", "\r\n", "\t", "=", "+", "-", "@", "'", `"`, ";", ",", `\`, "<b>&amp;", "]]>", "_x000D_", "x0041_", "_x005F_", "_xD800_",
		"Łódź", "z\u0307", "😀", "007", "1e3", "true", "#NAME?", "key", "contact", "a", "~2", "#1/2", "\ufeff", "\u00a0",
	}))
	return rapid.Map(rapid.SliceOfN(piece, 0, 4), func(pieces []string) string { return strings.Join(pieces, "") })
}

// anySite draws drafts as wrong as the store accepts: any text in any field, empty and clashing
// handles, blank entries, stale marks, and references to items that are gone.
func anySite(t *rapid.T) *site {
	s := newSite(t)
	ids := model.FixedIDs()
	for _, kind := range model.KindsWhere(model.Kind.HasPage) {
		for range rapid.IntRange(0, 2).Draw(t, "items") {
			ids = append(ids, model.NewItemID(kind))
		}
	}
	gone := model.NewItemID(model.KindPage)
	targets := []string{"", string(gone)}
	for _, id := range ids {
		if id.Kind().Many() {
			targets = append(targets, string(id))
		}
	}
	text := awkwardText()
	for _, id := range ids {
		if id.Fixed() && rapid.Bool().Draw(t, "never saved") {
			continue
		}
		it := model.NewItem(id)
		for list := range it.Lists() {
			it.SetEntries(list.Key, []string{"a", "b", "c"}[:rapid.IntRange(0, 3).Draw(t, "entries")])
		}
		for slot := range it.Slots() {
			value := text.Draw(t, "text")
			switch {
			case slot.Field.IsRef():
				value = rapid.SampledFrom(targets).Draw(t, "target")
				if !slices.Contains(slot.Field.Targets(), model.ItemID(value).Kind()) {
					value = ""
				}
			case slot.Path == "id":
				value = rapid.SampledFrom([]string{"", "a", "a~2", "contact", value}).Draw(t, "handle")
			case slot.Field.Type == model.Markdown && rapid.IntRange(0, 15).Draw(t, "long") == 7:
				value = "x" + strings.Repeat(value, 60_000/(len(value)+1)) + "x"
			case slot.Field.IsProse() && len(value)%5 == 0:
				it.Stale[slot.Path] = value + "was"
			}
			it.Values[slot.Path] = value
		}
		s.save(it.Tidy())
	}
	return s
}

func TestExportThenImportOfTheContentFileChangesNothing(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := anySite(t)
		plan, err := transfer.PlanContent([]byte(s.export()), s.drafts, rapid.Bool().Draw(t, "replace"))
		must(t, err)
		for _, edit := range plan.Batch.Edits {
			t.Fatalf("changed:\n%+q\n%+q", s.drafts.Item(edit.Item.ID), edit.Item)
		}
	})
}

func TestContentFileCarriesEveryTextToAnotherSite(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		from := anySite(t)
		values := func(s *site) (all []string) {
			for _, it := range s.drafts.All() {
				if it.ID.Fixed() && it.Kind().Many() && len(it.Values) == 0 { // A list that was saved empty is among the items, and one never saved is not.
					continue
				}
				for slot := range it.Slots() {
					// An article that has no id is given one.
					if it.Kind() != model.KindVersions && (slot.Path != "id" || !it.Kind().HandleFollowsTitle()) && !slot.Field.IsRef() && it.Value(slot) != "" && !slot.Field.Managed {
						all = append(all, it.Value(slot))
					}
				}
			}
			return all
		}
		wantEqual(t, values(newSite(t, from.export())), values(from))
	})
}

func TestTranslationFilesCarryAnyTextUnchanged(t *testing.T) {
	for _, format := range formats() {
		t.Run(string(format), func(t *testing.T) {
			rapid.Check(t, func(t *rapid.T) {
				s := anySite(t)
				exported := s.handOff(format, transfer.ExportOptions{Target: rapid.SampledFrom(model.Languages()).Draw(t, "target")})
				wantEqual(t, s.plan(exported, format), transfer.TranslationPlan{})

				// Had any cell come back different, it would now be a conflict.
				for _, text := range transfer.Texts(s.drafts) {
					text.Item.Values[text.Slot.Path], text.Item.Values[text.Slot.In(model.Polish).Path] = "Changed", "Zmienione"
				}
				wantEqual(t, s.plan(exported, format), transfer.TranslationPlan{})
			})
		})
	}
}
