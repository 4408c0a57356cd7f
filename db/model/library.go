package model

import (
	"cmp"
	"html"
	"maps"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"
)

// Every kind in the library has these.
var (
	formerNamesField = Field{Key: "formerNames", Label: "Earlier names", Managed: true}
	mediaTypeField   = Field{Key: "type", Label: "File type", Managed: true}
)

// FormerNames still lead to an item of the library, unless another has taken them.
func (it Item) FormerNames() []string { return strings.Fields(it.Values[formerNamesField.Key]) }

// SetFormerNames gives an item of the library the names that still lead to it.
func (it Item) SetFormerNames(names []string) {
	names = slices.DeleteFunc(slices.Sorted(slices.Values(names)), func(name string) bool {
		return name == it.Handle()
	})
	it.Values[formerNamesField.Key] = strings.Join(slices.Compact(names), " ")
}

// LibraryPaths lists the addresses by which a body can refer to an item of the library, its own first.
func (it Item) LibraryPaths() []string {
	if !it.Kind().InLibrary() {
		return nil
	}
	paths := append([]string{it.Handle()}, it.FormerNames()...)
	for i, name := range paths {
		paths[i] = it.Kind().Collection().Prefix + name
	}
	return paths
}

// CheckHandle says how to fix a name that an item of the kind cannot have.
func (k Kind) CheckHandle(handle string) Message {
	_, fix := k.Field(k.Collection().HandleKey).parse(handle)
	return fix
}

// StoredHash is the hash of an item's bytes as they were added: for an image, of its largest size.
func (it Item) StoredHash() string { return cmp.Or(it.Values["hash"], ReadImage(it).Largest().Hash) }

// MediaType is that of an item of the library.
func (it Item) MediaType() string { return it.Values[mediaTypeField.Key] }

// libraryIndex finds the items of the library by their ids and by their paths.
type libraryIndex map[string][]ItemID

func (s Snapshot) library() libraryIndex {
	index := libraryIndex{}
	for id, revision := range s {
		if id.Kind().InLibrary() {
			for _, key := range append(revision.Item.LibraryPaths(), string(id)) {
				index[key] = append(index[key], id)
			}
		}
	}
	return index
}

// libraryMention takes in the escapes of Markdown, HTML and addresses, and dot segments.
var libraryMention = regexp.MustCompile(`^(?:[\w.\\%/-]|&#?\w+;)+`)

// mentioned lists the paths that the text after a prefix may mean. What ends a name may be punctuation.
func mentioned(prefix, rest string) []string {
	name := html.UnescapeString(strings.ReplaceAll(libraryMention.FindString(rest), `\`, ""))
	if decoded, err := url.PathUnescape(name); err == nil {
		name = decoded
	}
	first, _, _ := strings.Cut(name, "/")
	return []string{path.Clean(prefix + name), prefix + first, prefix + strings.TrimRight(first, "._-%")}
}

// directivesMentionedIn takes those in code too, where a slip in a fence may have left them.
func directivesMentionedIn(text string) []Directive {
	if !strings.Contains(text, "::") {
		return nil
	}
	var directives []Directive
	for line := range strings.Lines(text) {
		if directive, found := ReadDirective(strings.TrimLeft(line, " \t>-*")); found {
			directives = append(directives, directive)
		}
	}
	return directives
}

// usedBy errs towards too many: it takes any mention of a path, whether or not Markdown makes a link of it.
func (x libraryIndex) usedBy(it Item) map[ItemID]bool {
	used := map[ItemID]bool{}
	add := func(key string) {
		for _, id := range x[key] {
			used[id] = true
		}
	}
	for _, value := range it.Values {
		add(value)
		for _, directive := range directivesMentionedIn(value) {
			add(directive.LibraryPath())
		}
		for _, prefix := range libraryPrefixes {
			for _, rest, found := strings.Cut(value, prefix); found; _, rest, found = strings.Cut(rest, prefix) {
				for _, meant := range mentioned(prefix, rest) {
					add(meant)
				}
			}
		}
	}
	return used
}

// LibraryUsedBy lists, in order, the images and files that any of some items mentions.
func (s Snapshot) LibraryUsedBy(items ...Item) []ItemID {
	library, used := s.library(), map[ItemID]bool{}
	for _, it := range items {
		maps.Copy(used, library.usedBy(it))
	}
	return slices.SortedFunc(maps.Keys(used), CompareIDs)
}

// Publishes reports whether a snapshot has an image or a file, and anything that brings it onto the site.
func (s Snapshot) Publishes(id ItemID) bool {
	revision, found := s[id]
	if !found || ReadFile(revision.Item).Always {
		return found
	}
	only := Snapshot{id: revision}.library()
	for _, user := range s {
		if !user.Item.Kind().InLibrary() && !user.Item.Hidden() && only.usedBy(user.Item)[id] {
			return true
		}
	}
	return false
}
