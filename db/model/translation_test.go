package model_test

import (
	"fmt"
	"maps"
	"strings"
	"testing"

	"github.com/imprint-cms/imprint/db/model"
)

// visit opens an item's form once, and autosaves each pair of path and value in turn.
func visit(found model.Item, pairs ...string) model.Item {
	current := found
	for i := 0; i < len(pairs); i += 2 {
		next := with(current, pairs[i], pairs[i+1])
		next.TrackStale(found, current)
		current = next.Tidy()
	}
	return current
}

func TestStaleness(t *testing.T) {
	type marks = map[string]string
	for _, source := range model.Languages() {
		from, to := "summary."+string(source), "summary."+string(source.Other())
		agreed := item(service, from, "one", to, "jeden", "name.en", "Name", "name.pl", "Nazwa")
		stale := visit(agreed, from, "two")
		for name, test := range map[string]struct {
			got  model.Item
			want marks
		}{
			"saved unchanged":                    {visit(agreed, from, "one "), nil},
			"changed":                            {stale, marks{to: "one"}},
			"changed again":                      {visit(stale, from, "three"), marks{to: "one"}},
			"changed back":                       {visit(stale, from, "one"), nil},
			"changed back in one visit":          {visit(agreed, from, "two", from, "one"), nil},
			"retyped":                            {visit(agreed, from, "", from, "tw", from, "two"), marks{to: "one"}},
			"another field changed":              {visit(stale, "category", model.Advisory), marks{to: "one"}},
			"both changed in one visit":          {visit(agreed, from, "two", to, "dw", to, "dwa"), nil},
			"translated over several autosaves":  {visit(stale, to, "", to, "d", to, "dw", to, "dwa"), nil},
			"translation begun and abandoned":    {visit(stale, to, "d", to, "jeden"), marks{to: "one"}},
			"missing text typed over autosaves":  {visit(item(service, from, "one"), to, "j", to, "je", to, "jeden"), nil},
			"both written in one visit":          {visit(item(service), from, "o", to, "j", from, "one", to, "jeden"), nil},
			"translation changed on later visit": {visit(visit(stale, to, "dwa"), to, "trzy"), marks{from: "dwa"}},
		} {
			if !maps.Equal(test.got.Stale, test.want) {
				t.Errorf("from %s, %s: want %v, got %v", source, name, test.want, test.got.Stale)
			}
		}
		if warnings := stale.TranslationWarnings(); len(warnings) != 1 || warnings[0].Path != to || !warnings[0].Warning {
			t.Errorf("from %s: got %v", source, warnings)
		}
	}
}

func TestStalenessFollowsAnEntryAndCoversDefaults(t *testing.T) {
	list := item(service, "deliverables", "a b", "deliverables.a.en", "Report", "deliverables.a.pl", "Raport", "deliverables.b.en", "Retest", "deliverables.b.pl", "Retest")
	if got := visit(list, "deliverables.a.en", "Full report", "deliverables", "b a").Stale; len(got) != 1 || got["deliverables.a.pl"] != "Report" {
		t.Errorf("got %v", got)
	}
	if got := visit(item("wording"), "home.en", "Start").Stale; len(got) != 1 || got["home.pl"] != "Home" {
		t.Errorf("got %v", got)
	}
}

func TestMissingTranslationIsAProblemWithNoFallback(t *testing.T) {
	it := item(service, "id", "web-pentest", "category", model.Advisory, "name.en", "Name", "name.pl", "Nazwa", "summary.en", "Text", "summary.pl", " \u00a0\n")
	const want = "[service.web-pentest.summary.pl: Summary (Polish): Add the Polish text: the English one is filled in.]"
	if got := fmt.Sprint(it.Check()); got != want || it.Get("summary.pl") != "" {
		t.Errorf("got %s for %q", got, it.Get("summary.pl"))
	}
}

func TestOnlyAPageMayExistInOneLanguage(t *testing.T) {
	polish := item(page, "title.pl", "Praca", "body.pl", "Szukamy.")
	if problems := polish.Check(); len(problems) > 0 || polish.PagePath(model.English) != "" {
		t.Errorf("got %v and the path %q", problems, polish.PagePath(model.English))
	}
	if problems := with(polish, "title.en", "Jobs").Check(); len(problems) != 1 || problems[0].Path != "body.en" {
		t.Errorf("half an English page: got %v", problems)
	}
}

func TestNumbersThatDifferAreAWarning(t *testing.T) {
	for texts, odd := range map[[2]string]string{
		{"From 5,000.50 PLN in 3 days.", "Od 5\u00a0000,50 zł w 3 dni."}: "",
		{"Retest within 30 days", "Retest w ciągu 60 dni"}:               "30, 60",
		{"Top 10", "Dziesięć"}:                                           "10",
	} {
		warnings := item(service, "summary.en", texts[0], "summary.pl", texts[1]).TranslationWarnings()
		if (len(warnings) == 0) != (odd == "") || !strings.Contains(fmt.Sprint(warnings), odd) {
			t.Errorf("%q: want %q, got %v", texts, odd, warnings)
		}
	}
}
