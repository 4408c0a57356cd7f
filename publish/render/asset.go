package render

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/publish/ledger"
	"github.com/imprint-cms/imprint/publish/release"
	"github.com/imprint-cms/imprint/views/markdown"
	"github.com/imprint-cms/imprint/views/site"
)

const assetPrefix = "/assets/"

func assetTypes() map[string]string {
	return map[string]string{typeCSS: "css", typeScript: "js", model.SVG: "svg", "image/png": "png", "image/jpeg": "jpg", "image/webp": "webp"}
}

func assetPath(name string, hash release.Hash, mediaType string) string {
	return assetPrefix + name + "." + hash.Short() + "." + assetTypes()[mediaType]
}

type assets struct{ stylesheet, script, icon ledger.Asset }

func ownAssets(content *model.Site) assets {
	asset := func(name, mediaType, body string) ledger.Asset {
		return ledger.Asset{Path: assetPath(name, release.Sum([]byte(body)), mediaType), Type: mediaType, Body: body}
	}
	return assets{
		stylesheet: asset("site", typeCSS, site.Stylesheet(content.Settings.Accent)),
		script:     asset("enquiry", typeScript, site.Script()),
		icon:       asset("icon", model.SVG, site.Icon(content)),
	}
}

func (a assets) all() []ledger.Asset { return []ledger.Asset{a.stylesheet, a.script, a.icon} }

func (r *Renderer) addAssets() {
	for _, asset := range slices.Concat(r.api.Ledger.PreviousAssets, r.api.Ledger.Assets) {
		r.files[asset.Path] = file{headerSet: assetSet(asset.Type), asset: true, body: fixed(func() []byte { return []byte(asset.Body) })}
	}
	r.images = make(map[string]*model.Image, len(r.site.Images))
	for i := range r.site.Images {
		image := &r.site.Images[i]
		if r.images[image.Name] == nil || r.liveItem(image.Item).Handle() == image.Name {
			r.images[image.Name] = image
		}
		for _, size := range image.Files {
			r.files[imagePath(image, size)] = file{headerSet: assetSet(image.Type), asset: true, stored: release.Hash(size.Hash)}
		}
	}
	for i, image := range r.site.Images {
		for _, name := range image.FormerNames {
			r.images[name] = cmp.Or(r.images[name], &r.site.Images[i])
		}
	}
}

func imagePath(image *model.Image, size model.ImageFile) string {
	return assetPath(fmt.Sprintf("%s-%d", model.Slugify(image.Name), size.Width), release.Hash(size.Hash), image.Type)
}

func (r *Renderer) showImage(image *model.Image, lang model.Lang) (markdown.Image, bool) {
	if image == nil || len(image.Files) == 0 {
		return markdown.Image{}, false
	}
	var sizes []string
	for _, size := range image.Files {
		sizes = append(sizes, fmt.Sprintf("%s%s %dw", r.input.Prefix, imagePath(image, size), size.Width))
	}
	largest := image.Largest()
	return markdown.Image{
		Path: imagePath(image, largest), SrcSet: strings.Join(sizes, ", "), Alt: image.Alt[lang], Width: largest.Width, Height: largest.Height,
	}, true
}

// imagesIn lists the library images among a body's links.
func (r *Renderer) imagesIn(links []markdown.Link) []*model.Image {
	var images []*model.Image
	for _, link := range links {
		if name, inLibrary := markdown.ImageName(link.URL, r.base); link.IsImage && inLibrary && r.images[name] != nil {
			images = append(images, r.images[name])
		}
	}
	return images
}

// ImageUses lists, for each image that the site shows, the items that show it.
func (r *Renderer) ImageUses(known *Outlines) map[model.ItemID][]model.ItemID {
	uses := map[model.ItemID][]model.ItemID{}
	add := func(image *model.Image, user model.ItemID) {
		if image != nil && !slices.Contains(uses[image.Item], user) {
			uses[image.Item] = append(uses[image.Item], user)
		}
	}
	add(r.site.Image(r.site.Settings.Logo), model.KindSettings.ID())
	add(r.site.Image(r.site.Settings.Favicon), model.KindSettings.ID())
	if len(r.images) == 0 {
		return uses
	}
	for _, page := range r.site.Pages {
		for _, links := range r.outline(page, known).links {
			for _, image := range r.imagesIn(links) {
				add(image, page.Item)
			}
		}
	}
	return uses
}

func (r *Renderer) addFrames(own assets) {
	r.frames = map[model.Lang]*site.Frame{}
	for _, lang := range model.Languages() {
		frame := &site.Frame{
			Site: r.site, Lang: lang, BaseURL: r.input.BaseURL, Prefix: r.input.Prefix,
			Stylesheet: own.stylesheet.Path, Script: own.script.Path, Icon: own.icon.Path, IconType: own.icon.Type,
		}
		// The smallest size is plenty for a header or a tab.
		if logo := r.site.Image(r.site.Settings.Logo); logo != nil && len(logo.Files) > 0 {
			size := logo.Files[0]
			frame.Logo = &markdown.Image{Path: imagePath(logo, size), Alt: logo.Alt[lang], Width: size.Width, Height: size.Height}
		}
		if icon := r.site.Image(r.site.Settings.Favicon); icon != nil && len(icon.Files) > 0 {
			frame.Icon, frame.IconType = imagePath(icon, icon.Files[0]), icon.Type
		}
		r.frames[lang] = frame
	}
}
