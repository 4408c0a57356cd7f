package render

import (
	"net/url"
	"slices"
	"strings"

	"github.com/imprint-cms/imprint/db/model"
)

// checker finds the problems of a whole snapshot.
type checker struct {
	*Renderer
	known    *Outlines
	problems model.Problems
	// editing is the one item whose problems are wanted, if there is one.
	editing model.ItemID
	// owners is worked out for the first reference that leads nowhere.
	owners map[string]model.ItemID
}

// fault is how to fix something, with the other item that caused it if there is one. It is zero for no fault.
type fault struct {
	fix   model.Message
	cause model.ItemID
}

// Problems lists, by item, why the snapshot cannot be published and what deserves a look first.
// Hidden items, and images and files that are not published, have none.
func (r *Renderer) Problems(known *Outlines) model.Problems {
	return r.newChecker(known).check(r.site.Pages)
}

// ItemProblems is Problems for one item, without looking at every page. It also lists those of
// a hidden or unused item, which block nothing but are best fixed while it is being written.
func (r *Renderer) ItemProblems(id model.ItemID, known *Outlines) model.Problems {
	var pages []*model.Page
	if page := r.site.Page(id); page != nil {
		pages = append(pages, page)
	}
	c := r.newChecker(known)
	c.editing = id
	problems := c.check(pages).Of(id)
	if len(problems) == 0 {
		return r.site.Snapshot.Item(id).Check()
	}
	return problems
}

func (c *checker) check(pages []*model.Page) model.Problems {
	c.problems = c.input.Live.Check(c.site, c.input.Now)
	for _, it := range c.singleItems() {
		c.problems = slices.Concat(c.problems, it.Check(), it.WarningsAt(c.input.Now))
		c.checkReferences(it, it.References())
	}
	for _, page := range pages {
		c.checkPage(page)
	}
	c.checkArticleIDs()
	c.checkLibrary()
	c.checkSettings()
	c.checkTypedAddresses()
	c.checkRedirects()
	c.checkChannels()
	c.problems.Sort()
	return c.problems
}

func (r *Renderer) newChecker(known *Outlines) *checker {
	return &checker{Renderer: r, known: known}
}

func (c *checker) report(id model.ItemID, path string, fix model.Message) {
	c.reportFault(id, path, fault{fix: fix})
}

func (c *checker) reportFault(id model.ItemID, path string, f fault) { c.addFault(id, path, f, false) }

func (c *checker) warnOfFault(id model.ItemID, path string, f fault) { c.addFault(id, path, f, true) }

func (c *checker) addFault(id model.ItemID, path string, f fault, warning bool) {
	if !f.fix.IsZero() {
		c.problems = append(c.problems, model.Problem{
			Item: c.site.Snapshot.Item(id), Path: path, Fix: f.fix, Cause: f.cause, Warning: warning,
		})
	}
}

// about places the problems that check finds at an excerpt of a body.
func (c *checker) about(excerpt string, check func()) {
	first := len(c.problems)
	check()
	for i := first; i < len(c.problems); i++ {
		c.problems[i].Excerpt = excerpt
	}
}

func (c *checker) checkRedirects() {
	id, seen := model.KindRedirects.ID(), map[string]bool{}
	malformed := map[string]bool{}
	for _, problem := range c.problems.Of(id) {
		malformed[problem.Path] = true
	}
	for _, redirect := range c.site.Redirects {
		_, ends := c.redirects()[redirect.From]
		target, err := c.base.Parse(redirect.To)
		switch from := redirect.Entry + ".from"; {
		case malformed[from] || malformed[redirect.Entry+".to"] || err != nil: // Already a problem.
		case redirect.Optional:
		case reserved(redirect.From):
			fix := model.Say("%s is kept for the API and Imprint's own files. Remove this redirect.", redirect.From)
			c.report(id, from, fix)
		case c.published(redirect.From):
			fix := model.Say("%s is published, so it cannot redirect. Remove this redirect.", redirect.From)
			c.report(id, from, fix)
		case seen[redirect.From]:
			c.report(id, from, model.Say("%s has two redirects. Remove one.", redirect.From))
		case !ends:
			fix := model.Say("These redirects lead back to %s in a loop. Point this one at a page.", redirect.From)
			c.report(id, redirect.Entry+".to", fix)
		default:
			c.reportFault(id, redirect.Entry+".to", c.checkTarget(target, redirect.To))
			c.warnOfSunset(id, redirect.Entry+".to", target, redirect.To)
		}
		seen[redirect.From] = seen[redirect.From] || !redirect.Optional
	}
}

func (c *checker) checkChannels() {
	for _, channel := range c.site.Contact.Channels {
		target, err := url.Parse(channel.Address(c.input.BaseURL))
		if err == nil && channel.Type == model.ChannelWebForm {
			c.reportFault(model.KindContact.ID(), "channels", c.checkTarget(target, channel.Value))
		}
	}
}

// TranslationWarnings finds an item's stale texts, and the numbers and links that differ between its languages.
func (r *Renderer) TranslationWarnings(id model.ItemID, known *Outlines) model.Problems {
	it := r.site.Snapshot.Item(id)
	if it.Hidden() {
		return nil
	}
	warnings := it.TranslationWarnings()
	page := r.site.Page(id)
	if page == nil || page.Body[model.English] == "" || page.Body[model.Polish] == "" {
		return warnings
	}
	warnings = append(warnings, blockWarnings(it, page)...)
	outline := r.outline(page, known)
	targets := func(lang model.Lang) map[string]string {
		found := map[string]string{}
		for _, link := range outline.links[lang] {
			key := link.Typed
			if target := r.destination(link.URL); target != nil && r.pages[target.Path].page != nil {
				key = string(r.pages[target.Path].page.Item) // The same page in each language is the same link.
			}
			found[key] = link.Typed
		}
		return found
	}
	if odd := model.Unshared(targets(model.English), targets(model.Polish)); len(odd) > 0 {
		fix := model.Say("These links are in only one of the languages: %s. Check that both say the same.", strings.Join(odd, ", "))
		warnings = append(warnings, it.Warning(it.BodyPath(model.Polish), fix))
	}
	return warnings
}
