package bucket_test

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"sync"
	"testing"

	"github.com/imprint-cms/imprint/publish/bucket"
)

func TestReadingCreatesNothing(t *testing.T) {
	root := filepath.Join(t.TempDir(), "bucket")
	b, err := bucket.Open(t.Context(), parse(t, root), nil)
	must(t, err)
	wantMissing(t, b, "live.json")
	wantKeys(t, b, "")
	if _, err := os.Stat(root); err == nil {
		t.Error("the directory was created")
	}
}

func TestReadersNeverSeePartOfAFile(t *testing.T) {
	b := bucket.NewDirectory(t.TempDir())
	const size = 1 << 18
	must(t, b.Put(t.Context(), "key", make([]byte, size), bucket.Meta{}))
	var workers sync.WaitGroup
	for i := range byte(4) {
		workers.Go(func() {
			for range 5 {
				if err := b.Put(t.Context(), "key", bytes.Repeat([]byte{i}, size), bucket.Meta{}); err != nil {
					t.Error(err)
				}
				if got, err := b.Get(t.Context(), "key"); err != nil || bytes.Count(got.Body, got.Body[:1]) != size {
					t.Errorf("read a mixed file of %d bytes (%v)", len(got.Body), err)
				}
				wantKeys(t, b, "", "key")
			}
		})
	}
	workers.Wait()
}

func TestFoldersComeAndGoWithTheirFiles(t *testing.T) {
	root := t.TempDir()
	b := bucket.NewDirectory(root)
	var workers sync.WaitGroup
	for i := range 4 {
		workers.Go(func() {
			for range 10 {
				key := fmt.Sprint("a/b/", i)
				if err := b.Put(t.Context(), key, nil, bucket.Meta{}); err != nil {
					t.Error(err)
				}
				if err := b.Delete(t.Context(), key); err != nil {
					t.Error(err)
				}
			}
		})
	}
	workers.Wait()
	if left, err := os.ReadDir(root); err != nil || len(left) > 0 {
		t.Errorf("left %v (%v)", left, err)
	}
	put(t, b, "a", "a file")
	must(t, b.Delete(t.Context(), "a/b/c"))
	wantBody(t, b, "a", "a file")
}

func TestOthersCanReadAndCannotSwapAtOnce(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has neither modes nor directory locks")
	}
	root := t.TempDir()
	put(t, bucket.NewDirectory(root), "blobs/one", "")
	for name, want := range map[string]fs.FileMode{"blobs": 0o755, "blobs/one": 0o644} {
		if info, err := os.Stat(filepath.Join(root, name)); err != nil || info.Mode().Perm() != want {
			t.Errorf("%s: got %v (%v), want %v", name, info, err, want)
		}
	}
	testOneSwapWins(t, bucket.NewDirectory(root), bucket.NewDirectory(root), bucket.NewDirectory(root))
}

func TestFileInPlaceOfTheDirectoryIsNotAnEmptyBucket(t *testing.T) {
	root := filepath.Join(t.TempDir(), "file")
	must(t, os.WriteFile(root, nil, 0o644))
	b := bucket.NewDirectory(root)
	wantFailure(t, b.Put(t.Context(), "blobs/one", nil, bucket.Meta{}), bucket.Other, "a file stands where a folder is needed")
	_, err := b.Get(t.Context(), "live.json")
	wantFailure(t, err, bucket.Other, root)
}
