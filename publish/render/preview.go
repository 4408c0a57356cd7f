package render

import (
	"maps"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/publish/release"
)

// Showing returns a renderer in which an item is not hidden, so that it can be previewed while it is written.
func (r *Renderer) Showing(id model.ItemID) *Renderer {
	revision := r.input.Snapshot[id]
	if !revision.Item.Hidden() {
		return r
	}
	revision.Item = revision.Item.Clone()
	revision.Item.SetHidden(false)
	input := r.input
	input.Snapshot = maps.Clone(input.Snapshot)
	input.Snapshot.Put(revision)
	return New(input)
}

// Page renders one language of a page, even if another page has its path.
func (r *Renderer) Page(page *model.Page, lang model.Lang) (html, mirror []byte) {
	view, _ := r.view(pageRef{page, lang})
	mirror, _ = view.Mirror()
	return view.HTML(), mirror
}

// preview is for a file that is made from pages. It leaves the memory to releases.
func (r *Renderer) preview() *Output {
	cold := *r
	cold.input.Memory = nil
	return cold.newOutput(func(release.Hash) bool { return false }, &Outlines{})
}
