// Package move brings a Hugo, Jekyll, Markdown or WordPress site into the drafts.
// It reads the site's files and runs none.
// Like any import it stores nothing: it returns a batch of edits, with a list of what could not be carried as it was.
package move

import (
	"errors"
	"io"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/db/transfer/internal/spool"
	"github.com/imprint-cms/imprint/db/transfer/move/internal/front"
	"github.com/imprint-cms/imprint/db/transfer/move/internal/hugo"
	"github.com/imprint-cms/imprint/db/transfer/move/internal/jekyll"
	"github.com/imprint-cms/imprint/db/transfer/move/internal/source"
	"github.com/imprint-cms/imprint/db/transfer/move/internal/wordpress"
)

// ErrNotASite marks the refusal of a file that may be a content file, or the archive of one.
var ErrNotASite = errors.New("not an old site")

// Source is an old site that has been read. It makes one plan at a time, and must stay open until that is applied.
type Source struct {
	site    *source.Site
	now     time.Time
	uploads uploads
	spool   spool.Spool
	closers []io.Closer
	// spooled has the library's bytes by their hash, and prepared what each file was made into, for the next plan.
	spooled  map[string]*io.SectionReader
	prepared map[string]model.Item
}

// Open reads a folder, a ZIP archive or a WordPress export on disk. media may name a folder of WordPress's uploads.
func Open(name, media string, now time.Time) (*Source, error) {
	s := newSource(now)
	return s.orClose(s.open(name, media))
}

// Receive is Open for a file that arrives as a stream.
func Receive(name string, file io.Reader, now time.Time) (*Source, error) {
	s := newSource(now)
	whole, err := s.spool.Add(file)
	if err == nil {
		err = s.readFile(name, whole)
	}
	return s.orClose(err)
}

func newSource(now time.Time) *Source {
	return &Source{now: now, spooled: map[string]*io.SectionReader{}, prepared: map[string]model.Item{}}
}

func (s *Source) orClose(err error) (*Source, error) {
	if err != nil {
		_ = s.Close() // The first error says more.
		return nil, err
	}
	return s, nil
}

// Close frees its files.
func (s *Source) Close() error {
	err := s.spool.Close()
	for _, closer := range s.closers {
		err = errors.Join(err, closer.Close())
	}
	return err
}

// Generator names what made the site, such as "Hugo".
func (s *Source) Generator() string { return s.site.Generator }

// Origin is where the site's uploads could be fetched from. It is empty if the source holds all its files.
func (s *Source) Origin() string {
	if s.site.Upload == nil || s.site.URL.Host == "" {
		return ""
	}
	return s.site.URL.Scheme + "://" + s.site.URL.Host
}

func (s *Source) open(name, media string) error {
	if media != "" {
		tree, err := s.openFolder(media)
		if err != nil {
			return err
		}
		s.uploads.add(tree)
	}
	info, err := os.Stat(name)
	if err != nil || !info.IsDir() && !info.Mode().IsRegular() {
		return errors.Join(err, ErrNotASite)
	}
	if info.IsDir() {
		tree, err := s.openFolder(name)
		if err != nil {
			return err
		}
		err = s.read(tree)
		if errors.Is(err, ErrNotASite) {
			return model.Say("This folder has no Hugo or Jekyll configuration, no Markdown and no WordPress export. Give the folder of the site's source, not of its built pages.")
		}
		return err
	}
	file, err := os.Open(name)
	if err != nil {
		return err
	}
	s.closers = append(s.closers, file)
	return s.readFile(filepath.Base(name), io.NewSectionReader(file, 0, info.Size()))
}

func (s *Source) openFolder(name string) (*source.Tree, error) {
	root, err := os.OpenRoot(name)
	if err != nil {
		return nil, err
	}
	s.closers = append(s.closers, root)
	tree := source.NewTree()
	return tree, tree.AddFolder(root)
}

func (s *Source) readFile(name string, file *io.SectionReader) error {
	tree := source.NewTree()
	open := func() (io.ReadCloser, error) { return io.NopCloser(io.NewSectionReader(file, 0, file.Size())), nil }
	start, _ := io.ReadAll(io.NewSectionReader(file, 0, 2)) // What cannot be read is no archive.
	var err error
	switch {
	case string(start) == "PK":
		err = tree.AddArchive(file)
	case wordpress.IsExport(io.NewSectionReader(file, 0, file.Size())) && !strings.EqualFold(path.Ext(name), ".json"):
		err = tree.Add(strings.Trim(front.Stem(name), ".")+".xml", open)
	case strings.EqualFold(path.Ext(name), ".xml"):
		return model.Say("This XML file is not a WordPress export. In WordPress, choose Tools, Export, All content.")
	default:
		return notASite()
	}
	if err != nil {
		return err
	}
	return s.read(tree)
}

func notASite() error {
	return errors.Join(ErrNotASite, model.Say("This is not an old site. Give the source of a Hugo or Jekyll site or a folder of Markdown, as a .zip, or a WordPress export (.xml). A content file belongs under Import and export."))
}

// read takes the site whose configuration is nearest the top, since themes bring examples with their own.
func (s *Source) read(tree *source.Tree) (err error) {
	names := tree.Names()
	slices.SortStableFunc(names, func(a, b string) int { return strings.Count(a, "/") - strings.Count(b, "/") })
	read, root := s.readerOf(tree, names)
	if read == nil {
		return notASite()
	}
	tree = tree.Sub(root)
	s.site, err = read(tree, s.now)
	if err != nil {
		return err
	}
	if len(s.site.Entries) == 0 {
		return model.Say("This %s source has no pages or posts. Check that it is the whole site, with its content.", s.site.Generator)
	}
	for _, name := range tree.Refused {
		s.site.Note(model.TopicLeftOut, name, 0, model.Say("This is a link, or leads out of the source, so it was not read. Put the file itself in its place."))
	}
	return nil
}

type reader func(*source.Tree, time.Time) (*source.Site, error)

func (s *Source) readerOf(tree *source.Tree, names []string) (read reader, root string) {
	var exports []string
	for _, name := range names {
		if len(exports) > 0 && path.Dir(name) != path.Dir(exports[0]) {
			continue
		}
		if root, isConfig := jekyll.RootOf(name); isConfig {
			return jekyll.Read, root
		}
		if root, isConfig := hugo.RootOf(name); isConfig && hugo.IsSite(tree.Sub(root)) {
			return hugo.Read, root
		}
		if isExport(tree, name) {
			exports = append(exports, name)
		}
	}
	if len(exports) > 0 {
		s.uploads.add(tree)
		return func(tree *source.Tree, now time.Time) (*source.Site, error) {
			return wordpress.Read(tree, exports, s.uploads.find, now)
		}, ""
	}
	isContentFile := func(name string) bool {
		return path.Base(name) == "content.json" && strings.Count(name, "/") <= 1
	}
	if slices.ContainsFunc(names, isContentFile) || !slices.ContainsFunc(names, front.IsMarkdown) {
		return nil, ""
	}
	for _, name := range names {
		if above, _, hasPosts := strings.Cut("/"+name, "/_posts/"); hasPosts {
			return jekyll.Read, above
		}
	}
	return hugo.ReadPlain, wrapperOf(names)
}

func isExport(tree *source.Tree, name string) bool {
	if !strings.EqualFold(path.Ext(name), ".xml") {
		return false
	}
	file, err := tree.Open(name)
	if err != nil {
		return false
	}
	defer func() { _ = file.Close() }()
	return wordpress.IsExport(file)
}

// wrapperOf is the one folder that everything is in, as when a folder is packed whole.
func wrapperOf(names []string) string {
	top, _, inFolder := strings.Cut(names[0], "/")
	isOutside := func(name string) bool { return !strings.HasPrefix(name, top+"/") }
	if !inFolder || source.LanguageOf(top) != "" || slices.ContainsFunc(names, isOutside) {
		return ""
	}
	return top
}
