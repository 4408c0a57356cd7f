package transfer_test

import (
	"archive/zip"
	"bytes"
	"fmt"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/db/transfer"
	"github.com/imprint-cms/imprint/db/transfer/bilingual"
)

func repeated(element string, count int) string {
	return "[" + strings.TrimSuffix(strings.Repeat(element+",", count), ",") + "]"
}

func TestContentIsAcceptedAtEachLimitAndRefusedJustPastIt(t *testing.T) {
	for want, limit := range map[string]struct {
		size int
		keys func(size int) string
	}{
		"5001 pages":   {model.MaxPages, func(n int) string { return `"pages": ` + repeated("{}", n) }},
		"201 services": {model.MaxServices, func(n int) string { return `"services": ` + repeated("{}", n) }},
		"5001 entries": {model.MaxListEntries, func(n int) string { return `"redirects": ` + repeated("{}", n) }},
		"at company.name: Trading name: This text has 2001 characters": {model.MaxTextRunes, func(n int) string {
			return `"company": {"name": "` + strings.Repeat("ż", n) + `"}`
		}},
		"at pages[0].body.pl: Body (Polish): This text is over the limit of 200 KB": {model.MaxBodyBytes, func(n int) string {
			return `"pages": [{"body": {"pl": "` + strings.Repeat("a", n) + `"}}]`
		}},
	} {
		t.Run(want, func(t *testing.T) {
			_, err := transfer.PlanContent([]byte(file(limit.keys(limit.size))), model.Snapshot{}, false)
			must(t, err)
			_, err = transfer.PlanContent([]byte(file(limit.keys(limit.size+1))), model.Snapshot{}, false)
			wantRefusal(t, err, want)
		})
	}
}

func TestDraftsCountTowardsTheLimitUnlessReplaced(t *testing.T) {
	s := newSite(t, file(`"services": `+repeated("{}", model.MaxServices)))
	oneMore := file(`"services": [{"id": "new"}]`)

	_, err := transfer.PlanContent([]byte(oneMore), s.drafts, false)
	wantRefusal(t, err, "201 services")
	s.load(oneMore, true)
	wantEqual(t, s.handles(model.KindService), "[new]")
}

func TestFileJustPastTheSizeLimitIsRefused(t *testing.T) {
	data := make([]byte, model.MaxImportBytes+1)
	_, err := transfer.PlanContent(data, model.Snapshot{}, false)
	wantRefusal(t, err, "limit of 200 MB")
	for _, format := range formats() {
		_, err := transfer.PlanTranslations(data, format, model.Snapshot{}, nil)
		wantRefusal(t, err, "limit of 200 MB")
	}
}

func TestTranslationJustPastTheTextLimitNamesItsRow(t *testing.T) {
	s := newSite(t, exampleFile(t))
	rows := "key,pl\nservice.web-pentest.name,Test\nservice.web-pentest.summary," + strings.Repeat("ż", model.MaxTextRunes)
	wantEqual(t, len(s.plan(rows, transfer.CSV).Changes), 2)

	_, err := transfer.PlanTranslations([]byte(rows+"ż"), transfer.CSV, s.drafts, nil)
	wantRefusal(t, err, "Row 3: Summary (Polish)", "2001 characters")
}

func TestOneRowTooManyIsRefused(t *testing.T) {
	rows := "key,pl\n" + strings.Repeat("a,b\n", bilingual.MaxUnits+1)
	_, err := transfer.PlanTranslations([]byte(rows), transfer.CSV, nil, nil)
	wantRefusal(t, err, "Row 200002", "more than 200000 texts")
}

func TestZipBombIsRefusedBeforeItIsUnpacked(t *testing.T) {
	for name, declared := range map[string][]uint64{
		"one part":        {model.MaxImportBytes + 1},
		"parts together":  {model.MaxImportBytes, 1},
		"sizes that wrap": {1 << 63, 1 << 63},
	} {
		t.Run(name, func(t *testing.T) {
			var bomb bytes.Buffer
			archive := zip.NewWriter(&bomb)
			for i, size := range declared {
				_, err := archive.CreateRaw(&zip.FileHeader{Name: fmt.Sprintf("xl/worksheets/sheet%d.xml", i), Method: zip.Deflate, UncompressedSize64: size})
				must(t, err)
			}
			must(t, archive.Close())

			_, err := transfer.PlanTranslations(bomb.Bytes(), transfer.XLSX, model.Snapshot{}, nil)
			wantRefusal(t, err, "Unpacked", "200 MB")
		})
	}
}

func TestSmallWorkbookThatSpellsOutTooMuchIsRefused(t *testing.T) {
	long := strings.Repeat("a", 1<<10)
	book := excelize.NewFile()
	must(t, book.SetSheetRow("Sheet1", "A1", &[]string{"key", "pl", long}))
	saved, err := book.WriteToBuffer()
	must(t, err)

	for want, rows := range map[string]string{
		"10000000 cells": strings.Repeat(`<row><c r="XFD2"><v>1</v></c></row>`, 611),
		"200 MB":         strings.Repeat(`<row><c/><c/><c t="s"><v>2</v></c></row>`, 200),
	} {
		data := rewritePart(t, saved.String(), "xl/worksheets/sheet1.xml", "</sheetData>", rows+"</sheetData>")
		data = rewritePart(t, data, "xl/sharedStrings.xml", long, strings.Repeat(long, 1<<10))
		_, err := transfer.PlanTranslations([]byte(data), transfer.XLSX, model.Snapshot{}, nil)
		wantRefusal(t, err, want)
	}
}
