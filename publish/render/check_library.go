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
	c.warnOfSharedEmbargo(uses)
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
			if image == nil || image.Decorative || image.Alt[lang] != "" || said[string(u.of)+path] {
				continue
			}
			said[string(u.of)+path] = true
			c.report(u.of, path, model.Say("Describe the image: “%v” shows it in this language. Or mark it as only decoration.", c.nameOf(u.by)))
		}
	}
}

// warnOfSharedEmbargo is for what an embargoed draft uses, when this snapshot makes it public through another item.
func (c *checker) warnOfSharedEmbargo(uses []use) {
	state := c.input.Beside
	if state == nil {
		return
	}
	for _, id := range slices.Sorted(maps.Keys(state.Embargoes)) {
		if _, holds := state.Drafts.Item(id).EmbargoAt(c.input.Now); !holds {
			continue
		}
		for _, shared := range state.Drafts.LibraryUsedBy(state.Drafts.Item(id)) {
			i := slices.IndexFunc(uses, func(u use) bool {
				return u.of == shared && state.Embargoes[u.by].Of == "" && c.revealsAnew(u)
			})
			if i >= 0 {
				fix := model.Say("“%v” is under embargo and uses this, but “%v” uses it too, and so makes it public now.", c.nameOf(id), c.nameOf(uses[i].by))
				c.warnOfFault(shared, "", fault{fix: fix})
			}
		}
	}
}

func (c *checker) checkSettings() {
	if key := c.site.File(c.site.Settings.SecurityKey); key != nil && key.Type != model.PGPKey {
		c.report(model.KindSettings.ID(), "securityKey", model.Say("%s is not a PGP public key. Export one with `gpg --armor --export`, and upload that.", key.Name))
	}
}

// revealsAnew reports whether a use, or what it uses, differs from the live site's.
func (c *checker) revealsAnew(u use) bool {
	live := c.input.Beside.Live
	return model.Differs(live, c.site.Snapshot, u.of) || !live.Shows(u.by) || !slices.Contains(live.LibraryUsedBy(live.Item(u.by)), u.of)
}
