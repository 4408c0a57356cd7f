package bilingual

import (
	"bytes"
	"encoding/csv"
	"errors"
	"io"
	"regexp"
	"strings"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/db/transfer/charset"
)

// notText matches a cell that a spreadsheet would run as a formula, or turn into a number or a
// date. An apostrophe in front prevents that; one that already has apostrophes gains another,
// so that taking one away is always right.
var notText = regexp.MustCompile(`^'*\s*([-=+@]|[0-9][^\pL]*$)`)

// WriteCSV writes what Polish Excel opens with a double click: a byte-order mark, semicolons and CRLF.
func WriteCSV(w io.Writer, units []Unit) error {
	rows := table(units)
	for _, cells := range rows {
		for i, cell := range cells {
			if notText.MatchString(cell) {
				cells[i] = "'" + cell
			}
		}
	}
	if _, err := io.WriteString(w, "\ufeff"); err != nil {
		return err
	}
	writer := csv.NewWriter(w)
	writer.Comma, writer.UseCRLF = ';', true
	return writer.WriteAll(rows)
}

// ReadCSV reads a table with commas, semicolons or tabs, in any encoding that charset knows.
func ReadCSV(data []byte) (File, error) {
	if bytes.HasPrefix(data, []byte(zipSignature)) {
		return File{}, model.Say("This is a workbook, not a CSV file. Give it a name that ends in .xlsx.")
	}
	decoded, err := charset.Decode(data)
	if err != nil {
		return File{}, err
	}
	text := strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n").Replace(string(decoded.UTF8))
	records, found := findHeader(text)
	if !found {
		return File{}, noHeader()
	}
	if strings.Count(text, string(records.reader.Comma))+strings.Count(text, "\n") > maxCells {
		return File{}, tooManyCells()
	}
	var rows tableReader
	for {
		cells, err := records.next()
		if errors.Is(err, io.EOF) {
			units, err := joinParts(rows.units)
			return File{Units: units, Notes: decoded.Notes()}, err
		} else if err != nil {
			return File{}, err
		}
		for i, cell := range cells {
			if strings.HasPrefix(cell, "'") && notText.MatchString(cell) {
				cells[i] = cell[1:]
			}
		}
		if err := rows.row(records.place(), cells); err != nil {
			return File{}, err
		}
	}
}

// csvRecords reads from the header on, and numbers rows as a spreadsheet would.
type csvRecords struct {
	text       string
	reader     *csv.Reader
	row, width int
}

// findHeader tries each separator on each line, so that nothing above the header has to be CSV.
func findHeader(text string) (*csvRecords, bool) {
	const longestHeader = 64 << 10
	for row := 0; row < maxTitleRows && text != ""; row++ {
		line, rest, _ := strings.Cut(text, "\n")
		for _, separator := range ";,\t" {
			open := func(text string) *csv.Reader {
				reader := csv.NewReader(strings.NewReader(text))
				reader.Comma, reader.FieldsPerRecord = separator, -1
				reader.TrimLeadingSpace = separator != '\t' && strings.Contains(line, string(separator)+" ")
				return reader
			}
			if cells, _ := open(text[:min(len(text), longestHeader)]).Read(); line != "" && readHeader(cells) != nil {
				return &csvRecords{text: text, reader: open(text), row: row, width: len(cells)}, true
			}
		}
		text = rest
	}
	return nil, false
}

func (r *csvRecords) place() model.Message { return model.Say("Row %d", r.row) }

func (r *csvRecords) next() ([]string, error) {
	start := r.reader.InputOffset()
	cells, err := r.reader.Read()
	written := r.text[start:r.reader.InputOffset()]
	line := strings.TrimLeft(written, "\n")
	r.row += 1 + len(written) - len(line)
	separator := string(r.reader.Comma)
	// Quotes inside cells that are not quoted can mean only themselves.
	if errors.Is(err, csv.ErrBareQuote) && !strings.Contains(separator+line, separator+`"`) {
		cells = strings.Split(strings.TrimSuffix(line, "\n"), separator)
		err = nil
	}
	switch {
	case errors.Is(err, io.EOF):
		return nil, err
	case err != nil:
		return nil, at(r.place(), model.Say("A quote is out of place or not closed. Put the whole text in double quotes, and double each one inside it."))
	case len(cells) > r.width && !blank(strings.Join(cells[r.width:], "")):
		return nil, at(r.place(), model.Say("This row has more cells than the header. Put a text that holds %q in double quotes.", separator))
	case len(cells) > 1 && len(cells) < r.width && !strings.HasSuffix(line, "\n"):
		return nil, at(r.place(), model.Say("The file ends in the middle of this row, so it may be cut off. Save it again."))
	}
	return cells, nil
}
