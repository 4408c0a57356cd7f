package bilingual

import (
	"archive/zip"
	"bytes"
	"errors"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/imprint-cms/imprint/db/model"
)

const zipSignature = "PK\x03\x04"

func notWorkbook() error {
	return model.Say("This file is not an XLSX workbook, or it is damaged or has a password. Save it again as .xlsx, without a password.")
}

func unpacksTooLarge() error {
	return model.Say("Unpacked, this file is over the limit of %d MB. Split it into several files.", model.MaxImportBytes>>20)
}

// ReadXLSX reads every sheet that has a header.
func ReadXLSX(data []byte) (file File, err error) {
	if err := checkArchive(data); err != nil {
		return File{}, err
	}
	defer func() {
		// excelize trusts the indexes in a workbook, and panics on some wrong ones.
		if recover() != nil {
			file, err = File{}, notWorkbook()
		}
	}()
	// With both limits equal, excelize writes no temporary file.
	limits := excelize.Options{UnzipSizeLimit: model.MaxImportBytes, UnzipXMLSizeLimit: model.MaxImportBytes}
	book, err := excelize.OpenReader(bytes.NewReader(data), limits)
	if err != nil {
		return File{}, notWorkbook()
	}
	defer func() { err = errors.Join(err, book.Close()) }()
	r := workbookReader{book: book}
	for _, sheet := range book.GetSheetList() {
		if err := r.sheet(sheet); err != nil {
			return File{}, err
		}
	}
	if !r.hasHeader {
		return File{}, noHeader()
	}
	file.Units, err = joinParts(r.units)
	return file, err
}

// UnpacksPast reports whether data is an archive that declares more bytes than room. archive/zip
// holds it to what it declares.
func UnpacksPast(data []byte, room uint64) bool {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return false
	}
	for _, file := range archive.File {
		if file.UncompressedSize64 > room {
			return true
		}
		room -= file.UncompressedSize64
	}
	return false
}

// checkArchive refuses a zip bomb, and broken XML, which excelize would take for the end of the sheet.
func checkArchive(data []byte) error {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return notWorkbook()
	}
	if UnpacksPast(data, model.MaxImportBytes) {
		return unpacksTooLarge()
	}
	for _, file := range archive.File {
		if !strings.HasSuffix(strings.ToLower(file.Name), ".xml") {
			continue
		}
		content, err := file.Open()
		if err != nil || errors.Join(newShallowXML(content).skip(), content.Close()) != nil {
			return notWorkbook()
		}
	}
	return nil
}

type workbookReader struct {
	book      *excelize.File
	units     []Unit
	hasHeader bool
	// Many cells can share one text, so a small workbook can still spell out too much.
	cells, bytes int
}

func (r *workbookReader) sheet(name string) (err error) {
	rows, err := r.book.Rows(name)
	if err != nil {
		return notWorkbook()
	}
	defer func() { err = errors.Join(err, rows.Close()) }()
	sheet := tableReader{units: r.units}
	for number := 1; rows.Next() && (sheet.header != nil || number <= maxTitleRows); number++ {
		cells, err := rows.Columns(excelize.Options{RawCellValue: true})
		if err != nil {
			return notWorkbook()
		}
		if err := r.count(cells); err != nil {
			return err
		}
		if err := sheet.row(model.Say("Sheet %s, row %d", name, number), cells); err != nil {
			return err
		}
	}
	if rows.Error() != nil {
		return notWorkbook()
	}
	r.units = sheet.units
	r.hasHeader = r.hasHeader || sheet.header != nil
	return nil
}

func (r *workbookReader) count(cells []string) error {
	r.cells += max(len(cells), 1)
	if r.cells > maxCells {
		return tooManyCells()
	}
	for _, cell := range cells {
		r.bytes += len(cell)
		if r.bytes > model.MaxImportBytes {
			return unpacksTooLarge()
		}
	}
	return nil
}
