package transfer_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/db/transfer"
)

func xliff(units string) string {
	return `<?xml version="1.0" encoding="UTF-8"?>
<xliff version="1.2" xmlns="urn:oasis:names:tc:xliff:document:1.2">
<file source-language="en-GB" target-language="pl-PL"><body>
` + units + `</body></file></xliff>`
}

func TestXLIFFAsTranslationToolsReturnIt(t *testing.T) {
	returned := xliff(`<group><trans-unit id="1" resname="page.home.body">
		<source>Reworded by the tool</source>
		<target><mrk mtype="seg">Zażółć &amp; <g id="1">gęślą</g></mrk><x id="2" ctype="lb"/><![CDATA[<jaźń>]]></target>
		<alt-trans><target>A suggestion</target></alt-trans>
	</trans-unit></group>
	<trans-unit id="wording.formSend"><source>Send</source><target state="new">Send</target></trans-unit>`)
	for name, saved := range savedForms(t, returned) {
		t.Run(name, func(t *testing.T) {
			wantEqual(t, summarise(newSite(t).plan(saved, transfer.XLIFF).Changes), "page.home.body pl: Zażółć & gęślą\n<jaźń>")
		})
	}
}

func TestXLIFFThatCannotBeReadSafelyIsRefused(t *testing.T) {
	for content, want := range map[string]string{
		"key,pl":                        "not an XLIFF 1.2 file",
		`<xliff version="2.0"></xliff>`: "not an XLIFF 1.2 file",
		strings.Replace(xliff(""), "pl-PL", "de", 1):                            `Line 3: This file translates from "en-GB" to "de"`,
		xliff(`<trans-unit id="a"><target>a & b</target></trans-unit>`):         "Line 4: The file is not well-formed",
		xliff(`<trans-unit id="a"><target>a <x id="1"/></target></trans-unit>`): "Line 4: This text holds a <x> tag",
		strings.TrimSuffix(xliff(""), "</xliff>"):                               "not well-formed",
		xliff(strings.Repeat("<group>", 100)):                                   "nested too deeply",
	} {
		_, err := transfer.PlanTranslations([]byte(content), transfer.XLIFF, nil, nil)
		wantRefusal(t, err, want)
	}
}

// unit is a trans-unit for a field of the example's service.
func unit(field, content string) string {
	return `<trans-unit id="` + service + "." + field + `">` + content + `</trans-unit>`
}

// segment marks a text as the one with that number.
func segment(number int, text string) string {
	return fmt.Sprintf(`<mrk mtype="seg" mid="%d">%s</mrk>`, number, text)
}

// importXLIFF applies a file, and returns its notes.
func (s *site) importXLIFF(file string) string {
	s.t.Helper()
	plan := s.plan(file, transfer.XLIFF)
	s.apply(plan.Batch)
	return fmt.Sprint(plan.Notes)
}

// polish is a field's Polish text in the example's service, after its status.
func (s *site) polish(field string) string {
	it := s.item(service)
	slot, _ := it.Slot(model.Path(field, string(model.Polish)))
	return fmt.Sprint(it.Translation(slot), ": ", it.Value(slot))
}

func TestXLIFFPassesOverOtherNamespaces(t *testing.T) {
	s := newSite(t, exampleFile(t))
	s.importXLIFF(`<xliff xmlns:its="http://www.w3.org/2005/11/its" its:version="2.0" xmlns:t="urn:tool" version="1.2">
		<file t:source-language="de" source-language="en" target-language="pl"><header><t:file/></header><body>
		<trans-unit t:id="7" t:resname="x" id="` + service + `.summary">
		<target t:state="new" state="final">Gotowe.</target><t:target>Szkic</t:target></trans-unit></body></file></xliff>`)
	wantEqual(t, s.polish("summary"), "current: Gotowe.")
}

func TestXLIFFTargetIsTheTextThatTheTranslatorSaw(t *testing.T) {
	const markdown = "Raz:\n\n- a\n  - b\n\nKod:\n\n    x"
	const source = "One:\n\n- a\n  - b\n\nCode:\n\n    x"
	const margin = "\n        "
	one, two := segment(1, "Raz."), segment(2, "Dwa.")
	segmented := func(gap string) string {
		return "<seg-source>" + segment(1, "One.") + gap + segment(2, "Two.") + "</seg-source>"
	}
	for name, test := range map[string]struct{ source, rest, want string }{
		"glued sentences":       {"One. Two.", segmented(" ") + "<target>" + one + two + "</target>", "Raz. Dwa."},
		"glued paragraphs":      {"One.\n\nTwo.", segmented("\n\n") + "<target>" + one + two + "</target>", "Raz.\n\nDwa."},
		"glued on both sides":   {"One.\n\nTwo.", segmented("") + "<target>" + one + two + "</target>", "Raz.\n\nDwa."},
		"glued, no seg-source":  {"One. Two.", "<target>" + one + two + "</target>", "Raz. Dwa."},
		"glued in the source":   {"One.Two.", segmented("") + "<target>" + one + two + "</target>", "Raz.Dwa."},
		"a space in a segment":  {"One. Two.", segmented(" ") + "<target>" + segment(1, "Raz. ") + two + "</target>", "Raz. Dwa."},
		"a gap of its own":      {"One. Two.", segmented(" ") + `<target xml:space="preserve">` + one + "\n\n" + two + "</target>", "Raz.\n\nDwa."},
		"indented sentences":    {"One. Two.", "<target>" + margin + one + margin + two + "\n</target>", "Raz. Dwa."},
		"indented paragraphs":   {"One.\n\nTwo.", segmented(margin) + "<target>" + margin + one + margin + two + "\n</target>", "Raz.\n\nDwa."},
		"indented, preserved":   {"One. Two.", segmented(" ") + `<target xml:space="preserve">` + margin + one + margin + two + "</target>", "Raz. Dwa."},
		"indented Markdown":     {source, "<target>" + strings.ReplaceAll("\n"+markdown, "\n", margin) + "\n  </target>", markdown},
		"indented around it":    {source, "<target>" + margin + segment(1, markdown) + margin + "</target>", markdown},
		"indented after a line": {"One.\n\nTwo.", "<target>Raz.\n" + margin + "Dwa.</target>", "Raz.\n\nDwa."},
		"wrapped":               {"One two.", "<target>    Raz" + margin + "dwa.</target>", "Raz dwa."},
		"Markdown as it is":     {source, "<target>" + markdown + "</target>", markdown},
		"code at the start":     {"    x", "<target>    y</target>", "    y"},
		"preserved code":        {"x", `<target xml:space="preserve">    y` + "\n    z</target>", "    y\n    z"},
		"merged segments": {
			"One. Two.", "<seg-source>" + segment(1, "One. Two.") + segment(2, "") + "</seg-source><target>" + one + segment(2, "") + "</target>", "Raz.",
		},
		"changes in Trados": {
			"Free.", `<target><mrk mtype="x-sdl-deleted">Płatny<x id="1"/><g id="2">!</g></mrk><mrk mtype="x-sdl-added">Bezpłatny</mrk>.</target>`, "Bezpłatny.",
		},
		"changes in memoQ": {
			"Free.", `<target xmlns:mq="MQXliff"><mrk mtype="x-mq-tc" mq:tctype="del">Płatny</mrk><mrk mtype="x-mq-tc" mq:tctype="ins">Bezpłatny</mrk>.</target>`, "Bezpłatny.",
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := newSite(t, exampleFile(t))
			s.edit(service, "body.en", test.source)
			wantEqual(t, s.importXLIFF(xliff(unit("body", "<source>"+test.source+"</source>"+test.rest))), "[]")
			wantEqual(t, s.polish("body"), "current: "+test.want)
		})
	}
}

func TestXLIFFSourceAsAToolRewroteItIsStillTheSource(t *testing.T) {
	for content, want := range map[string]string{
		`<source>A manual test<x id="1"/>of your web application.</source><target>Nowy test.</target>`:                       "Nowy test.",
		`<source>A manual <x id="1" equiv-text="test"/> of your web application.</source><target>Nowy <x id="1"/>.</target>`: "Nowy test.",
		"<source>\n    " + englishSummary + "\n  </source><target>Nowy test.</target>":                                       "Nowy test.",
	} {
		s := newSite(t, exampleFile(t))
		wantEqual(t, s.importXLIFF(xliff(unit("summary", content))), "[]")
		wantEqual(t, s.polish("summary"), "current: "+want)
	}
}

func TestXLIFFWrappedOnBothSidesIsKnownByItsFingerprint(t *testing.T) {
	s := newSite(t, exampleFile(t))
	s.edit(service, "body.en", "One two.")
	s.edit(service, "body.pl", "Stary.")
	formatter := strings.NewReplacer(` xml:space="preserve"`, "", "One two.", "One\n      two.", "Stary.", "Raz\n      dwa.")
	wantEqual(t, s.importXLIFF(formatter.Replace(s.handOff(transfer.XLIFF, transfer.ExportOptions{}))), "[]")
	wantEqual(t, s.polish("body"), "current: Raz dwa.")
}

func TestXLIFFInheritsPreservedSpace(t *testing.T) {
	s := newSite(t, exampleFile(t))
	s.importXLIFF(xliff(`<group xml:space="preserve">` + unit("body", "<target>    kod</target>") + "</group>"))
	wantEqual(t, s.polish("body"), "current:     kod")
}

func TestXLIFFUnitWithAnEmptySegmentIsSkippedAndListed(t *testing.T) {
	segmented := "<seg-source>" + segment(1, "One.") + " " + segment(2, "Two.") + "</seg-source>"
	for _, content := range []string{
		segmented + `<target state="translated">` + segment(1, "Raz.") + " " + segment(2, "") + "</target>",
		segmented + "<target>" + segment(2, "Dwa.") + "</target>",
		"<target>" + segment(1, " ") + segment(2, "Dwa.") + "</target>",
	} {
		s := newSite(t, exampleFile(t))
		notes := s.importXLIFF(xliff(unit("summary", content) + unit("name", "<target>Nazwa</target>")))
		wantText(t, notes, "Line 4: "+service+".summary has a segment with no translation")
		wantEqual(t, s.polish("summary"), "current: "+polishSummary)
		wantEqual(t, s.polish("name"), "current: Nazwa")
	}
	untouched := xliff(unit("summary", segmented+"<target>"+segment(1, "")+" "+segment(2, "")+"</target>"))
	wantEqual(t, newSite(t, exampleFile(t)).plan(untouched, transfer.XLIFF), transfer.TranslationPlan{})
}

func summaryIn(state, source, target string) string {
	return xliff(unit("summary", fmt.Sprintf("<source>%s</source><target state=%q>%s</target>", source, state, target)))
}

func TestXLIFFStateDecidesWhetherATranslationIsCurrent(t *testing.T) {
	for state, want := range map[string]string{
		"new": "stale", "needs-translation": "stale", "needs-review-translation": "stale", "needs-l10n": "stale", "x-draft": "stale",
		"": "current", "translated": "current", "signed-off": "current", "final": "current",
	} {
		s := newSite(t, exampleFile(t))
		notes := s.importXLIFF(summaryIn(state, englishSummary, "Nowy."))
		wantEqual(t, state+" "+s.polish("summary"), state+" "+want+": Nowy.")
		wantEqual(t, strings.Contains(notes, "imported as stale"), want == "stale")

		// The same goes for a stale text that comes back unchanged, except that only a state can confirm it.
		s.edit(service, "summary.en", "Changed.")
		if state == "" {
			want = "stale"
		}
		s.importXLIFF(summaryIn(state, "Changed.", "Nowy."))
		wantEqual(t, state+" "+s.polish("summary"), state+" "+want+": Nowy.")
	}
}

func TestXLIFFConfirmsOnlyWhatTheTranslatorSaw(t *testing.T) {
	s := newSite(t, exampleFile(t))
	earlier := s.handOff(transfer.XLIFF, transfer.ExportOptions{})
	s.edit(service, "summary.en", "Changed.")
	for _, file := range []string{earlier, summaryIn("final", englishSummary, polishSummary), summaryIn("final", "", polishSummary)} {
		wantEqual(t, s.plan(file, transfer.XLIFF), transfer.TranslationPlan{})
	}
	plan := s.plan(summaryIn("final", "Changed.", polishSummary), transfer.XLIFF)
	wantEqual(t, summarise(plan.Changes), service+".summary pl: "+polishSummary)
	wantText(t, fmt.Sprint(plan.Notes), "no longer stale")
}

func TestXLIFFTargetThatRepeatsItsSourceReplacesNothing(t *testing.T) {
	for _, state := range []string{"", "new", "needs-review-translation", "translated", "final"} {
		s := newSite(t, exampleFile(t))
		wantText(t, s.importXLIFF(summaryIn(state, englishSummary, englishSummary)), service+".summary only repeats its source")
		wantEqual(t, s.polish("summary"), "current: "+polishSummary)
	}
	s := newSite(t, exampleFile(t))
	s.edit(service, "summary.pl", "")
	s.importXLIFF(summaryIn("needs-translation", englishSummary, englishSummary))
	wantEqual(t, s.polish("summary"), "missing: ")
	s.importXLIFF(summaryIn("final", englishSummary, englishSummary))
	wantEqual(t, s.polish("summary"), "current: "+englishSummary)
}
