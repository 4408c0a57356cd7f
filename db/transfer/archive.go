package transfer

import (
	"archive/zip"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/db/transfer/jsontree"
)

// archivedContent is the content file's name in an archive.
const archivedContent = "content.json"

// Archive is what ExportArchive writes.
type Archive struct {
	Drafts model.Snapshot
	// Bookmark is as in ExportContentAt.
	Bookmark string
	At       time.Time
	// OpenFile reads the bytes of an image or a file.
	OpenFile func(hash string) (io.Reader, error)
}

// ExportArchive streams a ZIP archive of the content file, with its images and files beside it.
func ExportArchive(w io.Writer, a Archive) error {
	archive := zip.NewWriter(w)
	content, err := archive.CreateHeader(&zip.FileHeader{Name: archivedContent, Method: zip.Deflate, Modified: a.At})
	if err != nil {
		return err
	}
	hashes := map[string]string{}
	err = exportContent(content, a.Drafts, a.Bookmark, func(node *jsontree.Node, it model.Item) {
		name := freeName(it, hashes)
		hashes[name] = it.StoredHash()
		node.Put(imageFileKey, textNode(name))
	})
	if err != nil {
		return err
	}
	for _, name := range slices.Sorted(maps.Keys(hashes)) {
		source, err := a.OpenFile(hashes[name])
		if err != nil {
			return fmt.Errorf("read %s: %w", name, err)
		}
		entry, err := archive.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Store, Modified: a.At})
		if err != nil {
			return err
		}
		if _, err := io.Copy(entry, source); err != nil {
			return err
		}
	}
	return archive.Close()
}

// freeName allows for a draft's name being empty, taken, or no name for a file at all.
func freeName(it model.Item, taken map[string]string) string {
	stem, extension := it.Handle(), model.ReadImage(it).Ending()
	if extension == "" {
		extension = model.Endings(it.MediaType())[0]
		stem = strings.TrimSuffix(stem, path.Ext(stem))
	}
	stem = contentKey(it.Kind()) + "/" + cmp.Or(model.Slugify(stem), string(it.Kind()))
	name := stem + extension
	for n := 2; taken[name] != ""; n++ {
		name = fmt.Sprintf("%s-%d%s", stem, n, extension)
	}
	return name
}

// readArchive returns the content file's bytes, and the folder that holds it.
func readArchive(packed *io.SectionReader) (content []byte, folder fs.FS, err error) {
	unreadable := model.Say("This archive is cut off or damaged. Export or download it again.")
	archive, err := zip.NewReader(packed, packed.Size())
	if err != nil {
		return nil, nil, model.Caused(err, unreadable)
	}
	// Someone who unpacks an archive, edits it and packs the folder again gets one level more.
	top, _ := fs.Glob(archive, archivedContent)
	nested, _ := fs.Glob(archive, "*/"+archivedContent)
	found := append(top, nested...)
	if len(found) == 0 {
		return nil, nil, model.Say("This archive has no %s. Import one that Imprint exported.", archivedContent)
	}
	folder, err = fs.Sub(archive, path.Dir(found[0]))
	if err == nil {
		content, err = readUpTo(folder, archivedContent, model.MaxImportBytes)
	}
	return content, folder, model.Caused(err, unreadable)
}

// readUpTo reads one byte past a limit, so that the caller's check of it fails.
func readUpTo(folder fs.FS, name string, limit int64) ([]byte, error) {
	file, err := folder.Open(name)
	if err != nil {
		return nil, err
	}
	data, err := io.ReadAll(io.LimitReader(file, limit+1))
	return data, errors.Join(err, file.Close())
}
