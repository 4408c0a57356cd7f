package render

import (
	"net/http"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/views/site"
)

// Shared gives one item's page and what that page needs, and nothing else of its renderer's site.
type Shared struct {
	// Page is nil if the item has none.
	Page     *model.Page
	renderer *Renderer
	known    *Outlines
}

// Share narrows the renderer to one item.
func (r *Renderer) Share(id model.ItemID, known *Outlines) Shared {
	return Shared{Page: r.site.Page(id), renderer: r, known: known}
}

// HTML renders the page in one of its languages.
func (s Shared) HTML(lang model.Lang, sharing site.Sharing) []byte {
	view, _ := s.renderer.view(pageRef{s.Page, lang})
	view.Sharing = &sharing
	return view.HTML()
}

// Asset answers for a stylesheet or an icon, and for an image or a file that publishing the item would make public.
// An earlier name of such a file gives a Location.
func (s Shared) Asset(path string) (Answer, bool) {
	r := s.renderer
	if target, moved := r.redirect(path); moved && r.files[target].of != "" {
		_, found := s.Asset(target)
		return Answer{Status: http.StatusFound, Location: target}, found
	}
	f := r.files[path]
	if f.of == "" && !f.asset || f.of != "" && !r.public(r.uses(s.known))[f.of] {
		return Answer{}, false
	}
	return r.Path(path), true
}
