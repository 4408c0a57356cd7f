package render

import (
	"cmp"
	"slices"
	"strings"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/publish/ledger"
	"github.com/imprint-cms/imprint/publish/release"
	"github.com/imprint-cms/imprint/views/markdown"
	"github.com/imprint-cms/imprint/views/site"
)

func assetTypes() map[string]string {
	return map[string]string{
		typeCSS: "css", typeScript: "js",
		model.SVG: "svg", "image/png": "png", "image/jpeg": "jpg", "image/webp": "webp",
	}
}

func assetPath(name string, hash release.Hash, mediaType string) string {
	return model.AssetPrefix + name + "." + hash.Short() + "." + assetTypes()[mediaType]
}

// assets has no path for one that the site does not need.
type assets struct{ stylesheet, script, copyScript, icon, menuScript, searchScript ledger.Asset }

func (r *Renderer) ownAssets() assets {
	asset := func(name, mediaType, body string) ledger.Asset {
		return ledger.Asset{Path: assetPath(name, release.Sum([]byte(body)), mediaType), Type: mediaType, Body: body}
	}
	own := assets{
		stylesheet: asset("site", typeCSS, site.Styles(r.site, r.ownCSS)),
		script:     asset("enquiry", typeScript, site.Script()),
		copyScript: asset("copy", typeScript, site.CopyScript()),
		icon:       asset("icon", model.SVG, site.Icon(r.site)),
	}
	opens := func(entry model.MenuEntry) bool { return len(entry.Children) > 0 }
	if slices.ContainsFunc(r.site.Navigation.Main, opens) {
		own.menuScript = asset("menu", typeScript, site.MenuScript())
	}
	if r.site.Navigation.Search {
		own.searchScript = asset("search", typeScript, site.SearchScript())
	}
	return own
}

func (a assets) all() []ledger.Asset {
	all := []ledger.Asset{a.stylesheet, a.script, a.copyScript, a.icon, a.menuScript, a.searchScript}
	return slices.DeleteFunc(all, func(asset ledger.Asset) bool { return asset.Path == "" })
}

// publishedAt finds the image or the file at a path, and its address in the release.
func (r *Renderer) publishedAt(path string) (model.ItemID, string) {
	id := r.library[strings.TrimPrefix(path, r.input.BaseURL)]
	if image := r.site.Image(id); image != nil {
		return id, image.Path(image.Largest())
	}
	if f := r.site.File(id); f != nil {
		return id, f.Path()
	}
	return "", ""
}

func (r *Renderer) addAssets() {
	for _, asset := range slices.Concat(r.api.Ledger.PreviousAssets, r.api.Ledger.Assets) {
		content := fixed(func() []byte { return []byte(asset.Body) })
		r.files[asset.Path] = file{headerSet: assetSet(asset.Type), asset: true, body: content}
	}
}

// newFrame makes one whose paths all start with a prefix.
func (r *Renderer) newFrame(own assets, lang model.Lang, prefix string) *site.Frame {
	frame := &site.Frame{
		Site: r.site, Lang: lang, BaseURL: r.input.BaseURL, Prefix: prefix,
		Stylesheet: own.stylesheet.Path, Script: own.script.Path, CopyScript: own.copyScript.Path,
		Icon: own.icon.Path, IconType: own.icon.Type,
		MenuScript: own.menuScript.Path, SearchScript: own.searchScript.Path,
		Logo: r.logo(r.site.Settings.Logo, lang), LogoOnDark: r.logo(r.site.Settings.Appearance.LogoOnDark, lang),
	}
	if icon := r.site.Image(r.site.Settings.Favicon); icon != nil && len(icon.Files) > 0 {
		frame.Icon, frame.IconType = icon.Path(icon.Files[0]), icon.Type
	}
	return frame
}

// logo takes the smallest size, which is plenty for a header.
func (r *Renderer) logo(id model.ItemID, lang model.Lang) *markdown.Image {
	logo := r.site.Image(id)
	if logo == nil || len(logo.Files) == 0 {
		return nil
	}
	size := logo.Files[0]
	alt := cmp.Or(logo.Alt[lang], r.site.Company.Name)
	return &markdown.Image{Path: logo.Path(size), Alt: alt, Width: size.Width, Height: size.Height}
}

func (r *Renderer) addFrames(own assets) {
	r.frames, r.plainFrames = map[model.Lang]*site.Frame{}, map[model.Lang]*site.Frame{}
	for _, lang := range model.Languages() {
		r.frames[lang] = r.newFrame(own, lang, r.input.Prefix)
		r.plainFrames[lang] = r.newFrame(own, lang, r.input.BaseURL)
	}
}
