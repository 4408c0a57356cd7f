package source

import (
	"archive/zip"
	"errors"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"golang.org/x/text/unicode/norm"

	"github.com/imprint-cms/imprint/db/model"
)

const (
	maxFiles = 200_000
	// MaxTextBytes is for one entry or configuration file.
	MaxTextBytes = 4 << 20
)

// Tree is the files of a folder or an archive. Only what is in its list can be read, so no path leads out of it.
type Tree struct {
	files map[string]func() (io.ReadCloser, error)
	// Refused lists the links and the names that would lead out of it.
	Refused []string
	// textBytes is shared with its subtrees.
	textBytes *int
}

// NewTree returns an empty tree.
func NewTree() *Tree {
	return &Tree{files: map[string]func() (io.ReadCloser, error){}, textBytes: new(int)}
}

var litter = []string{"node_modules", "__MACOSX", "Thumbs.db"}

// isClutter is true of what tools keep beside a site. That includes every secret in a dot file.
func isClutter(name string) bool {
	return strings.HasPrefix(name, ".") && name != "." && name != ".well-known" || slices.Contains(litter, name)
}

// Add gives the tree a file, under a name as any system writes it.
func (t *Tree) Add(name string, open func() (io.ReadCloser, error)) error {
	name = norm.NFC.String(strings.ToValidUTF8(strings.ReplaceAll(name, `\`, "/"), "_"))
	switch clean := path.Clean(name); {
	case strings.HasSuffix(name, "/"):
	case !fs.ValidPath(clean):
		t.Refused = append(t.Refused, name)
	case len(t.files) == maxFiles:
		return model.Say("The source's files number more than %d. Leave out what is not the site's own, such as its built pages.", maxFiles)
	case !slices.ContainsFunc(strings.Split(clean, "/"), isClutter):
		t.files[clean] = open
	}
	return nil
}

// AddFolder adds a folder's files, and follows no link.
func (t *Tree) AddFolder(root *os.Root) error {
	return fs.WalkDir(root.FS(), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && isClutter(entry.Name()) && name != ".":
			return fs.SkipDir
		case entry.Type().IsRegular():
			return t.Add(name, func() (io.ReadCloser, error) { return root.Open(name) })
		case !entry.IsDir() && !isClutter(entry.Name()):
			t.Refused = append(t.Refused, name)
		}
		return nil
	})
}

// AddArchive adds the files of a ZIP archive.
func (t *Tree) AddArchive(packed *io.SectionReader) error {
	archive, err := zip.NewReader(packed, packed.Size())
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return model.Caused(err, model.Say("This archive is cut off or damaged. Export or download it again."))
	}
	for _, file := range archive.File {
		if file.Mode()&fs.ModeSymlink != 0 {
			t.Refused = append(t.Refused, file.Name)
		} else if err := t.Add(file.Name, file.Open); err != nil {
			return err
		}
	}
	return nil
}

// Sub is the part of the tree in a folder.
func (t *Tree) Sub(folder string) *Tree {
	folder = strings.Trim(path.Clean("/"+folder), "/")
	if folder == "" {
		return t
	}
	sub := NewTree()
	sub.textBytes = t.textBytes
	for name, open := range t.files {
		if inner, found := strings.CutPrefix(name, folder+"/"); found {
			sub.files[inner] = open
		}
	}
	for _, name := range t.Refused {
		sub.Refused = append(sub.Refused, strings.TrimPrefix(name, folder+"/"))
	}
	return sub
}

// Names lists its files in order.
func (t *Tree) Names() []string { return slices.Sorted(maps.Keys(t.files)) }

// Has reports whether it has a file.
func (t *Tree) Has(name string) bool { return t.files[name] != nil }

// Open streams a file.
func (t *Tree) Open(name string) (io.ReadCloser, error) {
	if !t.Has(name) {
		return nil, fs.ErrNotExist
	}
	return t.files[name]()
}

// read stops one byte past a limit, so that the caller's check of it fails.
func (t *Tree) read(name string, limit int64) ([]byte, error) {
	file, err := t.Open(name)
	if err != nil {
		return nil, err
	}
	data, err := io.ReadAll(io.LimitReader(file, limit+1))
	return data, errors.Join(err, file.Close())
}

// File is a file of the tree, for the library.
func (t *Tree) File(name string) *File {
	return &File{Path: name, Read: func() ([]byte, error) { return t.read(name, model.MaxFileBytes) }}
}

// ErrTooMuchText stops a reader, unlike the fault of one file.
var ErrTooMuchText = errors.New("too much text")

// Text reads a file as UTF-8, or as its byte-order mark says, with one kind of line ending.
func (t *Tree) Text(name string) (string, error) {
	data, err := t.read(name, MaxTextBytes)
	if err != nil {
		return "", model.Caused(err, model.Say("This file could not be read."))
	}
	*t.textBytes += len(data)
	if *t.textBytes > model.MaxImportBytes {
		message := model.Say("The source has more than %d MB of text. Move it in parts.", model.MaxImportBytes>>20)
		return "", errors.Join(message, ErrTooMuchText)
	}
	if len(data) > MaxTextBytes {
		return "", model.Say("This file is over the limit of %d MB for a text. Split it.", MaxTextBytes>>20)
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), data)
	return strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(text)), err
}
