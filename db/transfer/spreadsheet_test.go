package transfer_test

import (
	"archive/zip"
	"bytes"
	"encoding/csv"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"github.com/imprint-cms/imprint/db/transfer"
)

// rewritePart replaces text in one file of a workbook.
func rewritePart(t tester, workbook, name, before, after string) string {
	t.Helper()
	from, err := zip.NewReader(strings.NewReader(workbook), int64(len(workbook)))
	must(t, err)
	var out bytes.Buffer
	to := zip.NewWriter(&out)
	for _, part := range from.File {
		if part.Name != name {
			must(t, to.Copy(part))
			continue
		}
		r, err := part.Open()
		must(t, err)
		content, err := io.ReadAll(r)
		must(t, err)
		wantText(t, string(content), before)
		w, err := to.Create(name)
		must(t, err)
		_, err = io.WriteString(w, strings.Replace(string(content), before, after, 1))
		must(t, err)
	}
	must(t, to.Close())
	return out.String()
}

func csvRows(t tester, file string) [][]string {
	t.Helper()
	reader := csv.NewReader(strings.NewReader(strings.TrimPrefix(file, "\ufeff")))
	reader.Comma = ';'
	rows, err := reader.ReadAll()
	must(t, err)
	return rows
}

func csvFile(t tester, rows [][]string) string {
	t.Helper()
	var file strings.Builder
	must(t, csv.NewWriter(&file).WriteAll(rows))
	return file.String()
}

func TestCSVAsPeopleSaveItReadsLikeACleanOne(t *testing.T) {
	const (
		key  = service + ".body"
		text = "\"Zażółć, gęślą; \"\"jaźń\"\"\n\nDrugi akapit\""
	)
	files := savedForms(t, "key,pl\n"+key+","+text+"\n")
	for name, content := range map[string]string{
		"semicolons":          "key;pl\n" + key + ";" + text,
		"tabs":                "key\ten\tpl\n" + key + "\t\t" + text + "\n",
		"title rows":          "sep=;\n\"Teksty, wersja 2\n;;\n\nkey;pl\n" + key + ";" + text + "\n",
		"empty rows":          "\nkey,pl\n,\n\n" + key + "," + text + ",,\n , \n",
		"case and spaces":     " Key , PL\u00a0\n " + strings.ToUpper(key) + ", " + text + "\n",
		"names of languages":  "Klucz;Angielski;Polski\n" + key + ";;" + text + "\n",
		"reordered and extra": "notes,pl-PL,\"two\nlines\",key\nx," + text + ",y," + key + "\n",
		"repeated rows":       strings.Repeat("key,pl\n"+key+","+text+"\n", 2),
	} {
		files[name] = content
	}
	s := newSite(t, exampleFile(t))
	for name, content := range files {
		t.Run(name, func(t *testing.T) {
			s.t = t
			plan := s.plan(content, transfer.CSV)
			wantEqual(t, summarise(plan.Changes), key+" pl: Zażółć, gęślą; \"jaźń\"\n\nDrugi akapit")
			wantEqual(t, plan.Unknown, "[]")
		})
	}
}

func TestQuotesInsideAnUnquotedCellAreText(t *testing.T) {
	plan := newSite(t).plan("key\tpl\nwording.formSend\tKliknij \"tutaj\"\nno.such.key\tx\n", transfer.CSV)
	wantEqual(t, summarise(plan.Changes), `wording.formSend pl: Kliknij "tutaj"`)
	wantEqual(t, plan.Unknown, "[no.such.key]")
}

func TestAmbiguousCSVIsRefusedWithItsRow(t *testing.T) {
	const name = service + ".name"
	s := newSite(t, exampleFile(t))
	for content, want := range map[string]string{
		"key,de\na,b\n":                                              "no header row",
		"Title\nkey,pl,PL\n":                                         "Row 2: Columns 2 and 3 are both named pl",
		"key,pl\n\n,Tekst\n":                                         "Row 3: This row has a text but no key",
		"key,pl\na,\"b\nc,d\n":                                       "Row 2: A quote is out of place",
		"key,pl\na,\"b\nb\"\n" + name + ",Raz, dwa\n":                "Row 3: This row has more cells",
		"key,pl\n" + name + ",Raz\n" + name + ",Dwa\n":               "Row 3: The key " + name + " is in the file twice, with different texts (see also: Row 2)",
		"key,pl,fingerprint\n" + name + ",Raz,dwa\n":                 "Row 2: The fingerprint cell is damaged",
		"key,pl,fingerprint\n" + name + ",Ucię":                      "Row 2: The file ends in the middle",
		"key,pl\n" + name + ",#NAZWA?\n":                             "Row 2: The spreadsheet took this text for a formula",
		"key,pl\n" + service + ".summary,R?czny" + polishSummary[7:]: "Row 2: Polish letters were turned into question marks",
		"key,pl\n" + name + "#1/2,Raz\n":                             "part 2 of 2 of " + name + " is missing",
		"PK\x03\x04":                                                 "ends in .xlsx",
	} {
		_, err := transfer.PlanTranslations([]byte(content), transfer.CSV, s.drafts, nil)
		wantRefusal(t, err, want)
	}
}

func TestCharacterLostToAnOldEncodingIsNoChange(t *testing.T) {
	s := newSite(t)
	s.edit("wording", "formSend.pl", "Wyślij → 📨")
	plan := s.plan("key;pl\nwording.formSend;Wy\x9clij ? ??\n", transfer.CSV)

	wantEqual(t, plan.Batch.Edits, "[]")
	wantText(t, fmt.Sprint(plan.Notes), "Windows 1250", "lacks (→📨)")
}

func TestTextIsNeverAFormula(t *testing.T) {
	for _, text := range []string{"=1+1", "+48 600", "- item", "@name", "'=quoted", "    =indented", "007"} {
		s := newSite(t)
		s.edit("page.home", "body.en", text)
		for _, cell := range slices.Concat(csvRows(t, s.handOff(transfer.CSV, transfer.ExportOptions{}))...) {
			if strings.IndexAny(strings.TrimSpace(cell), "=+-@0") == 0 {
				t.Errorf("the CSV cell %q is not protected", cell)
			}
		}
		book, err := excelize.OpenReader(strings.NewReader(s.handOff(transfer.XLSX, transfer.ExportOptions{})))
		must(t, err)
		value, err := book.GetCellValue("Translations", "B4", excelize.Options{RawCellValue: true})
		must(t, err)
		kind, err := book.GetCellType("Translations", "B4")
		must(t, err)
		wantEqual(t, []any{value, kind}, []any{text, excelize.CellTypeSharedString})
	}
}

func TestLongTextIsSplitOverRowsAndNeverCut(t *testing.T) {
	s := newSite(t, exampleFile(t))
	english := strings.TrimSpace(strings.Repeat("A paragraph of words.\n\n", 3000))
	s.edit(service, "body.en", english)
	s.edit(service, "body.pl", "")
	rows := csvRows(t, s.handOff(transfer.CSV, transfer.ExportOptions{OnlyNeeded: true}))
	wantEqual(t, len(rows), 4)
	wantEqual(t, rows[3][0], service+".body#3/3")

	for _, row := range rows[1:] {
		_, err := transfer.PlanTranslations([]byte(csvFile(t, rows)), transfer.CSV, s.drafts, nil)
		if rows[1][2] != "" {
			wantRefusal(t, err, "part of a long text is empty (Polish)")
		}
		row[2] = strings.ToUpper(strings.TrimSpace(row[1]))
	}
	slices.Reverse(rows[1:])
	wantEqual(t, summarise(s.plan(csvFile(t, rows), transfer.CSV).Changes), service+".body pl: "+strings.ToUpper(english))
}

func TestWorkbookMayHaveOtherSheetsTitlesAndNumbers(t *testing.T) {
	book := excelize.NewFile()
	must(t, book.SetCellStr("Sheet1", "A1", "Instructions"))
	_, err := book.NewSheet("Teksty")
	must(t, err)
	must(t, book.SetCellStr("Teksty", "A1", "Tłumaczenia"))
	must(t, book.SetSheetRow("Teksty", "B3", &[]any{"PL", "Notes", "Key"}))
	must(t, book.SetSheetRow("Teksty", "B5", &[]any{404, nil, "wording.notFoundTitle"}))
	saved, err := book.WriteToBuffer()
	must(t, err)
	s := newSite(t)
	wantEqual(t, summarise(s.plan(saved.String(), transfer.XLSX).Changes), "wording.notFoundTitle pl: 404")

	for want, content := range map[string]string{
		"Sheet Teksty, row 5: This row has a text but no key": rewritePart(t, saved.String(), "xl/sharedStrings.xml", "wording.notFoundTitle", ""),
		"damaged":              rewritePart(t, saved.String(), "xl/worksheets/sheet2.xml", `<row r="5"`, `<row <`),
		"not an XLSX workbook": "key,pl\n",
	} {
		_, err = transfer.PlanTranslations([]byte(content), transfer.XLSX, s.drafts, nil)
		wantRefusal(t, err, want)
	}
}
