package render

import (
	"slices"
	"strings"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/views/markdown"
)

func (c *checker) checkPage(page *model.Page) {
	it, outline := c.site.Snapshot.Item(page.Item), c.outline(page, c.known)
	c.problems = append(c.problems, outline.problems...)
	c.problems = append(c.problems, it.WarningsAt(c.input.Now)...)
	if state := c.input.Beside; state != nil && !state.Live.Shows(it.ID) && it.Values["embargo"] != "" {
		c.problems = append(c.problems, it.EmbargoWarnings(c.input.Now, state.Zone())...)
	}
	if page.Parent != "" && !page.Generated() {
		c.problems = append(c.problems, c.site.Snapshot.CheckParent(it)...)
	}
	c.checkReferences(it, outline.references)
	for _, lang := range model.Languages() {
		c.checkAddress(page, lang)
		c.checkBlocks(page, lang)
		body := it.BodyPath(lang)
		for _, link := range outline.links[lang] {
			c.about(link.Typed, func() { c.checkBodyLink(page.Item, body, link) })
		}
	}
}

func (c *checker) checkBodyLink(id model.ItemID, path string, link markdown.Link) {
	if link.NoText {
		c.warnOfFault(id, path, fault{fix: model.Say("The link to %s has no text, so nobody will see it. Write some between its square brackets.", link.Typed)})
	}
	switch found := c.checkLink(link); {
	case found.fix.IsZero():
		c.warnOfSunset(id, path, link.URL, link.Typed)
	case link.Bare: // Its author may only have meant to name the address.
		c.warnOfFault(id, path, found)
	default:
		c.reportFault(id, path, found)
	}
}

func (c *checker) checkAddress(page *model.Page, lang model.Lang) {
	path := page.Path[lang]
	if path == "" || strings.HasSuffix(path, "//") { // It has no slug, which is already a problem.
		return
	}
	holder := c.pages[path].page
	if holder == page && !strings.HasSuffix(path, "/index/") {
		return
	}
	it, other := c.site.Snapshot.Item(page.Item), c.site.Snapshot.Item(holder.Item)
	field := it.SlugPath(lang)
	switch {
	case page.Generated():
		if holder != page && !holder.Generated() {
			fix := model.Say("%s is needed for a list of articles. Choose another slug.", path)
			c.report(other.ID, other.SlugPath(lang), fix)
		}
	case holder == page:
		c.report(it.ID, field, model.Say("“index” is kept for the home page's mirror. Choose another."))
	case lang != model.English && field == it.SlugPath(model.English) && other.Kind() == it.Kind():
		// Said once already.
	case page.List != nil:
		fix := model.Say("This list appears with its first entry, and “%v” already has its address, %s. Give the list another slug here, or move that page.", other.Called(), path)
		c.reportFault(it.ID, field, fault{fix, page.List.All[0].Item})
	default:
		c.report(it.ID, field, model.Say("“%v” already has the address %s. Choose another.", other.Called(), path))
	}
}

func (c *checker) checkArticleIDs() {
	holders := make(map[[2]string]model.ItemID, len(c.site.Articles))
	for _, page := range c.site.Articles {
		key := [2]string{string(page.Item.Kind()), page.Article.ID}
		holder, taken := holders[key]
		if !taken || page.Article.ID == "" {
			holders[key] = page.Item
			continue
		}
		second := page.Item
		if c.liveItem(second).Handle() == page.Article.ID {
			holder, second = second, holder
		}
		name := c.site.Snapshot.Item(holder).Called()
		c.report(second, "id", model.Say("“%v” already has this id. Choose another.", name))
	}
}

func (c *checker) checkReferences(it model.Item, references []model.Reference) {
	for _, reference := range references {
		target, slot := reference.Target, reference.Slot
		switch image := c.site.Image(target); {
		case !slices.Contains(slot.Field.Targets(), target.Kind()):
			c.report(it.ID, slot.Path, model.Say("Choose one of the options."))
		case image != nil && image.Type == model.SVG && !c.isLogo(it, reference):
			c.report(it.ID, slot.Path, saySVG(image.Name))
		case c.site.Has(target):
		case !slot.Field.Loose:
			c.reportFault(it.ID, slot.Path, c.absent(target))
		case it.Kind() != model.KindNavigation && c.isNews(it.ID, target): // A menu is meant to follow its pages.
			fix := model.Say("“%v” is not on the site, so it is left out here.", c.nameOf(target))
			c.warnOfFault(it.ID, slot.Path, fault{fix, target})
		}
	}
}

func (c *checker) isLogo(it model.Item, reference model.Reference) bool {
	if strings.HasPrefix(reference.Slot.Field.Key, "logo") {
		return true
	}
	return it.Kind() == model.KindSettings && reference.Target == c.site.Settings.Logo
}

// isNews is false for a reference that already leads nowhere on the live site: an author who has
// left is not worth a warning on each of their articles for ever.
func (c *checker) isNews(id, target model.ItemID) bool {
	state := c.input.Beside
	return state == nil || state.Live.Shows(target) || state.Live[id].ID != c.site.Snapshot[id].ID
}

func saySVG(name string) model.Message {
	return model.Say("The image %s is an SVG, which only a logo may be. Use a JPEG, PNG or WebP.", name)
}
