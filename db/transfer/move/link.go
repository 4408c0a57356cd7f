package move

import (
	"cmp"
	"net/http"
	"net/url"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/db/transfer/move/internal/body"
	"github.com/imprint-cms/imprint/db/transfer/move/internal/source"
)

// linker rewrites the links of one text. Whatever would block a publish becomes its words, and something to do.
type linker struct {
	*planner
	from *version
	// anchors holds those of each text that has been linked into.
	anchors map[*version][]string
}

// relink gives each page its texts and its picture.
func (p *planner) relink() error {
	anchors := map[*version][]string{}
	for i, g := range p.pages {
		if err := p.report(model.Say("Rewriting links"), i+1, len(p.pages)); err != nil {
			return err
		}
		for _, v := range g.versions {
			if l := (linker{p, v, anchors}); !g.gone {
				g.item.Values[g.item.BodyPath(v.lang)] = l.text()
				l.addHero()
			}
		}
	}
	return nil
}

func (l linker) text() string {
	text, checked := l.from.text, map[string]bool{"": true}
	if listing := l.layout.Site().Page(l.from.page.item.ID); listing != nil && listing.List != nil {
		text = body.WithoutArticlesBlock(text)
	}
	text = body.Relink(text, func(link body.Link) body.Target {
		target := l.target(link)
		checked[target.Address] = true
		checked[model.EscapeURL(target.Address)] = true
		return target
	})
	return body.Fit(text, func(address string) bool { return checked[address] }, l.from.note)
}

func (l linker) target(link body.Link) body.Target {
	if strings.TrimSpace(link.Address) == "" {
		return body.Target{}
	}
	typed := source.Excerpt(link.Address)
	address := parseAddress(link.Address)
	if address == nil {
		return l.drop(link, model.TopicLink, model.Say("The link %s is no address. Its words stay.", typed))
	}
	found, address := l.locate(l.from, link, address)
	switch {
	case found.file != nil:
		return l.toFile(link, l.assets[found.file], address.Fragment)
	case link.IsImage && l.isOwn(address):
		return l.drop(link, model.TopicFile, model.Say("The picture %s is not in the source.", typed))
	case found.version != nil:
		return l.toPage(link, found.version, address.Fragment)
	case found.list != "":
		return body.Target{Address: found.list}
	case !l.isOwn(address):
		return l.toOtherSite(link, address)
	case l.isServed(address.Path):
		return body.Target{Address: address.Path}
	}
	message := model.Say("The link %s leads to nothing in the source. Its words stay.", typed)
	return l.drop(link, model.TopicLink, message)
}

// isServed is true of what every site has here too, such as its sitemap.
func (p *planner) isServed(address string) bool {
	return !p.layout.CanRedirect(address) && !strings.HasPrefix(address, model.AssetPrefix) &&
		p.layout.Path(address).Status == http.StatusOK
}

func (l linker) drop(link body.Link, topic model.Topic, message model.Message) body.Target {
	l.from.note(source.Note{Topic: topic, Typed: link.Address, Kept: source.Excerpt(link.Text), Message: message})
	return body.Target{}
}

func (l linker) toOtherSite(link body.Link, address *url.URL) body.Target {
	// It stays as typed, unless it lacks a scheme or a redirect has led to it.
	target := body.Target{Address: link.Address, Words: cmp.Or(address.Host, address.Opaque)}
	if address.Scheme == "" || parseAddress(link.Address).String() != address.String() || !body.CanLink(link.Address) {
		address.Scheme = cmp.Or(address.Scheme, "https")
		target.Address = address.String()
	}
	if !body.CanLink(target.Address) {
		typed := source.Excerpt(link.Address)
		message := model.Say("The link %s is not a web, mail or phone address. Its words stay.", typed)
		target = l.drop(link, model.TopicLink, message)
		if !slices.Contains([]string{"javascript", "vbscript", "data", "file"}, address.Scheme) {
			target.Aside = link.Address
		}
		return target
	}
	if link.IsImage {
		target.Words = cmp.Or(strings.Trim(path.Base(address.Path), "/."), target.Words)
		message := model.Say("The picture %s is on another site, so it is now a link. Add it to the library if you may.", source.Excerpt(link.Address))
		l.from.note(source.Note{
			Topic: model.TopicFile, Typed: link.Address, Kept: source.Excerpt(link.Address),
			Message: message,
		})
	}
	return target
}

func (l linker) toPage(link body.Link, to *version, fragment string) body.Target {
	typed := source.Excerpt(link.Address)
	address, isOwn := l.pathOf(to.page, cmp.Or(to.lang, l.from.lang)), to == l.from
	if address == "" && !l.from.isPublic() && to.page != nil && !to.page.gone {
		// Neither is public, so the link blocks nothing, and works once both are.
		address = l.result.PagePath(l.result.Item(to.page.item.ID), to.lang)
	}
	switch {
	case address == "" && to.page != nil && !to.page.gone:
		message := model.Say("The link %s leads to a page that is hidden. Its words stay.", typed)
		return l.drop(link, model.TopicLink, message)
	case address == "":
		return l.drop(link, model.TopicLink, model.Say("The link %s leads to a page that stayed behind, or was deleted here. Its words stay.", typed))
	case fragment == "" || fragment == "top":
		return body.Target{Address: address, Words: to.title}
	}
	anchor := closest(l.anchorsOf(to), fragment)
	switch {
	case anchor != "" && isOwn:
		return body.Target{Address: "#" + anchor}
	case anchor != "":
		return body.Target{Address: address + "#" + anchor}
	case isOwn:
		return l.drop(link, model.TopicLink, model.Say("The link %s leads to a place that is no heading of this page. Its words stay.", typed))
	}
	message := model.Say("The link %s led to a place that is no heading, so it now leads to the top of that page.", typed)
	l.from.note(source.Note{Topic: model.TopicLink, Typed: link.Address, Kept: address, Message: message})
	return body.Target{Address: address}
}

// anchorsOf goes by the text that the page will have, which is staff's own if they have edited it.
func (l linker) anchorsOf(v *version) []string {
	if anchors, known := l.anchors[v]; known || v.page.in(v.lang) != v {
		return anchors
	}
	id, field := v.page.item.ID, v.page.item.BodyPath(v.lang)
	anchors := body.Anchors(v.text)
	if here := l.Drafts[id].Item.Values[field]; here != l.memory.base(id).Values[field] {
		kept := body.Anchors(here)
		anchors = slices.DeleteFunc(anchors, func(anchor string) bool { return !slices.Contains(kept, anchor) })
	}
	l.anchors[v] = anchors
	return anchors
}

// closest allows for generators that differ in what they do with a heading's punctuation and accents.
func closest(anchors []string, fragment string) string {
	if slices.Contains(anchors, fragment) {
		return fragment
	}
	letters := func(text string) string {
		return strings.Map(func(r rune) rune {
			if unicode.IsLetter(r) || unicode.IsDigit(r) {
				return r
			}
			return -1
		}, model.Slugify(text))
	}
	wanted := letters(fragment)
	if at := slices.IndexFunc(anchors, func(anchor string) bool { return letters(anchor) == wanted }); at >= 0 {
		return anchors[at]
	}
	return ""
}

func (l linker) toFile(link body.Link, file *asset, fragment string) body.Target {
	name := source.Excerpt(file.name())
	if !file.fault.IsZero() {
		return l.drop(link, model.TopicFile, model.Say("%s did not arrive. %v", name, file.fault))
	}
	it := l.result[file.item.ID].Item
	target := body.Target{Address: it.LibraryPaths()[0], Words: name}
	switch isImage := it.Kind() == model.KindImage; {
	case isImage && it.MediaType() == model.SVG:
		return l.drop(link, model.TopicFile, model.Say("%s is an SVG, which only a logo may be. Save it as a PNG, and insert that.", name))
	case isImage && link.IsImage:
		target.Shown, target.Words = true, ""
	case isImage && (link.AroundImage || len(file.oldAddresses) == 0):
		// A picture here opens at its full size by itself.
		return body.Target{}
	case link.AroundImage && model.ReadFile(it).Embeds():
		return body.Target{}
	case link.IsImage && model.ReadFile(it).Embeds():
		target.Shown = true
		if strings.TrimSpace(link.Text) == "" {
			target.Words = cmp.Or(file.Alt, name)
			message := model.Say("%s has no description. Write one between its square brackets.", name)
			l.from.note(source.Note{Topic: model.TopicAlt, Typed: link.Address, Kept: target.Address, Message: message})
		}
	case !isImage && fragment != "":
		target.Address += "#" + url.PathEscape(fragment)
	}
	return target
}

func (l linker) addHero() {
	it, link := l.from.page.item, body.Link{Address: l.from.Image, IsImage: true}
	if link.Address == "" || it.Values["image"] != "" {
		return
	}
	why := model.Say("It is not in the source.")
	if file := l.assets[l.fileAt(l.from, link)]; file != nil && !file.fault.IsZero() {
		why = file.fault
	} else if file != nil && file.item.Kind() == model.KindImage && file.item.MediaType() != model.SVG {
		it.Values["image"] = string(file.item.ID)
		return
	} else if file != nil {
		why = model.Say("Only a JPEG, PNG or WebP can be one.")
	}
	message := model.Say("Its main picture, %s, is not shown. %v", source.Excerpt(link.Address), why)
	l.drop(link, model.TopicFile, message)
}
