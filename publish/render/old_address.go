package render

import (
	"path"
	"strings"

	"github.com/imprint-cms/imprint/db/model"
)

// oldAddresses lists, by path, where the addresses that items had on an old site lead. The other
// spellings that its host took for the same page come last, so that they never win over an address.
func (r *Renderer) oldAddresses() (steps, otherSpellings []model.Redirect) {
	for _, page := range r.site.Pages {
		for _, old := range r.site.Snapshot[page.Item].Item.OldAddresses() {
			lang := model.English
			if old.Lang == model.Polish {
				lang = model.Polish
			}
			to := page.Path[page.LangFor(lang)]
			steps = append(steps, model.Redirect{From: old.Path, To: to})
			for _, from := range spellingsOf(old.Path) {
				otherSpellings = append(otherSpellings, model.Redirect{From: from, To: to})
			}
		}
	}
	for _, image := range r.site.Images {
		it := r.site.Snapshot.Item(image.Item)
		addresses := it.OldAddresses()
		if len(addresses) == 0 || image.Type == model.SVG {
			continue
		}
		to := image.Path(image.Largest())
		for _, old := range addresses {
			steps = append(steps, model.Redirect{From: old.Path, To: to})
		}
		// The old site's pages could link to it, so ours can.
		for _, own := range it.LibraryPaths() {
			steps = append(steps, model.Redirect{From: own, To: to})
		}
	}
	for _, f := range r.site.Files {
		for _, old := range r.site.Snapshot.Item(f.Item).OldAddresses() {
			steps = append(steps, model.Redirect{From: old.Path, To: f.Path()})
		}
	}
	return steps, otherSpellings
}

func spellingsOf(address string) []string {
	const index = "index.html"
	switch {
	case address == "/":
		return []string{"/" + index}
	case strings.HasSuffix(address, "/"):
		return []string{strings.TrimSuffix(address, "/"), address + index}
	case path.Base(address) == index:
		return []string{strings.TrimSuffix(address, index)}
	case path.Ext(address) == ".html":
		return []string{strings.TrimSuffix(address, ".html")}
	}
	return []string{address + "/", address + ".html"}
}
