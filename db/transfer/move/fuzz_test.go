package move_test

import (
	"errors"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/db/transfer/move"
	"github.com/imprint-cms/imprint/db/transfer/move/internal/source"
)

// wantMovesOrRefuses holds for any source: it is refused in words for staff, or it arrives and nothing in it blocks a publish.
func wantMovesOrRefuses(t *testing.T, old files) {
	opened, err := move.Receive("site.zip", old.zipped(t), today)
	var plan move.Plan
	if err == nil {
		defer func() { must(t, opened.Close()) }()
		plan, err = opened.Plan(t.Context(), move.Request{})
	}
	if _, isForStaff := errors.AsType[model.Message](err); err != nil && !isForStaff {
		t.Fatalf("the refusal is %v", err)
	}
	for _, problem := range plan.Problems {
		if kind := problem.Item.Kind(); kind != model.KindCompany && kind != model.KindContact {
			t.Fatalf("%v\n%v", problem, problem.Item.Values)
		}
	}
}

// fuzzForm changes one text file of a fixture at a time.
func fuzzForm(f *testing.F, form string) {
	old := fixture(f, form)
	names := slices.DeleteFunc(slices.Sorted(maps.Keys(old)), func(name string) bool { return strings.HasSuffix(name, ".png") || strings.HasSuffix(name, ".pdf") })
	for i, name := range names {
		f.Add(uint8(i), old[name])
	}
	f.Fuzz(func(t *testing.T, which uint8, text string) {
		changed := maps.Clone(old)
		changed[names[int(which)%len(names)]] = text
		wantMovesOrRefuses(t, changed)
	})
}

func FuzzHugo(f *testing.F) { fuzzForm(f, "hugo") }

func FuzzJekyll(f *testing.F) { fuzzForm(f, "jekyll") }

func FuzzWordPress(f *testing.F) { fuzzForm(f, "wordpress") }

func FuzzBody(f *testing.F) {
	for _, seed := range []string{
		"[a]() ![]() [](#x) [b](<a b>) [[c](/x)](/y) ![[d](/e)](a.png) <https://a.example> <std::vector> www.example.org",
		"[![a](a.png)](a.png) [a](a.png) ![a](b.pdf) [a][r] [^1]\n\n[r]: /a/#top \"t\"\n[^1]: [n](gone)",
		"::articles\n\n:::gallery\n\n<details><summary>S</summary>\n\n- <a href=\"javascript:x\">j</a>\n\n</details>",
		"| a | b |\n|---|---|\n| [x](ftp://h/a|b) | <img src=a.png> |\n\n# H {#id}\n\n[h](#id) [m](mailto:) [t](tel:1) [s](//h/p) [q](http:x)",
		"![d](data:image/png;base64,AAAA) {{< a b=\"c\" >}}{% if x %}{{ y }}{% endif %}{{< /a >}}",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		old := files{"a.md": entry("title: A", text), "b.html": entry("title: B", text), "a.png": picture("a"), "b.pdf": "%PDF-1.4"}
		wantMovesOrRefuses(t, old)
		old["_config.yml"] = "title: T"
		wantMovesOrRefuses(t, old)
	})
}

func TestASourcePastALimitIsRefusedOrListed(t *testing.T) {
	s := newSite(t).move(files{"a.md": entry("title: A", "Text."), "huge.md": strings.Repeat("a", source.MaxTextBytes+1)})
	s.wantPages("page.a").wantToDos("huge.md: This file is over the limit of 4 MB")
	many := files{}
	for i := range model.MaxPages + 1 {
		many[strings.Repeat("a", i%70+1)+strings.Repeat("b", i/70)+".md"] = "Text."
	}
	wantText(t, newSite(t).try(many).Error(), "the limit is 5000")
}

func TestWhatIsNoOldSiteIsLeftToOtherReaders(t *testing.T) {
	for name, data := range map[string]string{
		"site.json": `{"format": 1, "note": "wordpress.org/export/"}`, "empty": "",
		"site.zip": files{"content.json": "{}", "files/notes.md": "# Notes"}.zipped(t).String(),
	} {
		if _, err := move.Receive(name, strings.NewReader(data), today); !errors.Is(err, move.ErrNotASite) {
			t.Errorf("%s: %v", name, err)
		}
	}
	for name, data := range map[string]string{"feed.xml": "<rss/>", "cut.xml": fixture(t, "wordpress")["export.xml"][:2000]} {
		if _, err := move.Receive(name, strings.NewReader(data), today); err == nil || errors.Is(err, move.ErrNotASite) {
			t.Errorf("%s: %v", name, err)
		}
	}
}
