// Package spool keeps an import's large pieces on disk.
package spool

import (
	"errors"
	"io"
	"os"

	"github.com/imprint-cms/imprint/db/model"
)

// Spool is one temporary file that holds the pieces end to end. The zero value is empty.
type Spool struct {
	file *os.File
	size int64
}

// Add stores a piece, and returns where to read it.
func (s *Spool) Add(piece io.Reader) (*io.SectionReader, error) {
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

// Close frees the disk.
func (s *Spool) Close() error {
	if s.file == nil {
		return nil
	}
	err := s.file.Close()
	if removeErr := os.Remove(s.file.Name()); !errors.Is(removeErr, os.ErrNotExist) {
		return errors.Join(err, removeErr)
	}
	return err
}
