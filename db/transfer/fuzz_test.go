package transfer_test

import (
	"maps"
	"net/http/httptest"
	"testing"

	"github.com/imprint-cms/imprint/db/transfer"
)

// Any input gives either a refusal that staff can read, or a batch that the store would accept.

func copyOf(t *testing.T, s *site) *site {
	return &site{t: t, drafts: maps.Clone(s.drafts), files: map[string][]byte{}, saves: s.saves}
}

func FuzzContentFile(f *testing.F) {
	example := newSite(f, exampleFile(f))
	f.Add([]byte(exampleFile(f)))
	f.Add([]byte(newSite(f).export()))
	f.Add([]byte(file(`"navigation": {"menu": ["page.about"]}, "redirects": [{"from": "/a", "to": "/b"}], "company": {"identifiers": {"regon": 1e7}}`)))
	f.Fuzz(func(t *testing.T, data []byte) {
		s := copyOf(t, example)
		plan, err := transfer.PlanContent(data, s.drafts, true)
		if err != nil {
			wantRefusal(t, err)
			return
		}
		s.apply(plan.Batch)
		wantEqual(t, s.load(s.export(), true).Batch.Edits, "[]")
	})
}

func fuzzTranslations(f *testing.F, format transfer.Format, seeds ...string) {
	example := newSite(f, exampleFile(f))
	example.edit(service, "summary.en", "Changed")
	for _, seed := range append(seeds, example.handOff(format, transfer.ExportOptions{OnlyNeeded: true})) {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		s := copyOf(t, example)
		plan, err := transfer.PlanTranslations(data, format, s.drafts, func(string) bool { return true })
		if err != nil {
			wantRefusal(t, err)
			return
		}
		s.apply(plan.Batch)
	})
}

func FuzzCSV(f *testing.F) {
	fuzzTranslations(f, transfer.CSV, "Title\nkey,en,pl\npage.about.body#1/2,a,'=b\npage.about.body#2/2,c,\"d\"\"\"\n", "\xff\xfek\x00")
}

func FuzzXLSX(f *testing.F) { fuzzTranslations(f, transfer.XLSX) }

// FuzzWorksheet reaches past the checksums that stop most of FuzzXLSX's inputs.
func FuzzWorksheet(f *testing.F) {
	s := newSite(f)
	workbook := s.handOff(transfer.XLSX, transfer.ExportOptions{OnlyNeeded: true})
	f.Add(`<row r="2"><c r="A2" t="inlineStr"><is><t>wording.home</t></is></c><c r="C2" t="s"><f>A1</f><v>1</v></c></row>`)
	f.Fuzz(func(t *testing.T, rows string) {
		data := rewritePart(t, workbook, "xl/worksheets/sheet1.xml", "</sheetData>", rows+"</sheetData>")
		plan, err := transfer.PlanTranslations([]byte(data), transfer.XLSX, s.drafts, nil)
		if err != nil {
			wantRefusal(t, err)
			return
		}
		copyOf(t, s).apply(plan.Batch)
	})
}

func FuzzXLIFF(f *testing.F) {
	fuzzTranslations(f, transfer.XLIFF, xliff(`<trans-unit id="page.about.body"><source>a</source><target><g>b</g><x ctype="lb"/></target></trans-unit>`))
}

func FuzzSite(f *testing.F) {
	example, seeds := newSite(f, exampleFile(f)), apiDocuments()
	f.Add(seeds["/api/v1/company.json"], seeds["/api/v1/services.json"], seeds["/api/v1/contact.json"])
	f.Fuzz(func(t *testing.T, company, services, contact string) {
		server := httptest.NewServer(answer(map[string]string{
			"/api/v1/company.json": company, "/api/v1/services.json": services, "/api/v1/contact.json": contact,
		}))
		defer server.Close()
		plan, err := transfer.PlanSite(t.Context(), server.URL, example.drafts)
		if err != nil {
			wantRefusal(t, err)
			return
		}
		copyOf(t, example).apply(plan.Batch)
	})
}
