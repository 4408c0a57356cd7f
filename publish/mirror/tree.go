package mirror

import (
	"net/http"
	"path"
	"regexp"
	"strings"

	"github.com/imprint-cms/imprint/publish/release"
)

// tree holds keys and the folders that they imply.
type tree struct {
	// foldCase is for a directory: on macOS and Windows, names that differ only in case are one file.
	foldCase bool
	isFolder map[string]bool
}

func newTree(foldCase bool) tree { return tree{foldCase, map[string]bool{}} }

func (t tree) fold(key string) string {
	if t.foldCase {
		return strings.ToLower(key)
	}
	return key
}

func (t tree) add(key string) {
	key = t.fold(key)
	t.isFolder[key] = false
	for folder := path.Dir(key); folder != "." && folder != "/"; folder = path.Dir(folder) {
		t.isFolder[folder] = true
	}
}

func (t tree) has(name string) bool {
	_, found := t.isFolder[t.fold(name)]
	return found
}

// clashes reports whether a key names one of the files or folders, or lies under one of the files.
func (t tree) clashes(key string) bool {
	for folder := path.Dir(t.fold(key)); folder != "." && folder != "/"; folder = path.Dir(folder) {
		if t.has(folder) && !t.isFolder[folder] {
			return true
		}
	}
	return t.has(key)
}

var deviceName = regexp.MustCompile(`(?i)(^|/)(con|prn|aux|nul|com[0-9]|lpt[0-9])([./]|$)`)

// Unportable returns the path of a document that Windows cannot store, such as /en/aux/, or "".
func Unportable(m *release.Manifest) string {
	found := ""
	for _, route := range m.Routes {
		if route.Status == http.StatusOK && deviceName.MatchString(route.Path) {
			found = route.Path
			if strings.HasSuffix(found, "/") {
				break
			}
		}
	}
	return found
}
