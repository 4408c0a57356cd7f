package model_test

import (
	"slices"
	"testing"

	"github.com/imprint-cms/imprint/db/model"
)

func TestARewrittenPassageIsNotShuffledWithItsReplacement(t *testing.T) {
	got := model.WordDiff("A test that finds flaws, by hand.", "A test with one retest, by hand.")
	want := []model.Span{{Text: "A test "}, {Text: "that finds flaws", Removed: true}, {Text: "with one retest", Added: true}, {Text: ", by hand."}}
	if !slices.Equal(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestDigitsInALinksAddressAreNotNumbersToCompare(t *testing.T) {
	page := model.NewItem(model.NewItemID(model.KindPage))
	page.Values["body.en"], page.Values["body.pl"] = "[Audit](/en/iso-27001/) in 5 days", "[Audyt](/pl/norma/) w 5 dni"
	if warnings := page.TranslationWarnings(); len(warnings) != 0 {
		t.Errorf("warned: %v", warnings)
	}
}
