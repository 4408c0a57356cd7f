package transfer_test

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/db/transfer"
)

const (
	service        = "service.web-pentest"
	englishSummary = "A manual test of your web application."
	polishSummary  = "Ręczny test Twojej aplikacji webowej."
)

func formats() []transfer.Format {
	return []transfer.Format{transfer.CSV, transfer.XLSX, transfer.XLIFF}
}

func eachFormat(t *testing.T, test func(*testing.T, *site, transfer.Format)) {
	for _, format := range formats() {
		t.Run(string(format), func(t *testing.T) { test(t, newSite(t, exampleFile(t)), format) })
	}
}

func (s *site) handOff(format transfer.Format, options transfer.ExportOptions) string {
	s.t.Helper()
	var file bytes.Buffer
	must(s.t, transfer.ExportTranslations(&file, s.drafts, format, options))
	return file.String()
}

// translated exports every text, and replaces one of them in the file as a translator would.
func (s *site) translated(format transfer.Format, before, after string) string {
	s.t.Helper()
	exported := s.handOff(format, transfer.ExportOptions{})
	if format == transfer.XLSX {
		return rewritePart(s.t, exported, "xl/sharedStrings.xml", before, after)
	}
	wantText(s.t, exported, before)
	exported = strings.Replace(exported, `"needs-review-translation">`+before, `"translated">`+before, 1)
	return strings.Replace(exported, before, after, 1)
}

func (s *site) plan(file string, format transfer.Format) transfer.TranslationPlan {
	s.t.Helper()
	plan, err := transfer.PlanTranslations([]byte(file), format, s.drafts, nil)
	must(s.t, err)
	return plan
}

func summarise(changes []transfer.TextChange) string {
	var lines []string
	for _, change := range changes {
		lines = append(lines, fmt.Sprintf("%s %s: %s", change.Key, change.Slot.Lang, change.After))
	}
	return strings.Join(lines, "\n")
}

func TestTextsListsEveryTextInUseUnderAKeyOfItsOwn(t *testing.T) {
	s := newSite(t, exampleFile(t), file(`"pages": [{"id": "about", "title": {"pl": "O nas"}}, {"id": "about", "title": {"en": "Twin"}}]`))
	s.edit(service, "name.pl", "")
	s.edit(service, "summary.en", "New")

	states := map[string]string{}
	for _, text := range transfer.Texts(s.drafts) {
		states[text.Key] += fmt.Sprint(text.Status(model.English), " ", text.Status(model.Polish))
	}
	for key, want := range map[string]string{
		service + ".name": "current missing", service + ".summary": "current stale",
		service + ".deliverables." + s.item(service).Entries("deliverables")[0]: "current current",
		"page.about.title": "unused current", "page.about~2.title": "current unused",
		"page.home.title": "current current", "wording.formSend": "current current",
		"page.about.body": "", "page.contact.slug": "",
	} {
		wantEqual(t, key+" "+states[key], key+" "+want)
	}
}

func TestFormatOfGoesByExtension(t *testing.T) {
	for name, want := range map[string]transfer.Format{"a.CSV": transfer.CSV, "b/c.xlsx": transfer.XLSX, "d.xliff": transfer.XLIFF, "e.xlf": transfer.XLIFF} {
		format, err := transfer.FormatOf(name)
		must(t, err)
		wantEqual(t, format, want)
	}
	_, err := transfer.FormatOf("old.xls")
	wantRefusal(t, err, "old.xls", ".xlsx")
}

func TestImportedTranslationIsCurrentAndSoIsItsSource(t *testing.T) {
	eachFormat(t, func(t *testing.T, s *site, format transfer.Format) {
		s.edit(service, "name.en", "Web test")
		s.edit(service, "summary.en", "A thorough test.")
		plan := s.plan(s.translated(format, polishSummary, "Dokładny test."), format)
		s.apply(plan.Batch)

		wantEqual(t, summarise(plan.Changes), service+".summary pl: Dokładny test.")
		wantEqual(t, plan.Changes[0].Before, polishSummary)
		wantEqual(t, s.item(service).Stale, "map[name.pl:Web application penetration test]")

		s.apply(s.plan(s.translated(format, "Dokładny test.", "Gruntowny test."), format).Batch)
		wantEqual(t, s.item(service).Get("summary.pl"), "Gruntowny test.")
		wantEqual(t, len(s.item(service).Stale), 1)
	})
}

func TestTextChangedOnBothSidesIsOverwrittenOnlyByChoice(t *testing.T) {
	eachFormat(t, func(t *testing.T, s *site, format transfer.Format) {
		returned := s.translated(format, polishSummary, "Od tłumacza.")
		s.edit(service, "summary.pl", "Od redaktora.")
		s.edit(service, "name.pl", "Zmieniona tylko tutaj")

		plan := s.plan(returned, format)
		wantEqual(t, summarise(plan.Conflicts), service+".summary pl: Od tłumacza.")
		wantEqual(t, len(plan.Batch.Edits)+len(plan.Changes), 0)

		plan, err := transfer.PlanTranslations([]byte(returned), format, s.drafts, func(key string) bool { return key == service+".summary" })
		must(t, err)
		s.apply(plan.Batch)
		wantEqual(t, s.item(service).Get("summary.pl"), "Od tłumacza.")
		wantEqual(t, s.item(service).Get("name.pl"), "Zmieniona tylko tutaj")
		wantEqual(t, len(s.plan(returned, format).Conflicts), 0)
	})
}

func TestTranslationOfAnOlderSourceArrivesStale(t *testing.T) {
	eachFormat(t, func(t *testing.T, s *site, format transfer.Format) {
		returned := s.translated(format, polishSummary, "Od tłumacza.")
		s.edit(service, "summary.en", "Changed meanwhile.")
		plan := s.plan(returned, format)
		s.apply(plan.Batch)

		wantEqual(t, summarise(plan.Changes), service+".summary pl: Od tłumacza.")
		wantEqual(t, s.item(service).Stale, map[string]string{"summary.pl": englishSummary})
		wantText(t, fmt.Sprint(plan.Notes), "imported as stale")
	})
}

func TestEmptyCellChangesNothing(t *testing.T) {
	eachFormat(t, func(t *testing.T, s *site, format transfer.Format) {
		wantEqual(t, s.plan(s.translated(format, polishSummary, " "), format), transfer.TranslationPlan{})
	})
}

func TestOnlyNeededExportsMissingAndStaleTexts(t *testing.T) {
	s := newSite(t, exampleFile(t))
	s.edit(service, "name.en", "")
	s.edit(service, "summary.en", "New")

	// To a site without the service, every key in the file is unknown.
	keys := func(format transfer.Format, target model.Lang) []string {
		return newSite(t).plan(s.handOff(format, transfer.ExportOptions{OnlyNeeded: true, Target: target}), format).Unknown
	}
	wantEqual(t, keys(transfer.XLSX, ""), []string{service + ".name", service + ".summary"})
	wantEqual(t, keys(transfer.XLIFF, ""), []string{service + ".summary"})
	wantEqual(t, keys(transfer.XLIFF, model.English), []string{service + ".name"})
	rows := s.handOff(transfer.CSV, transfer.ExportOptions{OnlyNeeded: true})
	wantText(t, rows, "\ufeffkey;en;pl;status;context;fingerprint\r\n", ";missing en;", ";stale pl;", "The English text was: "+englishSummary)
	wantEqual(t, strings.Contains(rows, "wording."), false)
}

func TestChangingOnlyTheEnglishInASheetOutdatesThePolish(t *testing.T) {
	for _, format := range []transfer.Format{transfer.CSV, transfer.XLSX} {
		s := newSite(t, exampleFile(t))
		s.apply(s.plan(s.translated(format, englishSummary, "A new offer."), format).Batch)
		wantEqual(t, s.item(service).Stale, map[string]string{"summary.pl": englishSummary})

		// English that was waiting for a translator is a translation.
		s = newSite(t, exampleFile(t))
		s.edit(service, "summary.pl", "Nowa oferta.")
		s.apply(s.plan(s.translated(format, englishSummary, "A new offer."), format).Batch)
		wantEqual(t, len(s.item(service).Stale), 0)
	}
}

func TestGarbledLettersAreSkippedWithANoteOnTheirRow(t *testing.T) {
	eachFormat(t, func(t *testing.T, s *site, format transfer.Format) {
		for cell, sign := range map[string]string{"RÄ™czny test": "Ä™", "zabezpieczeÅ„": "Å„", "GĂłra": "Ăł", "Test â€“ nowy": "â€“", "R\ufffdczny": "\ufffd"} {
			plan := s.plan(s.translated(format, polishSummary, cell), format)
			wantEqual(t, len(plan.Batch.Edits), 0)
			wantText(t, fmt.Sprint(plan.Notes), service+".summary (Polish) has garbled characters, such as “"+sign+"”")
		}
		wantEqual(t, len(s.plan(s.translated(format, polishSummary, "ŻÓŁĆ „Ärzte” – São Paulo, Ångström"), format).Changes), 1)

		s.edit(service, "summary.en", "Why ę becomes Ä™")
		wantEqual(t, len(s.plan(s.translated(format, polishSummary, "Skąd Ä™"), format).Changes), 1)
	})
	plan := newSite(t, exampleFile(t)).plan("key;pl\n"+service+".name;Nazwa\n"+service+".summary;RÄ™czny\n", transfer.CSV)
	wantEqual(t, summarise(plan.Changes), service+".name pl: Nazwa")
	wantText(t, fmt.Sprint(plan.Notes), "Row 3: ")
}
