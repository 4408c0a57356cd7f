package model

import "slices"

// Refers lists the items that the page's fields point at.
func (p *Page) Refers() []ItemID { return p.refers }

// Listed is every other page that a page may list: those that point at it, its list's entries, and its blocks'.
func (s *Site) Listed(page *Page) []*Page {
	listed := slices.Clip(s.referrers[page.Item])
	if page.List != nil {
		listed = append(listed, page.List.Entries...)
	}
	for _, lang := range Languages() {
		for _, directive := range page.Mentioned {
			listed = append(listed, s.Fill(directive, lang).Pages...)
		}
	}
	return listed
}
