package bucket

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
)

func infoOf(key string, file fs.FileInfo) Info {
	return Info{
		Key: key, Size: file.Size(), Modified: file.ModTime(),
		Stamp: fmt.Sprint(file.Size(), file.ModTime().UnixNano()),
	}
}

func (d *directory) Stat(ctx context.Context, key string) (Info, error) {
	stream, err := d.Read(ctx, key, 0)
	if err != nil {
		return Info{}, err
	}
	return stream.Info, stream.Close()
}

func (d *directory) Read(ctx context.Context, key string, offset int64) (stream Stream, err error) {
	err = d.with(ctx, "read", key, func(name string) error {
		file, err := os.Open(name)
		if d.absent(err) {
			return ErrNotFound
		} else if err != nil {
			return err
		}
		info, err := file.Stat()
		if err == nil && info.IsDir() {
			err = ErrNotFound
		}
		if err == nil {
			_, err = file.Seek(offset, io.SeekStart)
		}
		if err != nil {
			return errors.Join(err, file.Close())
		}
		stream = Stream{file, infoOf(key, info)}
		return nil
	})
	return stream, err
}

func (d *directory) Upload(ctx context.Context, key string, body io.Reader, _ Meta) error {
	source := &watchedReader{ctx: ctx, source: body}
	err := d.with(ctx, "write", key, func(file string) error { return d.write(file, source) })
	return cmp.Or(source.err, err)
}

// watchedReader ends with its context, and keeps its failure apart from the disk's.
type watchedReader struct {
	ctx    context.Context
	source io.Reader
	err    error
}

func (w *watchedReader) Read(p []byte) (int, error) {
	n, err := w.source.Read(p)
	if !errors.Is(err, io.EOF) {
		err = cmp.Or(err, w.ctx.Err())
		w.err = err
	}
	return n, err
}
