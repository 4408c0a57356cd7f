package bilingual

import (
	"errors"
	"io"
	"regexp"

	"github.com/xuri/excelize/v2"
)

const sheetName = "Translations"

// cellEscape matches what a workbook would read as a character's code, such as _x000D_.
var cellEscape = regexp.MustCompile(`_(x[0-9A-Fa-f]{4})`)

// WriteXLSX writes a workbook whose cells are formatted as text, so that nothing in them,
// or later typed into them, becomes a formula or a date.
func WriteXLSX(w io.Writer, units []Unit) (err error) {
	book := excelize.NewFile()
	defer func() { err = errors.Join(err, book.Close()) }()
	if err := book.SetSheetName(book.GetSheetName(0), sheetName); err != nil {
		return err
	}
	rows := table(units)
	if err := layOut(book, len(rows[0]), len(rows)); err != nil {
		return err
	}
	for y, cells := range rows {
		for x, cell := range cells {
			// excelize garbles some such sequences. The invisible mark breaks them up, and tidying removes it.
			escaped := cellEscape.ReplaceAllString(cell, "_\ufeff$1")
			if err := book.SetCellStr(sheetName, cellName(x+1, y+1), escaped); err != nil {
				return err
			}
		}
	}
	return book.Write(w)
}

func cellName(column, row int) string {
	name, _ := excelize.CoordinatesToCellName(column, row) // It fails only outside a sheet, and then so does its use.
	return name
}

// layOut wraps the texts in wide columns, under a bold header that stays in view and filters.
func layOut(book *excelize.File, columns, rows int) error {
	const textFormat = 49
	wrapped := &excelize.Alignment{WrapText: true, Vertical: "top"}
	body, err := book.NewStyle(&excelize.Style{NumFmt: textFormat, Alignment: wrapped})
	if err != nil {
		return err
	}
	heading, err := book.NewStyle(&excelize.Style{NumFmt: textFormat, Font: &excelize.Font{Bold: true}})
	if err != nil {
		return err
	}
	return errors.Join(
		book.SetColStyle(sheetName, "A:F", body),
		book.SetCellStyle(sheetName, "A1", cellName(columns, 1), heading),
		book.SetColWidth(sheetName, "A", "F", 36),
		book.SetColWidth(sheetName, "B", "C", 70),
		book.SetColWidth(sheetName, "D", "D", 12),
		book.SetPanes(sheetName, &excelize.Panes{Freeze: true, YSplit: 1, TopLeftCell: "A2", ActivePane: "bottomLeft"}),
		book.AutoFilter(sheetName, "A1:"+cellName(columns, rows), nil),
	)
}
