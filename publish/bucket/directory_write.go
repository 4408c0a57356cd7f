package bucket

import (
	"cmp"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"syscall"
	"time"
)

const temporaryPrefix = ".imprint-tmp-"

// write replaces a file so that neither a reader nor a power cut can leave part of it in view.
func (d *directory) write(file string, body io.Reader) error {
	folder := filepath.Dir(file)
	temporary, err := d.createTemporary(folder)
	if err != nil {
		return err
	}
	_ = temporary.Chmod(d.fileMode) // Some file systems have no modes.
	_, err = io.Copy(temporary, body)
	err = cmp.Or(err, temporary.Sync(), temporary.Close())
	if err == nil {
		err = rename(temporary.Name(), file)
	}
	if err != nil {
		_ = os.Remove(temporary.Name()) // A leftover is never listed.
		return err
	}
	return syncFolder(folder)
}

func (d *directory) createTemporary(folder string) (*os.File, error) {
	// A Delete may remove the folder again before the file is in it.
	for attempt := 1; ; attempt++ {
		d.folders.RLock()
		file, err := os.CreateTemp(folder, temporaryPrefix)
		d.folders.RUnlock()
		if !errors.Is(err, fs.ErrNotExist) || attempt == 10 {
			return file, err
		}
		if err := d.makeFolders(folder); err != nil {
			return nil, err
		}
	}
}

func (d *directory) makeFolders(folder string) error {
	d.folders.Lock()
	defer d.folders.Unlock()
	return makeDurableFolder(folder, d.folderMode)
}

func makeDurableFolder(folder string, mode fs.FileMode) error {
	parent := filepath.Dir(folder)
	if parent == folder || isFolder(folder) {
		return nil
	}
	if err := makeDurableFolder(parent, mode); err != nil {
		return err
	}
	if err := os.Mkdir(folder, mode); err != nil && !isFolder(folder) {
		return err
	}
	_ = os.Chmod(folder, mode) // Some file systems have no modes.
	return syncFolder(parent)
}

// removeEmptyFolders leaves no folder that a web server would list, or that would block a file of its name.
func (d *directory) removeEmptyFolders(folder string) error {
	d.folders.Lock()
	for folder != d.root {
		// Remove would also take a file or a link of that name.
		if info, err := os.Lstat(folder); err == nil && (!info.IsDir() || os.Remove(folder) != nil) {
			break
		}
		folder = filepath.Dir(folder)
	}
	d.folders.Unlock()
	if err := syncFolder(folder); !d.absent(err) {
		return err
	}
	return nil
}

// rename waits on Windows, which refuses to replace a file while a reader has it open.
func rename(from, to string) error {
	for attempt := 1; ; attempt++ {
		err := os.Rename(from, to)
		if err == nil || runtime.GOOS != "windows" || attempt == 20 {
			return err
		}
		time.Sleep(25 * time.Millisecond)
	}
}

// syncFolder makes a change of names durable, on the systems that can.
func syncFolder(folder string) error {
	if runtime.GOOS == "windows" {
		return nil
	}
	handle, err := os.Open(folder)
	if err != nil {
		return err
	}
	err = cmp.Or(handle.Sync(), handle.Close())
	if errors.Is(err, errors.ErrUnsupported) || errors.Is(err, syscall.EINVAL) {
		return nil
	}
	return err
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}
