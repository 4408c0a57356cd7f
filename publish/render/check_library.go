package render

import (
	"maps"
	"slices"
	"strings"

	"github.com/imprint-cms/imprint/db/model"
)

func (c *checker) checkLibrary() {
	uses := c.uses(c.known)
	for _, id := range slices.Sorted(maps.Keys(c.public(uses))) {
		c.problems = append(c.problems, c.site.Snapshot.Item(id).Check()...)
	}
	c.checkAltTexts(uses)
	c.checkEmbargoedUses(uses)
	for _, image := range c.site.Images {
		if c.imageNamed(image.Name).Item != image.Item {
			c.report(image.Item, "name", model.Say("Another image already has this name. Choose another."))
		}
	}
	// A mirror's disk may not tell Report.pdf from report.pdf.
	taken := map[string]bool{}
	for _, f := range c.site.Files {
		if c.library[f.Path()] != f.Item || taken[strings.ToLower(f.Name)] {
			c.report(f.Item, "name", model.Say("Another file already has this name. Choose another."))
		} else {
			taken[strings.ToLower(f.Name)] = true
		}
	}
}

func (c *checker) checkAltTexts(uses []use) {
	said := map[string]bool{}
	for _, u := range uses {
		image := c.site.Image(u.of)
		for _, lang := range u.needsAlt {
			path := model.Path("alt", string(lang))
			if image == nil || image.Decorative || image.Alt[lang] != "" {
				continue
			}
			if image.AltLater {
				if !said[string(u.of)+path] {
					c.warnOfFault(u.of, path, fault{fix: model.Say("Describe the image: “%v” shows it in this language. Or mark it as only decoration.", c.nameOf(u.by))})
				}
				said[string(u.of)+path] = true
				continue
			}
			if here := string(u.of) + u.path; u.by == c.editing && !said[here] {
				said[here] = true
				fix := model.Say("The image %s has no alt text yet, which blocks the publish. Describe it in the Library.", image.Name)
				c.about(model.ImagePrefix+image.Name, func() { c.warnOfFault(u.by, u.path, fault{fix: fix}) })
			}
			if !said[string(u.of)+path] {
				said[string(u.of)+path] = true
				c.report(u.of, path, model.Say("Describe the image: “%v” shows it in this language. Or mark it as only decoration.", c.nameOf(u.by)))
			}
		}
	}
}

// checkEmbargoedUses stops an item from bringing out early an image or a file that an embargoed draft uses too.
func (c *checker) checkEmbargoedUses(uses []use) {
	state := c.input.Beside
	if state == nil || len(uses) == 0 {
		return
	}
	embargoes, public, said := state.EmbargoesAt(c.input.Now), map[model.ItemID]bool{}, map[[2]model.ItemID]bool{}
	for _, u := range uses {
		embargo, embargoed := embargoes[u.of]
		own, waits := embargoes[u.by]
		if !embargoed || waits && !embargo.Outlasts(own) || said[[2]model.ItemID{u.of, u.by}] {
			continue
		}
		if _, known := public[u.of]; !known {
			public[u.of] = state.Live.Publishes(u.of)
		}
		if !public[u.of] {
			said[[2]model.ItemID{u.of, u.by}] = true
			used := c.site.Snapshot.Item(u.of)
			fix := model.Say("%s cannot be used yet. %v", used.Handle(), state.SayEmbargo(u.of, embargo))
			c.about(used.LibraryPaths()[0], func() { c.reportFault(u.by, u.path, fault{fix, u.of}) })
		}
	}
}
