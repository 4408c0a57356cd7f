package bucket

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"syscall"
	"time"

	"github.com/gofrs/flock"
)

type directory struct {
	root                 string
	fileMode, folderMode fs.FileMode
	// folders is held to make or remove one, and shared to create a file in one.
	folders  sync.RWMutex
	swapping sync.Mutex
}

// NewDirectory returns a bucket that keeps each object in a file. The first write creates the directory.
// A web server or an edge that runs as another user reads it, so the umask is overruled.
func NewDirectory(path string) Bucket {
	return &directory{root: filepath.Clean(path), fileMode: 0o644, folderMode: 0o755}
}

// NewPrivateDirectory is NewDirectory for files that only their owner may read.
func NewPrivateDirectory(path string) Bucket {
	return &directory{root: filepath.Clean(path), fileMode: 0o600, folderMode: 0o700}
}

func (d *directory) String() string { return d.root }

// with runs an action on a key's file, and explains its failure.
func (d *directory) with(ctx context.Context, action, key string, do func(file string) error) error {
	if err := errors.Join(ctx.Err(), checkKey(key)); err != nil {
		return err
	}
	local, err := filepath.Localize(key)
	if err == nil {
		err = do(filepath.Join(d.root, local))
	}
	return describe(action, key, d, explainDisk(err))
}

func (d *directory) Get(ctx context.Context, key string) (object Object, err error) {
	err = d.with(ctx, "read", key, func(file string) error {
		object, err = d.read(file)
		return err
	})
	return object, err
}

func (d *directory) read(file string) (Object, error) {
	body, err := os.ReadFile(file)
	if err != nil {
		if d.absent(err) || isFolder(file) {
			err = ErrNotFound
		}
		return Object{}, err
	}
	sum := sha256.Sum256(body)
	return Object{Body: body, Version: hex.EncodeToString(sum[:])}, nil
}

// absent reports whether err means only that a key is unused. A root that is a file is a fault.
func (d *directory) absent(err error) bool {
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) && isFolder(d.root)
}

func (d *directory) Put(ctx context.Context, key string, body []byte, _ Meta) error {
	return d.with(ctx, "write", key, func(file string) error { return d.write(file, bytes.NewReader(body)) })
}

func (d *directory) Swap(ctx context.Context, key string, body []byte, _ Meta, version string) error {
	return d.with(ctx, "write", key, func(file string) error {
		unlock, err := d.lock(ctx)
		if err != nil {
			return err
		}
		defer unlock()
		current, err := d.read(file)
		if err != nil && !errors.Is(err, ErrNotFound) {
			return err
		}
		if current.Version != version {
			return ErrConflict
		}
		return d.write(file, bytes.NewReader(body))
	})
}

// lock shuts out other swaps. Other processes are shut out wherever a directory
// can be locked; on Windows and some network drives it cannot.
func (d *directory) lock(ctx context.Context) (unlock func(), err error) {
	if err := d.makeFolders(d.root); err != nil {
		return nil, err
	}
	d.swapping.Lock()
	others := flock.New(d.root, flock.SetFlag(os.O_RDONLY))
	unlock = func() {
		_ = others.Close() // The lock ends with the descriptor.
		d.swapping.Unlock()
	}
	if runtime.GOOS != "windows" {
		if _, err := others.TryLockContext(ctx, 5*time.Millisecond); err != nil && ctx.Err() != nil {
			unlock()
			return nil, ctx.Err()
		}
	}
	return unlock, nil
}

func (d *directory) List(ctx context.Context, prefix string) ([]string, error) {
	objects, err := d.Inventory(ctx, prefix)
	return keysOf(objects), err
}

func (d *directory) Inventory(ctx context.Context, prefix string) ([]Info, error) {
	start := path.Dir(prefix + "x")
	if !fs.ValidPath(start) {
		return nil, nil
	}
	var objects []Info
	err := fs.WalkDir(os.DirFS(d.root), start, func(key string, entry fs.DirEntry, err error) error {
		switch {
		case d.absent(err):
		case err != nil:
			return err
		case entry.IsDir() && key != start && !strings.HasPrefix(key, prefix):
			return fs.SkipDir
		case !entry.IsDir() && strings.HasPrefix(key, prefix) && !strings.HasPrefix(entry.Name(), temporaryPrefix):
			file, err := entry.Info()
			if err == nil {
				objects = append(objects, infoOf(key, file))
			} else if !d.absent(err) {
				return err
			}
		}
		return ctx.Err()
	})
	if err != nil {
		return nil, describe("list", prefix, d, explainDisk(err))
	}
	slices.SortFunc(objects, byKey)
	return objects, nil
}

func (d *directory) Delete(ctx context.Context, key string) error {
	return d.with(ctx, "delete", key, func(file string) error {
		if isFolder(file) {
			return nil
		}
		if err := os.Remove(file); err != nil && !d.absent(err) {
			return err
		}
		return d.removeEmptyFolders(filepath.Dir(file))
	})
}

func explainDisk(err error) error {
	switch {
	case err == nil, errors.Is(err, ErrNotFound), errors.Is(err, ErrConflict),
		errors.Is(err, context.Canceled), errors.Is(err, context.DeadlineExceeded):
		return err
	case diskIsFull(err):
		return &Error{DiskFull, err, "free some space on that disk, or run `imprint prune`"}
	case errors.Is(err, syscall.EROFS):
		return &Error{ReadOnly, err, "mount it for writing, or choose another directory"}
	case errors.Is(err, fs.ErrPermission):
		return &Error{Denied, err, "give the user that runs Imprint access to the directory, or choose another"}
	case errors.Is(err, syscall.ENOTDIR), errors.Is(err, syscall.EISDIR), errors.Is(err, fs.ErrExist):
		return &Error{Other, err, "a file stands where a folder is needed, or the reverse: move it, or choose another directory"}
	}
	return &Error{Other, err, "check the directory and its disk"}
}

func diskIsFull(err error) bool {
	const windowsHandleDiskFull, windowsDiskFull = syscall.Errno(39), syscall.Errno(112)
	if runtime.GOOS == "windows" {
		return errors.Is(err, windowsHandleDiskFull) || errors.Is(err, windowsDiskFull)
	}
	return errors.Is(err, syscall.ENOSPC) || errors.Is(err, syscall.EDQUOT)
}
