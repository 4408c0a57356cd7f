package db

import (
	"bytes"
	"context"
	"errors"
	"io"
	"maps"
	"slices"

	"github.com/imprint-cms/imprint/db/model"
)

// filePartBytes is the most of a file that is in memory, or in one transaction, at a time.
const filePartBytes = 1 << 20

// storeFiles goes ahead of a batch's edits, so that other writers never wait for all its bytes.
// If the edits are then refused, nothing leads to the files, and the next attempt finds them stored.
func (s *Store) storeFiles(ctx context.Context, actor model.Actor, batch model.Batch) error {
	hashes := slices.AppendSeq(slices.Collect(maps.Keys(batch.Files)), maps.Keys(batch.Spooled))
	if len(hashes) == 0 {
		return nil
	}
	if err := actor.MayChange(model.KindImage); err != nil {
		return err
	}
	missing, err := read(ctx, s, func(tx *tx) ([]string, error) {
		return all(tx, scalar[string], `SELECT value FROM json_each(?) WHERE value NOT IN (SELECT hash FROM files)`,
			toJSON(hashes))
	})
	for _, hash := range missing {
		if err := s.storeFile(ctx, hash, batch.OpenFile(hash)); err != nil {
			return err
		}
	}
	return err
}

// storeFile writes the first part last: a file exists once that part does.
func (s *Store) storeFile(ctx context.Context, hash string, source io.Reader) error {
	first, err := io.ReadAll(io.LimitReader(source, filePartBytes))
	if err != nil {
		return err
	}
	var part bytes.Buffer
	for start := len(first); ; start += part.Len() {
		part.Reset()
		if _, err := part.ReadFrom(io.LimitReader(source, filePartBytes)); err != nil {
			return err
		}
		if part.Len() == 0 {
			return s.write(ctx, func(tx *tx) error {
				return tx.exec(`INSERT OR IGNORE INTO files VALUES (?, ?)`, hash, first)
			})
		}
		err := s.write(ctx, func(tx *tx) error {
			return tx.exec(`INSERT OR IGNORE INTO file_parts VALUES (?, ?, ?)`, hash, start, part.Bytes())
		})
		if err != nil {
			return err
		}
	}
}

// File returns the bytes of a file, or of one size of an image.
func (s *Store) File(ctx context.Context, hash string) ([]byte, error) {
	file, err := s.OpenFile(ctx, hash)
	if err != nil {
		return nil, err
	}
	return io.ReadAll(file)
}

// OpenFile reads a file part by part. It holds no transaction in between, so a slow reader delays nobody.
func (s *Store) OpenFile(ctx context.Context, hash string) (io.Reader, error) {
	first, err := read(ctx, s, func(tx *tx) ([]byte, error) {
		return one(tx, scalar[[]byte], `SELECT bytes FROM files WHERE hash = ?`, hash)
	})
	if err != nil {
		return nil, err
	}
	return &fileReader{ctx: ctx, store: s, hash: hash, unread: first, next: len(first)}, nil
}

type fileReader struct {
	ctx    context.Context
	store  *Store
	hash   string
	unread []byte
	next   int
}

func (f *fileReader) Read(p []byte) (int, error) {
	if len(f.unread) == 0 {
		part, err := read(f.ctx, f.store, func(tx *tx) ([]byte, error) {
			return one(tx, scalar[[]byte], `SELECT bytes FROM file_parts WHERE hash = ? AND start = ?`, f.hash, f.next)
		})
		if errors.Is(err, ErrNotFound) {
			return 0, io.EOF
		} else if err != nil {
			return 0, err
		}
		f.unread, f.next = part, f.next+len(part)
	}
	n := copy(p, f.unread)
	f.unread = f.unread[n:]
	return n, nil
}
