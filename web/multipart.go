package web

import (
	"io"
	"mime/multipart"

	"github.com/imprint-cms/imprint/db"
	"github.com/imprint-cms/imprint/db/model"
)

// files returns what was uploaded, and refuses a form with nothing.
func (r *request) files() ([]*multipart.FileHeader, error) {
	if r.MultipartForm == nil || len(r.MultipartForm.File["file"]) == 0 {
		return nil, model.Say("Choose a file first.")
	}
	return r.MultipartForm.File["file"], nil
}

func readUpload(header *multipart.FileHeader) ([]byte, error) {
	file, err := header.Open()
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	return io.ReadAll(file)
}

func uploadOf(file *multipart.FileHeader) db.Upload {
	return db.Upload{Name: file.Filename, Open: func() (io.ReadCloser, error) { return file.Open() }}
}

func uploadTooLarge(limit int64) error {
	return tooLarge{model.Say("That upload is over the limit of %d MB. Send fewer or smaller files, or import a large one on the command line.", int(limit>>20))}
}
