package render

import (
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/publish/api"
	"github.com/imprint-cms/imprint/views/markdown"
)

func (c *checker) checkLink(link markdown.Link) fault {
	if link.IsImage {
		return c.checkShown(link)
	}
	if link.URL == nil {
		return fault{fix: model.Say("The link %s is not a web, mail or phone address. Correct it or remove it.", link.Typed)}
	}
	return c.checkTarget(link.URL, link.Typed)
}

// checkShown is for an image, or a file in an image's place.
func (c *checker) checkShown(link markdown.Link) fault {
	id := c.libraryItem(link)
	switch image, file := c.site.Image(id), c.site.File(id); {
	case image != nil && image.Type == model.SVG:
		return fault{fix: saySVG(link.Typed)}
	case file != nil && !file.Embeds():
		return fault{fix: model.Say("%s is not a picture or a video, so it cannot be shown. Take the ! away to link to it.", link.Typed)}
	case file != nil && !link.HasAlt:
		return fault{fix: model.Say("Say what %s shows, between its square brackets, for people who cannot see it.", link.Typed)}
	case id != "":
		return fault{}
	}
	absent := model.Say("The image %s is not in the library. Upload it there, and insert it with the Image button.", link.Typed)
	if !markdown.IsInternal(link.URL, c.base) {
		return fault{fix: absent}
	}
	return c.missing(link.URL.Path, link.Typed, absent)
}

// destination is where an internal address ends up. It is nil for another site's.
func (r *Renderer) destination(target *url.URL) *url.URL {
	if !markdown.IsInternal(target, r.base) {
		return nil
	}
	if _, isPage := r.pages[target.Path]; isPage {
		return target
	}
	location, redirected := r.redirect("/" + strings.TrimPrefix(target.Path, "/"))
	if !redirected {
		return target
	}
	final, err := r.base.Parse(location)
	if err != nil || !markdown.IsInternal(final, r.base) {
		return nil
	}
	if final.Fragment == "" {
		final.Fragment = target.Fragment
	}
	return final
}

func (c *checker) checkTarget(target *url.URL, typed string) fault {
	if c.pages[target.Path].page != nil && target.Fragment == "" { // As nearly every link is.
		return fault{}
	}
	isAsset := c.files[target.Path].asset
	target = c.destination(target)
	if target == nil {
		return fault{}
	}
	if ref, isPage := c.pages[target.Path]; isPage {
		if target.Fragment == "" {
			return fault{}
		}
		if anchors := c.outline(ref.page, c.known).anchors[ref.lang]; !slices.Contains(anchors, target.Fragment) {
			some := strings.Join(anchors[:min(len(anchors), 15)], ", #")
			return fault{fix: model.Say("The link %s leads to a heading that %s does not have. Use one of: #%s.", typed, target.Path, some)}
		}
	} else if isAsset {
		return fault{fix: model.Say("The link %s leads to a file whose address changes with its content. Link to a page that shows it.", typed)}
	} else if !c.published(target.Path) && strings.HasPrefix(target.Path, model.FilePrefix) {
		return c.missing(target.Path, typed, model.Say("The file %s is not in the library. Upload it there, or correct the link.", typed))
	} else if !c.published(target.Path) {
		return c.missing(target.Path, typed, model.Say("The link %s leads to no published page. Correct it, or publish that page too. For another site, start it with https://.", typed))
	}
	return fault{}
}

// warnOfSunset gives time to mend a link that the clock is going to break.
func (c *checker) warnOfSunset(id model.ItemID, path string, target *url.URL, typed string) {
	if target == nil || !strings.HasPrefix(target.Path, api.AliasPath) || !markdown.IsInternal(target, c.base) {
		return
	}
	if sunset := c.files[target.Path].sunset; !sunset.IsZero() {
		fix := model.Say("The link %s leads to an API document that is withdrawn on %s. Change it before then.", typed, sunset.Format(time.DateOnly))
		c.problems = append(c.problems, c.site.Snapshot.Item(id).Warning(path, fix))
	}
}
