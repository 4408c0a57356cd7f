package model_test

import (
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/imprint-cms/imprint/db/model"
)

func withBody(body string) model.Item {
	it := model.NewItem(service)
	it.Values["body.en"] = body
	return it.Tidy()
}

// mergeBodies returns what each side of the conflict offers, or the merged body twice.
func mergeBodies(base, mine, theirs string) (withMine, withTheirs string) {
	merged, conflicts := model.MergeTyping(withBody(base), withBody(mine), withBody(theirs))
	if len(conflicts) > 0 {
		return conflicts[0].Mine, conflicts[0].Theirs
	}
	return merged.Get("body.en"), merged.Get("body.en")
}

func TestTwoPeopleEditOneBody(t *testing.T) {
	// A space parts two paragraphs, and a slash two lines.
	spelt := strings.NewReplacer(" ", "\n\n", "/", "\n").Replace
	for _, test := range []struct{ name, base, mine, theirs, withMine, withTheirs string }{
		{"paragraphs apart", "a b c", "A b c", "a b C", "A b C", "A b C"},
		{"neighbours", "a b", "A b", "a B", "A B", "A B"},
		{"lines of one list", "a/b/c", "a/B/c", "a/b/C", "a/B/C", "a/B/C"},
		{"one adds below what the other edits", "a b", "a b c", "a B", "a B c", "a B c"},
		{"one adds at the top", "a b", "z a b", "A b", "z A b", "z A b"},
		{"one deletes, and the other edits the next", "a b c", "a c", "a b C", "a C", "a C"},
		{"the same paragraph", "a b c d", "A mine c d", "a theirs c D", "A mine c D", "A theirs c D"},
		{"one deletes what the other edits", "a b c", "a c", "a B c", "a c", "a B c"},
		{"both add at the end", "a", "a mine", "a theirs", "a mine", "a theirs"},
		{"both start the body", "", "mine", "theirs", "mine", "theirs"},
		{"both add one block of code", "a ```/b/``` c", "a ```/b/``` ```/d/``` c", "A ```/b/``` ```/d/``` c", "A ```/b/``` ```/d/``` c", "A ```/b/``` ```/d/``` c"},
		{"both move one paragraph", "a b c d e f", "b c a d e f", "b c d e a f", "b c a d e f", "b c d e a f"},
		{"a column and a row of one table", "a |1|2|/|3|4|", "A |1|/|3|", "a |1|2|/|3|4|/|5|6|", "A |1|/|3|", "A |1|2|/|3|4|/|5|6|"},
		{"one goes on with a list that the other deletes", "a -1/-2 b", "a b", "a -1/-2/-3 b", "a b", "a -1/-2/-3 b"},
		{"both add a footnote with one label", "a b c", "a[^1] [^1]:x b c", "a b c[^1] [^1]:y", "a[^1] [^1]:x b c", "a b c[^1] [^1]:y"},
		{"an edit that is sent twice", "a b", "A b", "A B", "A B", "A B"},
		{"an addition that is sent twice is not doubled", "a b", "a b c", "a B c", "a b c", "a B c"},
	} {
		withMine, withTheirs := mergeBodies(spelt(test.base), spelt(test.mine), spelt(test.theirs))
		if withMine != spelt(test.withMine) || withTheirs != spelt(test.withTheirs) {
			t.Errorf("%s: got %q and %q", test.name, withMine, withTheirs)
		}
	}
}

func TestNoParagraphThatSomeoneTypedIsLostOrDoubled(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		base := strings.Fields("one two three four five six")
		edit := func(who string) string {
			var paragraphs []string
			for i, was := range base {
				typed := fmt.Sprint(who, i)
				paragraphs = append(paragraphs, rapid.SampledFrom([][]string{{was}, {was}, {was}, {typed}, {was, typed}, {}}).Draw(t, typed)...)
			}
			return strings.Join(paragraphs, "\n\n")
		}
		mine, theirs := edit("mine"), edit("theirs")
		withMine, withTheirs := mergeBodies(strings.Join(base, "\n\n"), mine, theirs)
		for own, result := range map[string]string{mine: withMine, theirs: withTheirs} {
			for paragraph := range strings.FieldsSeq(own) {
				typed := strings.ContainsAny(paragraph, "012345")
				if count := strings.Count(result, paragraph); count > 1 || typed && count == 0 {
					t.Fatalf("%q stands %d times in %q", paragraph, count, result)
				}
			}
		}
	})
}
