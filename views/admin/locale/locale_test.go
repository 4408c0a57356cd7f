package locale

import (
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/imprint-cms/imprint/db/model"
)

func catalogue(t *testing.T, lang model.Lang) (messages map[string]Forms) {
	t.Helper()
	data, err := files.ReadFile(string(lang) + ".json")
	if err == nil {
		err = json.Unmarshal(data, &messages)
	}
	if err != nil {
		t.Fatal(err)
	}
	return messages
}

var verbPattern = regexp.MustCompile(`%[-+#0-9.]*(?:\[(\d+)\])?([a-zA-Z%])`)

// verbs maps each argument, from 1, to the verb that prints it.
func verbs(format string) map[int]string {
	found, next := map[int]string{}, 1
	for _, match := range verbPattern.FindAllStringSubmatch(format, -1) {
		if index, err := strconv.Atoi(match[1]); err == nil {
			next = index
		}
		if match[2] != "%" {
			found[next] = match[2]
			next++
		}
	}
	return found
}

// countsSomething finds a first number that a plural noun follows, as in "3 unpublished changes".
var countsSomething = regexp.MustCompile(`^[^%]*(?:%[^d][^%]*)*%d (?:(?:more|other|unpublished|public|stale|missing|recovery) )?[a-z]{3,}s\b`)

func TestEveryMessageIsTranslated(t *testing.T) {
	polish, english := catalogue(t, model.Polish), catalogue(t, model.English)
	used := map[string]bool{}
	for _, u := range append(usesInSource(t), usesInDescriptions()...) {
		if want := len(verbs(u.format)); want != u.args {
			t.Errorf("%s: %q takes %d arguments, and is given %d", u.where, u.format, want, u.args)
		}
		if used[u.format] {
			continue
		}
		used[u.format] = true
		if polish[u.format] == nil {
			t.Errorf("%s: pl.json lacks %q", u.where, u.format)
		} else if countsSomething.MatchString(u.format) && !strings.Contains(u.format, "release %d") && english[u.format] == nil {
			t.Errorf("%s: en.json lacks the plural forms of %q", u.where, u.format)
		}
	}
	for name, messages := range map[string]map[string]Forms{"pl.json": polish, "en.json": english} {
		for format := range messages {
			if !used[format] {
				t.Errorf("%s: nothing uses %q", name, format)
			}
		}
	}
}

func TestTranslationsKeepTheirArgumentsAndPluralForms(t *testing.T) {
	english := catalogue(t, model.English)
	for lang, plurals := range map[model.Lang][]string{model.English: {"one", "other"}, model.Polish: {"few", "many", "one"}} {
		for format, forms := range catalogue(t, lang) {
			want := []string{"other"}
			if english[format] != nil || len(forms) > 1 {
				want = plurals
				if !strings.Contains(format, "%d") {
					t.Errorf("%s: %q has plural forms and no number", lang, format)
				}
			}
			if got := slices.Sorted(maps.Keys(forms)); !slices.Equal(got, want) {
				t.Errorf("%s: %q has the forms %v, want %v", lang, format, got, want)
			}
			for _, translated := range forms {
				if translated == "" || !maps.Equal(verbs(translated), verbs(format)) {
					t.Errorf("%s: %q does not take the arguments of %q", lang, translated, format)
				}
			}
		}
	}
}

func TestNumbersPickTheirPluralForm(t *testing.T) {
	for lang, wants := range map[model.Lang]map[int]string{
		model.English: {0: "Publish 0 changes", 1: "Publish 1 change", 2: "Publish 2 changes"},
		model.Polish:  {0: "Opublikuj 0 zmian", 1: "Opublikuj 1 zmianę", 2: "Opublikuj 2 zmiany", 5: "Opublikuj 5 zmian", 12: "Opublikuj 12 zmian", 22: "Opublikuj 22 zmiany"},
	} {
		for n, want := range wants {
			if got := (Locale{Lang: lang}).Say(model.Say("Publish %d changes", n)); got != want {
				t.Errorf("got %q, want %q", got, want)
			}
		}
	}
}

func TestNestedMessagesAreTranslatedAndTypedTextIsNot(t *testing.T) {
	got := Locale{Lang: model.Polish}.Say(model.Say("%v (%v)", model.Verbatim("Company"), model.KindCompany.Label()))
	if got != "Company (Firma)" {
		t.Errorf("got %q", got)
	}
}

func TestDatesAreInTheReadersLanguageAndTheSitesZone(t *testing.T) {
	l, at := Locale{Lang: model.Polish, Zone: time.FixedZone("", 2*60*60)}, time.Date(2030, 9, 30, 23, 5, 0, 0, time.UTC)
	if got := l.Day(at) + " " + l.Clock(at); got != "1 paź 2030 01:05" {
		t.Errorf("got %q", got)
	}
}

func TestPreferredLanguage(t *testing.T) {
	for header, want := range map[string]model.Lang{"": model.English, "de, pl-PL;q=0.8, en;q=0.5": model.Polish, "en-GB, pl;q=0.9": model.English, ";;;": model.English} {
		if got := Preferred(header); got != want {
			t.Errorf("%q: got %s, want %s", header, got, want)
		}
	}
}
