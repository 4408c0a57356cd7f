package render

import (
	"crypto/sha256"
	"encoding/binary"
	"strconv"

	"github.com/imprint-cms/imprint/db/model"
)

// This file says what a page depends on. A template that reads anything else of the site must add it here, and
// TestAnySequenceOfEditsRendersAsFromCold fails if it does not.

type digest [sha256.Size]byte

// hasher gathers the parts of a digest.
type hasher struct {
	site  *model.Site
	parts []byte
}

func (r *Renderer) newHasher() *hasher { return &hasher{site: r.site, parts: make([]byte, 0, 256)} }

func (h *hasher) sum() digest { return sha256.Sum256(h.parts) }

func (h *hasher) digest(d digest) { h.parts = append(h.parts, d[:]...) }

func (h *hasher) number(n int) { h.parts = binary.AppendVarint(h.parts, int64(n)) }

func (h *hasher) text(texts ...string) {
	for _, text := range texts {
		h.number(len(text))
		h.parts = append(h.parts, text...)
	}
}

func (h *hasher) inBothLanguages(text model.Text) { h.text(text[model.English], text[model.Polish]) }

// values adds all that an item says, if the site has it.
func (h *hasher) values(id model.ItemID) {
	revision := h.site.Snapshot[id]
	if revision.Digest == "" && len(revision.Item.Values) > 0 { // It has not been saved.
		revision.Digest = revision.Item.Digest()
	}
	h.text(string(id), revision.Digest)
}

// link adds what a link to a page shows of it. The page may be nil.
func (h *hasher) link(page *model.Page) {
	if page == nil {
		h.text("")
		return
	}
	h.text(string(page.Item))
	h.inBothLanguages(page.Path)
	h.inBothLanguages(page.Title)
}

// target adds what a field or a body that points at an item shows of it.
func (h *hasher) target(id model.ItemID) {
	if id.Kind().InLibrary() {
		h.values(id)
	} else {
		h.link(h.site.Page(id))
	}
}

// singles adds the only item of each kind, with what it points at.
func (h *hasher) singles(kinds ...model.Kind) {
	for _, kind := range kinds {
		h.values(kind.ID())
		for _, reference := range h.site.Snapshot.Item(kind.ID()).References() {
			h.target(reference.Target)
		}
	}
}

// source covers what decides a page's outline: its own item, and the address that its links are read against.
func (r *Renderer) source(page *model.Page) digest {
	h := r.newHasher()
	h.text(r.input.BaseURL)
	h.values(page.Item)
	h.inBothLanguages(page.Path)
	return h.sum()
}

// keys works out the keys of one site's pages.
type keys struct {
	*Renderer
	// frame covers what every page shows, and offer what only services and blocks do.
	frame, offer digest
	// own covers what each page says of itself, and so whatever a list can say of it.
	own map[*model.Page]digest
}

func (r *Renderer) newKeys() *keys {
	k := &keys{Renderer: r, frame: r.frameKey(), own: make(map[*model.Page]digest, len(r.site.Pages))}
	h := r.newHasher()
	for _, page := range r.site.Pages {
		h.parts = h.parts[:0]
		h.page(page)
		k.own[page] = h.sum()
	}
	k.offer = k.offerKey()
	return k
}

func (h *hasher) page(page *model.Page) {
	h.values(page.Item)
	h.link(page)
	h.inBothLanguages(page.Description) // A generated page has no item to take it from.
	for _, id := range page.Refers() {
		h.target(id)
	}
	for _, tag := range h.site.TagPages(page) {
		h.inBothLanguages(tag.Path)
	}
}

func (r *Renderer) frameKey() digest {
	h := r.newHasher()
	h.text(r.input.BaseURL, strconv.FormatBool(len(r.site.Articles) > 0))
	h.number(r.wordsKept())
	h.singles(model.KindCompany, model.KindSettings, model.KindWording)
	for _, lang := range model.Languages() {
		h.text(r.frames[lang].Surroundings())
	}
	for _, id := range model.BuiltInPages() {
		h.link(r.site.Page(id))
	}
	for _, page := range r.site.Menu {
		h.link(page)
	}
	return h.sum()
}

func (k *keys) offerKey() digest {
	h := k.newHasher()
	h.singles(model.KindContact, model.KindCredentials, model.KindGuidance)
	k.addAll(h, k.site.Services)
	k.addAll(h, k.site.Of(model.KindPerson))
	for _, list := range k.site.Lists {
		h.link(list)
	}
	return h.sum()
}

func (k *keys) addAll(h *hasher, pages []*model.Page) {
	h.number(len(pages))
	for _, page := range pages {
		h.digest(k.own[page])
	}
}

// of is a page's key. Which images and files a body shows is known only from its forms' links.
func (k *keys) of(page *model.Page, forms []form) digest {
	h := k.newHasher()
	h.digest(k.frame)
	h.digest(k.own[page])
	if page.Service != nil || page.Mentioned != nil {
		h.digest(k.offer)
	}
	above := page
	for depth := 0; above != nil && depth <= model.MaxDepth; depth++ { // A draft's parents may lead round in a circle.
		above = k.site.Page(above.Parent)
		h.link(above)
	}
	k.addAll(h, k.site.Listed(page))
	if page.List != nil {
		h.number(len(page.List.Pages))
	}
	for _, f := range forms {
		h.number(int(k.api.Ledger.LastModified(page, f.Lang).Unix()))
		for _, link := range f.Links {
			if link.IsImage {
				h.values(k.libraryItem(link))
			}
		}
	}
	for _, directive := range page.Mentioned {
		h.values(k.library[directive.LibraryPath()])
	}
	return h.sum()
}
