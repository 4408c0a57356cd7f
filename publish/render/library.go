package render

import (
	"net/url"
	"slices"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/publish/release"
	"github.com/imprint-cms/imprint/views/markdown"
)

// addLibrary lays out every image and file. A release takes only those that are used.
// Of two with one name, the live one has it, or else the first.
func (r *Renderer) addLibrary() {
	r.library = map[string]model.ItemID{}
	items := r.site.Snapshot.ItemsOf(model.KindsWhere(model.Kind.InLibrary)...)
	for _, it := range items {
		if path := it.LibraryPaths()[0]; r.library[path] == "" || r.liveItem(it.ID).Handle() == it.Handle() {
			r.library[path] = it.ID
		}
	}
	for _, it := range items {
		for _, path := range it.LibraryPaths()[1:] {
			if r.library[path] == "" {
				r.library[path] = it.ID
			}
		}
	}
	for _, image := range r.site.Images {
		for _, size := range image.Files {
			r.files[image.Path(size)] = file{
				headerSet: assetSet(image.Type), asset: true, stored: release.Hash(size.Hash), of: image.Item,
			}
		}
	}
	for _, f := range r.site.Files {
		if r.library[f.Path()] == f.Item && f.Hash != "" {
			r.files[f.Path()] = file{
				headerSet: fileSet(f.Type), uploadedAs: f.Type, stored: release.Hash(f.Hash), of: f.Item,
			}
		}
	}
}

func (r *Renderer) imageNamed(name string) *model.Image {
	return r.site.Image(r.library[model.ImagePrefix+name])
}

// mediaAt finds the files that a body can show as it does an image.
func (r *Renderer) mediaAt(path string) (mediaType string, found bool) {
	if f := r.site.File(r.library[path]); f != nil && f.Embeds() {
		return f.Type, true
	}
	return "", false
}

// libraryItem is the image or the file that a link shows or leads to, or "".
func (r *Renderer) libraryItem(link markdown.Link) model.ItemID {
	if link.IsImage && markdown.IsInternal(link.URL, r.base) {
		return r.library[link.URL.Path]
	}
	return r.fileAt(link.URL)
}

// fileAt is the file, or the image, that an address ends up at.
func (r *Renderer) fileAt(target *url.URL) model.ItemID {
	target = r.destination(target)
	if target == nil {
		return ""
	}
	return r.files[target.Path].of
}

// imagesIn lists the library images among a body's links.
func (r *Renderer) imagesIn(links []markdown.Link) []*model.Image {
	var images []*model.Image
	for _, link := range links {
		name, inLibrary := markdown.ImageName(link.URL, r.base)
		if link.IsImage && inLibrary && r.imageNamed(name) != nil {
			images = append(images, r.imageNamed(name))
		}
	}
	return images
}

// use is one place where the site shows an image, or leads to a file.
type use struct {
	of, by model.ItemID
	// path is the slot of by that has it.
	path string
	// needsAlt lists the languages in which nothing but the image's own alt text describes it there.
	needsAlt []model.Lang
}

func (r *Renderer) uses(known *Outlines) []use {
	if len(r.library) == 0 {
		return nil
	}
	var uses []use
	add := func(of, by model.ItemID, path string, needsAlt ...model.Lang) {
		if of.Kind().InLibrary() && r.site.Has(of) {
			uses = append(uses, use{of, by, path, needsAlt})
		}
	}
	for _, it := range r.singleItems() {
		for _, reference := range it.References() {
			add(reference.Target, it.ID, reference.Slot.Path)
		}
	}
	for _, page := range r.site.Pages {
		outline := r.outline(page, known)
		add(page.Image, page.Item, "image", page.Langs()...)
		for _, reference := range outline.references {
			add(reference.Target, page.Item, reference.Slot.Path)
		}
		for _, lang := range page.Langs() {
			body := r.site.Snapshot.Item(page.Item).BodyPath(lang)
			for _, link := range outline.links[lang] {
				if link.IsImage && !link.HasAlt {
					add(r.libraryItem(link), page.Item, body, lang)
				} else {
					add(r.libraryItem(link), page.Item, body)
				}
			}
		}
	}
	addAddress := func(address string, by model.Kind) {
		if target, err := r.base.Parse(address); err == nil {
			add(r.fileAt(target), by.ID(), "")
		}
	}
	for _, redirect := range r.site.Redirects {
		addAddress(redirect.To, model.KindRedirects)
	}
	for _, typed := range r.typedAddresses() {
		addAddress(typed.typed, typed.of)
	}
	for _, id := range r.ownCSS.Uses {
		add(id, model.KindSettings.ID(), "css")
	}
	for _, channel := range r.site.Contact.Channels {
		addAddress(channel.Value, model.KindContact)
	}
	return uses
}

// singleItems lists the only item of each kind that is not Many.
func (r *Renderer) singleItems() []model.Item {
	return r.site.Snapshot.ItemsOf(model.KindsWhere(func(kind model.Kind) bool { return !kind.Many() })...)
}

// ImageUses lists, for each image and file that the site uses, the items that use it.
func (r *Renderer) ImageUses(known *Outlines) map[model.ItemID][]model.ItemID {
	users := map[model.ItemID][]model.ItemID{}
	for _, u := range r.uses(known) {
		if !slices.Contains(users[u.of], u.by) {
			users[u.of] = append(users[u.of], u.by)
		}
	}
	return users
}

// public is the part of the library that goes into a release.
func (r *Renderer) public(uses []use) map[model.ItemID]bool {
	public := map[model.ItemID]bool{}
	for _, u := range uses {
		public[u.of] = true
	}
	for _, image := range r.site.Images {
		if image.Always && image.Type != model.SVG {
			public[image.Item] = true
		}
	}
	for _, f := range r.site.Files {
		if f.Always {
			public[f.Item] = true
		}
	}
	return public
}
