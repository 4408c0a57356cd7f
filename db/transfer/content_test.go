package transfer_test

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"image"
	"image/png"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/db/transfer"
)

// file wraps top-level keys in a content file.
func file(keys string) string { return `{"format": 1, ` + keys + `}` }

func encode(t tester, e encoding.Encoding, text string) string {
	t.Helper()
	encoded, err := e.NewEncoder().String(text)
	must(t, err)
	return encoded
}

// savedForms is a text as editors and spreadsheets save it.
func savedForms(t tester, text string) map[string]string {
	return map[string]string{
		"UTF-8 with a mark":     "\ufeff" + text,
		"CRLF":                  strings.ReplaceAll(text, "\n", "\r\n"),
		"CR":                    strings.ReplaceAll(text, "\n", "\r"),
		"UTF-16 LE":             encode(t, unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), text),
		"UTF-16 BE":             encode(t, unicode.UTF16(unicode.BigEndian, unicode.UseBOM), text),
		"UTF-16 without a mark": encode(t, unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM), text),
		"Windows-1250":          encode(t, charmap.Windows1250, text),
		"ISO 8859-2":            encode(t, charmap.ISO8859_2, text),
	}
}

func TestContentFileReadsTheSameHoweverItWasSaved(t *testing.T) {
	want := newSite(t, exampleFile(t)).export()
	for name, saved := range savedForms(t, exampleFile(t)) {
		t.Run(name, func(t *testing.T) { wantEqual(t, newSite(t, saved).export(), want) })
	}
}

func TestContentFileWithWrongStructureIsRefusedWithItsPlace(t *testing.T) {
	for content, want := range map[string]string{
		``:              "ends too early",
		`[]`:            "not a content file",
		`{"format": 2}`: "at format: This Imprint reads only format 1",
		"{\"format\": 1,\r\n \"company\": {\"name\": \"Żółć\", \"nme\": 1}}":  "Line 2, column 30, at company.nme: This key is unknown",
		"{\"format\": 1,\n\"pages\": [{}, {\"id\": \"a\",\n \"id\": \"b\"}]}": "Line 3, column 2, at pages[1].id: This key is repeated",
		file(`"versions": {}`):                                 "at versions: This key is unknown",
		file(`"services": {}`):                                 "at services: This must be a list in [ ], not an object",
		file(`"services": [{"name": "Test"}]`):                 "at services[0].name: This must be an object",
		file(`"services": [{"name": {"de": "Test"}}]`):         "at services[0].name.de: This key is unknown. Remove it, or use one of: en, pl",
		file(`"services": [{"standards": ["a", 1]}]`):          "at services[0].standards[1]: This must be text",
		file(`"pages": [{"hidden": "yes"}]`):                   "at pages[0].hidden: This must be true or false",
		file(`"pages": [{"id": "home", "hidden": true}]`):      "at pages[0].hidden: This key is unknown",
		file(`"contact": {"responseTimeBusinessDays": "one"}`): "must be a number",
		file(`"company": null`):                                "not null",
		file(`"company": {"founders": [{"age": 1}]}`):          "at company.founders[0].age",
		file(`"company": {"name": "a",}`):                      "at company: This comma is out of place",
		file(`"company": {"name": „a”}`):                       `at company.name: JSON does not allow "„"`,
		file(`"company": {"name": "a" "email": "b"}`):          "missing comma",
		file("\"company\": {\"name\": \"a\nb\"}"):              "cannot hold a line break",
		file(`"company": {"name": "C:\docs"}`):                 "backslash",
		file(`"company": {}`) + "}":                            "more text after the end",
		file(`"company": ` + strings.Repeat("[", 40)):          "nested more than 32 deep",
		file("\"company\": {\"name\": \"Łódź \xb3\"}"):         "Line 1 has a character that is not UTF-8",
		file(`"images": [{"name": "a"}]`):                      `needs "data"`,
		file(`"images": [{"name": "a", "data": "?"}]`):         "not base64",
		file(`"images": [{"name": "a", "data": "R0lGODlh"}]`):  "at images[0].data: This file is not a JPEG",
	} {
		t.Run(want, func(t *testing.T) {
			plan, err := transfer.PlanContent([]byte(content), model.Snapshot{}, false)
			wantRefusal(t, err, want)
			wantEqual(t, plan.Batch.Edits, "[]")
		})
	}
}

func TestWrongValuesImportAndBecomeProblems(t *testing.T) {
	s := newSite(t, strings.NewReplacer(
		`"taxID": "1234563218"`, `"taxID": "1234563219"`, `"o-nas"`, `"O nas!"`, `["Raport", "Retest"]`, `["Raport"]`,
	).Replace(exampleFile(t)))

	wantEqual(t, len(s.problems()), 3)
	wantText(t, fmt.Sprint(s.problems()), "identifiers.taxID", "page.about.slug.pl", "Deliverables, entry 2 (Polish)")
}

func TestIdentifiersWrittenAsNumbersGetTheirZerosBack(t *testing.T) {
	s := newSite(t)
	plan := s.load(file(`"company": {"address": {"postalCode": 950, "addressCountry": "pl"},
		"identifiers": {"taxID": 1.234563218e9, "vatID": 1234563218, "regon": 12345675, "krs": 9999999.0}}`), false)

	company := model.NewSite(s.drafts).Company
	wantEqual(t, company.Identifiers, model.Identifiers{VAT: "PL1234563218", NIP: "1234563218", REGON: "012345675", KRS: "0009999999"})
	wantEqual(t, company.Address.PostalCode, "00-950")
	wantText(t, fmt.Sprint(plan.Notes), "950 was read as 00-950", "12345675 was read as 012345675")
}

func TestOnlyWhatTheFileMentionsChanges(t *testing.T) {
	s := newSite(t, exampleFile(t))
	plan := s.load(file(`"settings": {"metering": {"enforced": true}}, "pages": [{"id": "about", "title": {"en": "Us"}}]`), false)

	wantEqual(t, len(plan.Batch.Edits), 2)
	wantEqual(t, s.item("settings").Values, "map[contactFormUrl:https://example.com/forms/enquiry metering.enforced:true]")
	wantEqual(t, s.item("page.about").Values, "map[id:about title.en:Us]")
}

func TestReplaceDeletesOnlyFromTheArraysInTheFile(t *testing.T) {
	s := newSite(t, string(transfer.Demo()))
	s.load(file(`"pages": [{"id": "faq"}]`), true)

	wantEqual(t, s.handles(model.KindPage), "[faq]")
	wantEqual(t, s.handles(model.KindService), sevenServices)
	wantText(t, s.item("page.home").Get("title.en"), "flaws")
}

func TestArrayOrderIsStoredOnlyWhenItDiffers(t *testing.T) {
	s := newSite(t, file(`"services": [{"id": "c"}, {"id": "a"}, {"id": "b"}]`), file(`"services": [{"id": "b"}, {"id": "d"}]`))
	wantEqual(t, s.handles(model.KindService), "[c a b d]")
	wantEqual(t, s.item("navigation").Values, "map[]")

	s.load(file(`"services": [{"id": "d"}, {"id": "a"}], "navigation": {"menu": ["service.a"]}`), false)
	wantEqual(t, s.handles(model.KindService), "[d a c b]")
}

func TestEntriesKeepTheirIDsByTextThenPosition(t *testing.T) {
	s := newSite(t, file(`"guidance": {"goodFit": {"en": ["A", "B", "C"], "pl": ["a", "b", "c"]}}`))
	was := s.item("guidance").Entries("goodFit")
	s.load(file(`"guidance": {"goodFit": {"en": ["C", "X", "A2", "N"], "pl": ["c", "x", "a", "n"]}}`), false)

	guidance := s.item("guidance")
	wantEqual(t, guidance.Entries("goodFit")[:3], []string{was[2], was[1], was[0]})
	wantEqual(t, guidance.Stale, map[string]string{"goodFit." + was[0] + ".pl": "A"})
}

func TestPageWithoutIDIsAddedOnceAndReplacesNoBuiltInPage(t *testing.T) {
	content := file(`"pages": [{"title": {"pl": "Łódź: żółć"}}, {"title": {"en": "Contact"}}]`)
	wantEqual(t, newSite(t, content, content).handles(model.KindPage), "[lodz-zolc contact-2]")
}

func TestReferenceToNothingIsLeftOutWithANote(t *testing.T) {
	s := newSite(t)
	plan := s.load(file(`"navigation": {"menu": ["page.gone", "page.contact"]}`), false)

	wantEqual(t, len(s.item("navigation").Entries("menu")), 1)
	wantText(t, fmt.Sprint(plan.Notes), `navigation.menu[0]: Neither the file nor the site has "page.gone"`)
}

func TestAPlainMenuEntryStaysAStringBesideTheOthers(t *testing.T) {
	const menu = `"menu":["page.contact",{"url":"https://example.com/","label":{"en":"Jobs"},"under":true}]`
	wantText(t, strings.Join(strings.Fields(newSite(t, file(`"navigation": {`+menu+`}`)).export()), ""), menu)
}

func TestImagesAndTheLogoMoveToAnotherSiteUnchanged(t *testing.T) {
	var upload bytes.Buffer
	must(t, png.Encode(&upload, image.NewGray(image.Rect(0, 0, 1700, 17))))
	content := file(`"settings": {"logo": "mark"}, "images": [{"name": "mark", "alt": {"en": "Mark", "pl": "Znak"}, "data": "` +
		base64.StdEncoding.EncodeToString(upload.Bytes()) + `"}]`)
	from := newSite(t, content)
	to := newSite(t, from.export())

	moved := model.NewSite(to.drafts)
	wantEqual(t, len(moved.Images[0].Files), 3)
	wantEqual(t, moved.Images[0].Files, model.NewSite(from.drafts).Images[0].Files)
	wantEqual(t, moved.Settings.Logo, moved.Images[0].Item)
	wantEqual(t, to.files, from.files)
	wantEqual(t, to.load(content, false).Batch, model.Batch{})

	to.load(file(`"images": [{"name": "mark", "alt": {"en": "Logo", "pl": "Logo"}}]`), false)
	wantEqual(t, model.ReadImage(to.item("image.mark")).Files, moved.Images[0].Files)
}

func TestExportLeavesOutDefaultsAndVersions(t *testing.T) {
	s := newSite(t)
	s.edit("versions", "current", model.V2)
	s.edit("wording", "formSend.pl", "Prześlij")

	exported := strings.Join(strings.Fields(s.export()), "")
	wantText(t, exported, `"pages":[]`, `"wording":{"formSend":{"pl":"Prześlij"}}`, `"redirects":[]`)
	if strings.Contains(exported, model.V2) {
		t.Error("the API versions are in the file")
	}
}

func BenchmarkImport3000Pages(b *testing.B) {
	body := strings.Repeat(`Zażółć gęślą jaźń, and a few more words.\n\n`, 80)
	pages := make([]string, 3000)
	for i := range pages {
		pages[i] = fmt.Sprintf(`{"id": "p%d", "title": {"en": "T", "pl": "T"}, "body": {"en": "%s", "pl": "%[2]s"}}`, i, body)
	}
	content := []byte(file(`"pages": [` + strings.Join(pages, ",") + `]`))
	b.SetBytes(int64(len(content)))
	for b.Loop() {
		_, err := transfer.PlanContent(content, model.Snapshot{}, false)
		must(b, err)
	}
}
