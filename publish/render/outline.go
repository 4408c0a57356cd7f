package render

import (
	"maps"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/views/markdown"
	"github.com/imprint-cms/imprint/views/site"
)

// Outlines keeps what each revision's body links to and can be linked to at, so that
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

func (r *Renderer) outline(page *model.Page, known *Outlines) Outline {
	return r.knownOutline(known, page, func() Outline {
		made := r.recall(page)
		if made == nil {
			made, _ = r.read(page, r.plainFrames)
		}
		return r.outlineFrom(page, made)
	})
}

func (r *Renderer) knownOutline(known *Outlines, page *model.Page, compute func() Outline) Outline {
	if page.Item.Fixed() { // It depends on other items, so it holds only for this site.
		return r.builtIn.Get(page.Item, r.site, compute)
	}
	revision := r.site.Snapshot[page.Item]
	if outline := known.Get(revision, compute); maps.Equal(outline.paths, page.Path) {
		return outline
	}
	known.Forget(page.Item)
	return known.Get(revision, compute)
}

// read renders a page's bodies, and begins its rendering with what they show the checks.
func (r *Renderer) read(page *model.Page, frames map[model.Lang]*site.Frame) (*rendering, []site.View) {
	it := r.site.Snapshot.Item(page.Item)
	made := &rendering{Source: r.source(page), Problems: it.Check()}
	if len(made.Problems) > 0 {
		made.Source = digest{} // They name lists' entries by their ids, which an item's digest leaves out.
	}
	var views []site.View
	for _, lang := range page.Langs() {
		view, err := r.viewIn(frames[lang], pageRef{page, lang})
		views = append(views, view)
		made.Forms = append(made.Forms, form{Lang: lang, Links: distinct(view.Body.Links), Anchors: view.LinkTargets()})
		made.Problems = append(made.Problems, bodyProblems(it, view, err)...)
		if err != nil {
			made.Source = digest{} // It may be too large only for what it takes from other items.
		}
	}
	for i := range made.Problems {
		made.Problems[i].Item = model.Item{}
	}
	return made, views
}

func bodyProblems(it model.Item, view site.View, err error) model.Problems {
	var problems model.Problems
	path := it.BodyPath(view.Lang)
	if err != nil {
		excerpt := markdown.RefusedAt(it.Get(path))
		problems = append(problems, model.Problem{Path: path, Fix: model.MessageOf(err), Excerpt: excerpt})
	}
	for _, fault := range view.Body.Faults {
		problems = append(problems, model.Problem{Path: path, Fix: fault.Fix, Excerpt: fault.Typed})
	}
	for _, doubt := range view.Body.Doubts {
		problems = append(problems, model.Problem{Path: path, Fix: doubt.Fix, Excerpt: doubt.Typed, Warning: true})
	}
	// Only a warning, since it may be meant as text.
	if line := model.StrayColons(view.Page.Body[view.Lang]); line != "" {
		fix := model.Directive{Typed: line}.Say(model.Say(
			"This line neither starts nor ends a block, so it shows as text. Check the block's name, or remove the line."))
		problems = append(problems, model.Problem{Path: path, Fix: fix, Excerpt: line, Warning: true})
	}
	return problems
}

func (r *Renderer) outlineFrom(page *model.Page, made *rendering) Outline {
	it := r.site.Snapshot.Item(page.Item)
	outline := Outline{
		paths: page.Path, references: it.References(),
		links: map[model.Lang][]markdown.Link{}, anchors: map[model.Lang][]string{},
	}
	for _, f := range made.Forms {
		outline.links[f.Lang], outline.anchors[f.Lang] = f.Links, f.Anchors
	}
	for _, problem := range made.Problems {
		problem.Item = it
		outline.problems = append(outline.problems, problem)
	}
	return outline
}

// distinct keeps a link that a body repeats from being checked, and reported, more than once.
func distinct(links []markdown.Link) []markdown.Link {
	var kept []markdown.Link
	seen := map[markdown.Link]bool{}
	for _, link := range links {
		key := markdown.Link{Typed: link.Typed, IsImage: link.IsImage, HasAlt: link.HasAlt, Bare: link.Bare}
		if !seen[key] {
			seen[key] = true
			kept = append(kept, link)
		}
	}
	return kept
}
