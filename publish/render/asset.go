package render

import (
	"cmp"
	"slices"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/publish/ledger"
	"github.com/imprint-cms/imprint/publish/release"
	"github.com/imprint-cms/imprint/views/markdown"
	"github.com/imprint-cms/imprint/views/site"
)

func assetTypes() map[string]string {
	return map[string]string{typeCSS: "css", typeScript: "js", model.SVG: "svg", "image/png": "png", "image/jpeg": "jpg", "image/webp": "webp"}
}

func assetPath(name string, hash release.Hash, mediaType string) string {
	return model.AssetPrefix + name + "." + hash.Short() + "." + assetTypes()[mediaType]
}

type assets struct{ stylesheet, script, copyScript, icon ledger.Asset }

func ownAssets(content *model.Site) assets {
	asset := func(name, mediaType, body string) ledger.Asset {
		return ledger.Asset{Path: assetPath(name, release.Sum([]byte(body)), mediaType), Type: mediaType, Body: body}
	}
	return assets{
		stylesheet: asset("site", typeCSS, site.Stylesheet(content.Settings.Accent)),
		script:     asset("enquiry", typeScript, site.Script()),
		copyScript: asset("copy", typeScript, site.CopyScript()),
		icon:       asset("icon", model.SVG, site.Icon(content)),
	}
}

func (a assets) all() []ledger.Asset {
	return []ledger.Asset{a.stylesheet, a.script, a.copyScript, a.icon}
}

func (r *Renderer) addAssets() {
	for _, asset := range slices.Concat(r.api.Ledger.PreviousAssets, r.api.Ledger.Assets) {
		r.files[asset.Path] = file{headerSet: assetSet(asset.Type), asset: true, body: fixed(func() []byte { return []byte(asset.Body) })}
	}
}

// newFrame makes one whose paths all start with a prefix.
func (r *Renderer) newFrame(own assets, lang model.Lang, prefix string) *site.Frame {
	frame := &site.Frame{
		Site: r.site, Lang: lang, BaseURL: r.input.BaseURL, Prefix: prefix,
		Stylesheet: own.stylesheet.Path, Script: own.script.Path, CopyScript: own.copyScript.Path, Icon: own.icon.Path, IconType: own.icon.Type,
	}
	// The smallest size is plenty for a header or a tab.
	if logo := r.site.Image(r.site.Settings.Logo); logo != nil && len(logo.Files) > 0 {
		size := logo.Files[0]
		frame.Logo = &markdown.Image{Path: logo.Path(size), Alt: cmp.Or(logo.Alt[lang], r.site.Company.Name), Width: size.Width, Height: size.Height}
	}
	if icon := r.site.Image(r.site.Settings.Favicon); icon != nil && len(icon.Files) > 0 {
		frame.Icon, frame.IconType = icon.Path(icon.Files[0]), icon.Type
	}
	return frame
}

func (r *Renderer) addFrames(own assets) {
	r.frames, r.feedFrames = map[model.Lang]*site.Frame{}, map[model.Lang]*site.Frame{}
	for _, lang := range model.Languages() {
		r.frames[lang], r.feedFrames[lang] = r.newFrame(own, lang, r.input.Prefix), r.newFrame(own, lang, r.input.BaseURL)
	}
}
