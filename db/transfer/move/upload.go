package move

import (
	"net/url"
	"path"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/db/transfer/move/internal/source"
)

// uploads finds the files that a WordPress export only names: on disk, or else on the old site.
type uploads struct {
	byName map[string][]*source.File
	// fetcher is nil unless the plan that is being made may fetch.
	fetcher *fetcher
}

func (u *uploads) add(tree *source.Tree) {
	if u.byName == nil {
		u.byName = map[string][]*source.File{}
	}
	for _, name := range tree.Names() {
		u.byName[path.Base(name)] = append(u.byName[path.Base(name)], tree.File(name))
	}
}

func (u *uploads) find(site, upload *url.URL) (read func() ([]byte, error), fetched bool) {
	if file := u.onDisk(norm.NFC.String(upload.Path)); file != nil {
		return file.Read, false
	}
	return func() ([]byte, error) {
		if u.fetcher == nil {
			return nil, model.Say("An export does not hold its uploads. Move in again with the uploads folder, or let them be fetched.")
		}
		return u.fetcher.get(site, upload)
	}, true
}

// onDisk takes the file that shares the most folders with an address. WordPress uses a name again each month,
// so one that shares none counts only if it is alone, and is not in the folder of another month.
func (u *uploads) onDisk(address string) *source.File {
	var best *source.File
	most, namesakes := 0, u.byName[path.Base(address)]
	for _, file := range namesakes {
		shared, ours, theirs := 0, path.Dir(file.Path), path.Dir(address)
		for ; ours != "." && path.Base(ours) == path.Base(theirs); ours, theirs = path.Dir(ours), path.Dir(theirs) {
			shared++
		}
		isOtherDate := ours != "." && strings.Trim(path.Base(ours), "0123456789") == ""
		if !isOtherDate && (shared > most || len(namesakes) == 1) {
			best, most = file, shared
		}
	}
	return best
}
