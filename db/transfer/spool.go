package transfer

import (
	"errors"
	"io"
	"os"

	"github.com/imprint-cms/imprint/db/model"
)

// spool is one temporary file that holds an import's large pieces, end to end. The zero value is empty.
type spool struct {
	file *os.File
	size int64
}

func (s *spool) add(piece io.Reader) (*io.SectionReader, error) {
	noRoom := model.Say("The file could not be put in the server's temporary folder. Check that there is room on that disk.")
	if s.file == nil {
		file, err := os.CreateTemp("", "imprint-import-")
		if err != nil {
			return nil, model.Caused(err, noRoom)
		}
		// Where an open file can lose its name, not even a kill leaves it behind.
		_ = os.Remove(file.Name())
		s.file = file
	}
	length, err := io.Copy(s.file, piece)
	section := io.NewSectionReader(s.file, s.size, length)
	s.size += length
	return section, model.Caused(err, noRoom)
}

func (s *spool) close() error {
	if s.file == nil {
		return nil
	}
	err := s.file.Close()
	if removeErr := os.Remove(s.file.Name()); !errors.Is(removeErr, os.ErrNotExist) {
		return errors.Join(err, removeErr)
	}
	return err
}
