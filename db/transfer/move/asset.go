package move

import (
	"cmp"
	"encoding/base64"
	"maps"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/db/picture"
	"github.com/imprint-cms/imprint/db/transfer/move/internal/body"
	"github.com/imprint-cms/imprint/db/transfer/move/internal/source"
	"github.com/imprint-cms/imprint/views/markdown"
)

// asset is a file of the old site on its way into the library.
type asset struct {
	*source.File
	// uses are the entries that show it or link to it.
	uses []use
	// item is as the old site wants it, unless fault says why there is none.
	item         model.Item
	checksum     string
	fault        model.Message
	oldAddresses []string
}

type use struct {
	version *version
	link    body.Link
}

func (a *asset) name() string { return path.Base(a.Path) }

func (a *asset) key() string { return "file " + a.Path }

// locate is follow for a link that may hold its picture itself.
func (p *planner) locate(from *version, link body.Link, address *url.URL) (place, *url.URL) {
	header, encoded, _ := strings.Cut(link.Address, ";base64,")
	ending, isPicture := strings.CutPrefix(header, "data:image/")
	if !isPicture || encoded == "" {
		return p.follow(from.Entry, address)
	}
	name := "picture-" + picture.Hash([]byte(encoded))[:8] + "." + model.Slugify(ending)
	if p.old.byFile[name].file == nil {
		p.old.byFile[name] = place{
			file: &source.File{
				Path: name, Read: func() ([]byte, error) { return base64.StdEncoding.DecodeString(encoded) },
			},
		}
	}
	return p.old.byFile[name], address
}

func (p *planner) fileAt(from *version, link body.Link) *source.File {
	address := parseAddress(link.Address)
	if address == nil || link.Address == "" {
		return nil
	}
	found, _ := p.locate(from, link, address)
	return found.file
}

// findAssets lists the files that are to arrive.
func (p *planner) findAssets() []*asset {
	for _, g := range p.pages {
		for _, v := range g.versions {
			record := func(link body.Link) body.Target {
				if file := p.fileAt(v, link); file != nil {
					p.assets[file] = cmp.Or(p.assets[file], &asset{File: file})
					p.assets[file].uses = append(p.assets[file].uses, use{v, link})
				}
				return body.Target{}
			}
			record(body.Link{Address: v.Image, Text: markdown.Escape(v.ImageAlt), IsImage: true})
			body.Relink(v.text, record)
		}
	}
	var design []*source.File
	for _, file := range p.site.Files {
		isSkipped := func(v *version) bool { return v.kind == Skip }
		switch {
		case p.assets[file] != nil || file.OnlyIfUsed || p.cameOnlyWith(file, isSkipped):
		case isDesign(file.Path):
			design = append(design, file)
		case len(file.Addresses) > 0 && !p.isFreeForFile(file.Addresses[0]):
			message := model.Say("The site makes its own %s, or keeps that address for itself.", file.Addresses[0])
			p.toDo(model.ToDo{Topic: model.TopicLeftOut, File: file.Path, Message: message})
		default:
			p.assets[file] = &asset{File: file}
		}
	}
	if len(design) > 0 {
		message := model.Say("The old design's styles, scripts, fonts and icons stayed behind, with their addresses. Files: %d.", len(design))
		p.toDo(model.ToDo{Topic: model.TopicLeftOut, File: design[0].Path, Message: message})
	}
	// One that stood where our files do is named first, so that its address stays its own.
	turn := func(a *asset) string {
		if slices.Contains(a.Addresses, model.FilePrefix+a.name()) {
			return a.Path
		}
		return "\xff" + a.Path
	}
	return slices.SortedFunc(maps.Values(p.assets), func(a, b *asset) int { return cmp.Compare(turn(a), turn(b)) })
}

var hostFiles = []string{"CNAME", "_headers", "browserconfig.xml"}

func isDesign(name string) bool {
	endings := strings.Fields(".css .scss .sass .less .js .mjs .ts .map .woff .woff2 .ttf .otf .eot .ico .svg .webmanifest")
	return slices.Contains(endings, strings.ToLower(path.Ext(name))) || slices.Contains(hostFiles, path.Base(name))
}

func (p *planner) cameOnlyWith(file *source.File, is func(*version) bool) bool {
	return len(file.Owners) > 0 && !slices.ContainsFunc(file.Owners, func(key string) bool {
		return p.old.byKey[key] != nil && !is(p.old.byKey[key])
	})
}

// describe gives an asset's item all but its bytes and its name.
func (p *planner) describe(a *asset, privateText string) {
	it := a.item
	// What a page uses is published with it. The rest was public only by lying there, which a draft's files also did.
	isPrivate := p.cameOnlyWith(a.File, (*version).isPrivate)
	if len(a.uses) == 0 && a.Public && !isPrivate && it.MediaType() != model.SVG && !mentions(privateText, a.name()) {
		it.Values["always"] = "true"
	}
	p.keepFileAddresses(a)
	if it.Kind() == model.KindFile {
		return
	}
	it.Values["altLater"] = "true"
	for _, each := range a.uses {
		// A draft's words must not become those of a picture that is public.
		if alt := "alt." + string(each.version.lang); each.link.IsImage && each.version.isPublic() {
			it.Values[alt] = cmp.Or(it.Values[alt], shortened(cmp.Or(markdown.Plain(each.link.Text), a.Alt)))
		}
	}
	if alt := "alt." + p.language; source.IsOurs(p.language) {
		it.Values[alt] = cmp.Or(it.Values[alt], shortened(a.Alt))
	}
}

// privateText is all that the public did not see, or is not to see here.
func (p *planner) privateText() string {
	texts := slices.Clone(p.site.PrivateTexts)
	for _, v := range p.versions {
		if v.isPrivate() {
			texts = append(texts, v.Text, v.Image)
		}
		for _, note := range v.notes {
			texts = append(texts, note.Private)
		}
	}
	return strings.Join(texts, "\n")
}

func (v *version) isPrivate() bool { return !v.isPublic() || v.kind == Skip }

func mentions(text, name string) bool {
	stem := strings.TrimSuffix(name, path.Ext(name))
	isNamed := strings.Contains(text, name) || strings.Contains(text, url.PathEscape(name))
	return isNamed || strings.Contains(text, "/"+stem+"-")
}

func shortened(text string) string {
	if model.CheckLength(text).IsZero() {
		return text
	}
	return source.Excerpt(text)
}

// noteAsset lists what is left to do for a file. Where a page uses one that did not arrive, the page says so.
func (p *planner) noteAsset(a *asset) {
	if !a.fault.IsZero() {
		if len(a.uses) == 0 && !p.deletedHere(a.item.ID) {
			p.toDo(model.ToDo{
				Topic: model.TopicFile, File: a.Path,
				Message: model.Say("%s did not arrive. %v", source.Excerpt(a.name()), a.fault),
			})
		}
		return
	}
	for _, lang := range model.Languages() {
		at := slices.IndexFunc(a.uses, func(u use) bool {
			return u.version.lang == lang && u.link.IsImage && strings.TrimSpace(u.link.Text) == ""
		})
		field := "alt." + string(lang)
		isBitmap := a.item.Kind() == model.KindImage && a.item.MediaType() != model.SVG
		if at >= 0 && isBitmap && a.item.Values[field] == "" {
			v := a.uses[at].version
			message := model.Say("%s has no description in %v.", source.Excerpt(a.name()), lang.Name())
			p.toDo(model.ToDo{
				Topic: model.TopicAlt, File: v.File, Line: v.LineOf(a.uses[at].link.Address), Item: a.item.ID,
				Path: field, Message: message,
			})
		}
	}
}
