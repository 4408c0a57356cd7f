package web

import (
	"bytes"
	"encoding/csv"
	"regexp"
)

// downloadCSV answers with rows that a spreadsheet opens as text, with the separator that was asked for.
func (r *request) downloadCSV(name string, rows [][]string) error {
	for _, row := range rows {
		for i, cell := range row {
			row[i] = neverAFormula(cell)
		}
	}
	// The mark tells Excel that the file is UTF-8.
	out := bytes.NewBufferString("\ufeff")
	writer := csv.NewWriter(out)
	// Where the decimal mark is a comma, Excel splits only on semicolons.
	if r.Form.Get("separator") == "semicolon" {
		writer.Comma, writer.UseCRLF = ';', true
	}
	if err := writer.WriteAll(rows); err != nil {
		return err
	}
	return r.download(name, "text/csv; charset=utf-8", out.Bytes())
}

// formulaStart also matches where a spreadsheet that splits on another character than the file's
// separator would start a new cell or row.
var formulaStart = regexp.MustCompile(`(^|[,;\t\r\n])([ "]*[=+@-])`)

func neverAFormula(cell string) string { return formulaStart.ReplaceAllString(cell, "$1'$2") }
