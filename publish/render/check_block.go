package render

import (
	"strings"

	"github.com/imprint-cms/imprint/db/model"
)

// checkBlocks finds what depends on other items. The body's outline has its own mistakes, and its files as links.
func (c *checker) checkBlocks(page *model.Page, lang model.Lang) {
	for _, d := range page.Directives[lang] {
		c.about(d.Typed, func() { c.checkBlock(page, lang, d) })
	}
}

func (c *checker) checkBlock(page *model.Page, lang model.Lang, d model.Directive) {
	path := c.site.Snapshot.Item(page.Item).BodyPath(lang)
	filling := c.site.Fill(d, lang)
	switch service := d.Arguments["service"]; {
	case !d.Fix.IsZero():
	case service != "" && c.site.ServiceNamed(service) == nil:
		unknown := model.Say("No service has the id %s. Use one of: %s.", service, c.serviceIDs())
		c.reportFault(page.Item, path, c.missing(model.PagePath(lang, service), d.Typed, d.Say(unknown)))
	case d.Block.Name == "video" && filling.File != nil && !strings.HasPrefix(filling.File.Type, "video/"):
		fix := model.Say("%s is not an MP4 or WebM video. To offer it for download, use ::file.", filling.File.Name)
		c.report(page.Item, path, d.Say(fix))
	case page.Item == c.editing && !d.Block.Wraps && d.LibraryPath() == "" && filling.Empty():
		fix := model.Say("There is nothing for it to show yet, so it is left out.")
		c.warnOfFault(page.Item, path, fault{fix: d.Say(fix)})
	}
}

func (c *checker) serviceIDs() string {
	var ids []string
	for _, page := range c.site.Services {
		ids = append(ids, page.Service.ID)
	}
	return strings.Join(ids, ", ")
}

// blockWarnings finds the blocks that only one of a page's languages has.
func blockWarnings(it model.Item, page *model.Page) model.Problems {
	names := func(lang model.Lang) map[string]string {
		found := map[string]string{}
		for _, d := range page.Directives[lang] {
			found[d.Block.Name] = d.Block.Name
		}
		return found
	}
	odd := model.Unshared(names(model.English), names(model.Polish))
	if len(odd) == 0 {
		return nil
	}
	fix := model.Say("These blocks are in only one of the languages: %s. Check that both say the same.", strings.Join(odd, ", "))
	return model.Problems{it.Warning(it.BodyPath(model.Polish), fix)}
}
