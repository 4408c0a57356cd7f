// Package source is an old site as its reader found it, in terms that do not depend on what made it.
package source

import (
	"net/url"
	"path"
	"strings"

	"github.com/imprint-cms/imprint/db/model"
)

// Site is an old site. Its addresses are paths as a visitor would read them, without percent-encoding.
type Site struct {
	Generator, Title string
	// Author is that of the articles that name none. It may be empty.
	Author string
	// URL has no host if the source does not name one. Its path is where the site stood, without a final slash.
	URL url.URL
	// OtherHosts are further names of the same site.
	OtherHosts []string
	// Language is that of the entries that do not say. It may be empty.
	Language string
	Entries  []*Entry
	Files    []*File
	// Upload finds a file that Files lacks by its address. It may be nil, and may return nil.
	Upload   func(*url.URL) *File
	Listings []Listing
	// Menu and Footer have the entries of every language.
	Menu, Footer []MenuEntry
	Redirects    []Redirect
	// Private marks the sections that are skipped unless staff choose otherwise.
	Private map[string]bool
	// PrivateTexts are those of what was not public and is no entry. A file that they name is not published unasked.
	PrivateTexts []string
	ToDos        []model.ToDo
}

// Note adds something to do that belongs to no entry.
func (s *Site) Note(topic model.Topic, file string, line int, message model.Message) {
	s.ToDos = append(s.ToDos, model.ToDo{Topic: topic, File: file, Line: line, Message: message})
}

// SetURL takes the site's address as its configuration gives it.
func (s *Site) SetURL(typed string) {
	if parsed, err := url.Parse(strings.TrimSpace(typed)); err == nil {
		s.URL = url.URL{
			Scheme: parsed.Scheme, Host: parsed.Host,
			Path: strings.TrimSuffix(path.Join("/", parsed.Path), "/"),
		}
	}
}

// Address makes a path within the site an address. It keeps a final slash.
func (s *Site) Address(parts ...string) string {
	joined := strings.Join(parts, "/")
	address := path.Join("/", s.URL.Path, joined)
	if address != "/" && (joined == "" || strings.HasSuffix(joined, "/")) {
		address += "/"
	}
	return address
}

// Owns reports whether an address is on the old site, however it was spelled.
func (s *Site) Owns(address *url.URL) bool {
	bare := func(host string) string { return strings.TrimPrefix(strings.ToLower(host), "www.") }
	for _, host := range append([]string{"", s.URL.Host}, s.OtherHosts...) {
		if bare(host) == bare(address.Host) {
			return true
		}
	}
	return false
}

// ByName starts a link that names its file without the folder.
const ByName = "~/"

// TopSection is that of the pages which are in no other.
const TopSection = "pages"

// Entry is one page or post, in one language.
type Entry struct {
	// Key is the same each time that the site is read.
	Key  string
	File string
	// Text is what was read, and Line where in the file it starts.
	Text string
	Line int
	// Sections are those that staff can give it a kind by, the narrowest first. Every entry has one.
	Sections []string
	// Language is a code such as "pl", or empty if the entry does not say.
	Language string
	// Groups are names that it shares with its translations, the most certain first.
	Groups []string

	Title, Description, Slug string
	// Date is YYYY-MM-DD, or empty.
	Date string
	// Dated makes it a post by default even without a date, and Undated a page even with one.
	Dated, Undated bool
	// Lists is the section whose front page it is.
	Lists string
	// Home marks the site's front page, and Made a page that the generator made by itself, with no file.
	Home, Made bool
	// Hidden says why the public could not see it. It is zero if they could.
	Hidden          model.Message
	Authors, Tags   []string
	Image, ImageAlt string
	// MediaFolder is where its theme looked for its pictures, if it says.
	MediaFolder string
	// Facts are its other details, by their names in lower case.
	Facts map[string][]string
	// Parent is an entry's key. Without one, the addresses say what stands under what.
	Parent string
	Order  int
	// Addresses has its own first. One with a query serves only to find it by.
	Addresses []string
	// Body converts its text to Markdown, whose links and images are still the old site's.
	Body func(Noter) string
	// Notes are what its reader found before the body.
	Notes []Note
}

// LineOf is the first line of the file that has a text, or else the entry's own.
func (e *Entry) LineOf(text string) int {
	spellings := []string{text, strings.ReplaceAll(text, "&", "&amp;"), path.Base(text)}
	if decoded, err := url.PathUnescape(text); err == nil {
		spellings = append(spellings, decoded, path.Base(decoded))
	}
	for _, spelling := range spellings {
		if at := strings.Index(e.Text, spelling); at >= 0 && len(spelling) > 1 {
			return e.Line + strings.Count(e.Text[:at], "\n")
		}
	}
	return e.Line
}

// Note is something in an entry that could not be carried as it was.
type Note struct {
	Topic model.Topic
	// Typed is how it stands in the old site, and Kept the words that stand for it here.
	Typed, Kept string
	Message     model.Message
	// Private is a text that was left out because the public did not see it.
	Private string
}

// Noter takes an entry's notes.
type Noter func(Note)

// Excerpt shortens what a message quotes.
func Excerpt(text string) string {
	const most = 120
	runes := []rune(model.OneLine(text[:min(len(text), 8*most)]))
	if len(runes) > most {
		return string(runes[:most]) + "…"
	}
	return string(runes)
}

// File is an image or any other file.
type File struct {
	// Path is its key, and its place in the source if it is there.
	Path      string
	Addresses []string
	// Public is set if the old site served it whether or not a page used it.
	// Owners are the keys of the entries that it came with.
	Public     bool
	Owners     []string
	Title, Alt string
	// OnlyIfUsed marks a theme's raw material, which is left out unless a page uses it.
	OnlyIfUsed bool
	Read       func() ([]byte, error)
	// Fixed is set if its bytes never change, so that it need not be fetched twice.
	Fixed bool
}

// Listing is a page or a feed that the old site made by itself. With nothing to list by, it has all articles.
type Listing struct {
	Address, Language    string
	Section, Tag, Author string
	Feed, Sitemap        bool
	// PerPage is set if it went on at further addresses: those of Paged, with :num for the number, or else page/2/.
	PerPage int
	Paged   string
}

// MenuEntry is a link in a menu.
type MenuEntry struct {
	Label, Address, Language string
	// Under puts it on the second level, under the entry above.
	Under bool
}

// Redirect is one that the old site had.
type Redirect struct {
	From, To string
	File     string
	Line     int
}
