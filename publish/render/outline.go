package render

import (
	"maps"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/views/markdown"
	"github.com/imprint-cms/imprint/views/site"
)

// Outlines remembers what each revision's body links to and can be linked to at, so that
// checking a large site does not mean parsing it again. Use one per base URL.
type Outlines = model.Memo[Outline]

// Outline is what the checks need to know of one revision.
type Outline struct {
	// paths are those that its relative links were read against. They move with the pages above it.
	paths      model.Text
	problems   model.Problems
	references []model.Reference
	links      map[model.Lang][]markdown.Link
	anchors    map[model.Lang][]string
}

func newOutline(it model.Item, page *model.Page) Outline {
	return Outline{
		paths: page.Path, problems: it.Check(), references: it.References(),
		links: map[model.Lang][]markdown.Link{}, anchors: map[model.Lang][]string{},
	}
}

func remembered(known *Outlines, revision model.Revision, page *model.Page, compute func() Outline) Outline {
	if outline := known.Get(revision, compute); maps.Equal(outline.paths, page.Path) {
		return outline
	}
	known.Forget(page.Item)
	return known.Get(revision, compute)
}

func (o *Outline) add(it model.Item, view site.View, err error) {
	path := it.BodyPath(view.Lang)
	if err != nil {
		o.problems = append(o.problems, model.Problem{Item: it, Path: path, Fix: model.MessageOf(err), Excerpt: markdown.RefusedAt(it.Get(path))})
	}
	for _, fault := range view.Body.Faults {
		o.problems = append(o.problems, model.Problem{Item: it, Path: path, Fix: fault.Fix, Excerpt: fault.Typed})
	}
	for _, doubt := range view.Body.Doubts {
		o.problems = append(o.problems, model.Problem{Item: it, Path: path, Fix: doubt.Fix, Excerpt: doubt.Typed, Warning: true})
	}
	o.links[view.Lang], o.anchors[view.Lang] = distinct(view.Body.Links), view.LinkTargets()
}

// distinct keeps a link that a body repeats from being checked, and reported, more than once.
func distinct(links []markdown.Link) []markdown.Link {
	var kept []markdown.Link
	seen := map[markdown.Link]bool{}
	for _, link := range links {
		if key := (markdown.Link{Typed: link.Typed, IsImage: link.IsImage, HasAlt: link.HasAlt, Bare: link.Bare}); !seen[key] {
			kept, seen[key] = append(kept, link), true
		}
	}
	return kept
}

// revision is an item's key in Outlines. Built-in pages depend on other items, so they are never remembered.
func (r *Renderer) revision(id model.ItemID) model.Revision {
	if revision, found := r.site.Snapshot[id]; found && !id.Fixed() {
		return revision
	}
	return model.Revision{Item: r.site.Snapshot.Item(id)}
}

func (r *Renderer) outline(page *model.Page, known *Outlines) Outline {
	revision := r.revision(page.Item)
	return remembered(known, revision, page, func() Outline {
		outline := newOutline(revision.Item, page)
		for _, lang := range page.Langs() {
			view, err := r.view(pageRef{page, lang})
			outline.add(revision.Item, view, err)
		}
		return outline
	})
}
