package model

import (
	"cmp"
	"slices"
	"strconv"
)

// Filling is what a block takes from the content. A page and its lastmod both follow it.
type Filling struct {
	Pages        []*Page
	Testimonials []Testimonial
	File         *File
	// parts lists all that it says, and is empty when there is nothing to show.
	parts []any
}

// Empty reports whether the block has nothing to show.
func (f Filling) Empty() bool { return len(f.parts) == 0 }

// Fill finds what a block shows in a language.
func (s *Site) Fill(d Directive, lang Lang) Filling {
	switch {
	case d.Block.Name == "intro":
		return Filling{parts: []any{s.Company.Description[lang]}}
	case d.Block.fill == nil || !d.Fix.IsZero():
		return Filling{}
	}
	return d.Block.fill(s, d, lang)
}

// ServiceNamed finds a service's page by its id, or returns nil.
func (s *Site) ServiceNamed(id string) *Page {
	if i := slices.IndexFunc(s.Services, func(page *Page) bool { return page.Service.ID == id }); i >= 0 {
		return s.Services[i]
	}
	return nil
}

// concerns reports whether any of some services is the one that a directive names, or it names none.
func (s *Site) concerns(d Directive, services ...ItemID) bool {
	return d.Arguments["service"] == "" || slices.ContainsFunc(services, func(id ItemID) bool {
		page := s.Page(id)
		return page != nil && page.Service != nil && page.Service.ID == d.Arguments["service"]
	})
}

func (f *Filling) list(page *Page, lang Lang) {
	f.Pages = append(f.Pages, page)
	f.parts = append(f.parts, listed(page, lang)...)
}

func fillServices(s *Site, d Directive, lang Lang) Filling {
	var filling Filling
	for _, page := range s.Services {
		if category := d.Arguments["category"]; category == "" || category == page.Service.Category {
			filling.list(page, lang)
			filling.parts = append(filling.parts, page.Service.Category, page.Service.Standards)
		}
	}
	return filling
}

func fillArticles(s *Site, d Directive, lang Lang) Filling {
	count, _ := strconv.Atoi(cmp.Or(d.Arguments["count"], "3")) // It has been checked.
	kind, tag, articles := Kind(d.Arguments["kind"]), d.Arguments["tag"], s.Articles
	if tag != "" {
		tagged := s.TagPage(tag)
		if tagged == nil {
			return Filling{}
		}
		articles = tagged.List.All
	}
	var filling Filling
	for _, page := range articles {
		if len(filling.Pages) == count {
			break
		}
		if (kind == "" || kind == page.Item.Kind()) && s.concerns(d, page.Article.Services...) {
			filling.list(page, lang)
			for _, author := range s.PagesOf(page.Article.Authors) {
				filling.parts = append(filling.parts, author.Title[lang])
			}
		}
	}
	return filling
}

func fillPeople(s *Site, d Directive, lang Lang) Filling {
	var filling Filling
	for _, page := range s.Of(KindPerson) {
		if s.concerns(d, page.Person.Services...) {
			filling.list(page, lang)
		}
	}
	return filling
}

func fillClients(s *Site, _ Directive, _ Lang) Filling {
	var filling Filling
	for _, client := range s.Credentials.Clients {
		filling.parts = append(filling.parts, client.Name, client.Logo)
	}
	return filling
}

func fillTestimonials(s *Site, d Directive, lang Lang) Filling {
	var filling Filling
	for _, said := range s.Credentials.Testimonials {
		if s.concerns(d, said.Service) {
			filling.Testimonials = append(filling.Testimonials, said)
			filling.parts = append(filling.parts, said.Quote[lang], said.Name, said.Role[lang])
		}
	}
	return filling
}

func fillAccreditations(s *Site, _ Directive, lang Lang) Filling {
	if c := s.Credentials; len(c.Accreditations) > 0 || c.Insurance[lang] != "" {
		return Filling{parts: []any{c.Accreditations, c.Insurance[lang]}}
	}
	return Filling{}
}

func fillFit(s *Site, _ Directive, lang Lang) Filling {
	if g := s.Guidance; len(g.GoodFit)+len(g.NotOffered) > 0 {
		return Filling{parts: []any{In(lang, g.GoodFit), In(lang, g.NotOffered)}}
	}
	return Filling{}
}

func fillFounders(s *Site, _ Directive, lang Lang) Filling {
	var filling Filling
	for _, founder := range s.Company.Founders {
		filling.parts = append(filling.parts, founder.Name, founder.JobTitle[lang], founder.SameAs)
	}
	return filling
}

func fillEnquiry(s *Site, _ Directive, lang Lang) Filling {
	return Filling{parts: []any{s.Contact.Email, s.Contact.Phone, In(lang, s.Contact.Checklist)}}
}

// fillFile prefers the file that has the name now to one that used to.
func fillFile(s *Site, d Directive, lang Lang) Filling {
	path := d.LibraryPath()
	i := slices.IndexFunc(s.Files, func(f File) bool { return f.Path() == path })
	if i < 0 {
		i = slices.IndexFunc(s.Files, func(f File) bool {
			return slices.Contains(s.Snapshot.Item(f.Item).LibraryPaths(), path)
		})
	}
	if i < 0 {
		return Filling{}
	}
	file := &s.Files[i]
	return Filling{File: file, parts: []any{file.Name, file.Title[lang], file.Hash}}
}

// Arranged reports whether staff have laid the page out themselves in a language, with whole sections.
// On the home page any block does that, since it takes the standard layout's place.
func (p *Page) Arranged(lang Lang) bool {
	return slices.ContainsFunc(p.Directives[lang], func(d Directive) bool { return d.Block.Wide || p.Item == HomePage })
}

// HasBlock reports whether the page's body has a block of a name.
func (p *Page) HasBlock(name string, lang Lang) bool {
	return slices.ContainsFunc(p.Directives[lang], func(d Directive) bool { return d.Block.Name == name })
}
