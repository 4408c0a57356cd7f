//go:build unix

package bucket

import (
	"errors"
	"io/fs"
	"syscall"
	"testing"
)

func TestDiskErrorsHaveTheirCause(t *testing.T) {
	for number, want := range map[syscall.Errno]Cause{
		syscall.ENOSPC: DiskFull, syscall.EDQUOT: DiskFull, syscall.EROFS: ReadOnly, syscall.EACCES: Denied, syscall.EIO: Other,
	} {
		err := explainDisk(&fs.PathError{Op: "write", Path: "file", Err: number})
		if CauseOf(err) != want || !errors.Is(err, number) {
			t.Errorf("%v: got %s, want %s", err, CauseOf(err), want)
		}
	}
}
