package model

import "maps"

// Site is a snapshot as the public would see it: typed, in order, and without hidden items.
// It can be made from drafts with problems, for preview.
type Site struct {
	Snapshot Snapshot

	Company  Company
	Contact  Contact
	Guidance Guidance
	Settings Settings
	Versions Versions
	Wording  Wording
	// Pages are the built-in pages, then those of each kind.
	Pages []*Page
	// Services are the services' pages alone.
	Services     []*Page
	Menu, Footer []*Page
	Images       []Image
	Redirects    []Redirect

	byItem map[ItemID]*Page
	byKind map[Kind][]*Page
}

// NewSite reads a snapshot.
func NewSite(s Snapshot) *Site { return new(Site).Next(s) }

// Next reads a snapshot, reusing the pages that it has in common with this site.
// That keeps a save quick among thousands of them.
func (s *Site) Next(snapshot Snapshot) *Site {
	site := &Site{
		Snapshot:  snapshot,
		Company:   readCompany(snapshot.Item(KindCompany.ID())),
		Contact:   readContact(snapshot.Item(KindContact.ID())),
		Guidance:  readGuidance(snapshot.Item(KindGuidance.ID())),
		Settings:  readSettings(snapshot.Item(KindSettings.ID())),
		Versions:  ReadVersions(snapshot.Item(KindVersions.ID())),
		Wording:   readWording(snapshot.Item(KindWording.ID())),
		Redirects: readRedirects(snapshot.Item(KindRedirects.ID())),
		byItem:    make(map[ItemID]*Page, len(snapshot)),
		byKind:    map[Kind][]*Page{},
	}
	for _, id := range BuiltInPages() {
		site.add(site.read(snapshot.Item(id), s))
	}
	for _, kind := range KindsWhere(Kind.HasPage) {
		for _, it := range snapshot.Items(kind) {
			if !it.Hidden() && !it.ID.Fixed() {
				page := site.read(it, s)
				site.add(page)
				site.byKind[kind] = append(site.byKind[kind], page)
			}
		}
	}
	site.Services = site.byKind[KindService]
	for _, it := range snapshot.Items(KindImage) {
		site.Images = append(site.Images, ReadImage(it))
	}
	site.readMenus(site.byKind[KindPage])
	return site
}

func (s *Site) read(it Item, previous *Site) *Page {
	revision, paths := s.Snapshot[it.ID].ID, s.Snapshot.pagePaths(it)
	known := previous.byItem[it.ID]
	if known != nil && revision != 0 && revision == previous.Snapshot[it.ID].ID && !it.ID.Fixed() && maps.Equal(known.Path, paths) {
		return known
	}
	page := readPage(it, s.Company.Name)
	page.Path = paths
	return page
}

func (s *Site) add(page *Page) {
	s.Pages = append(s.Pages, page)
	s.byItem[page.Item] = page
}

func (s *Site) readMenus(ordinary []*Page) {
	links := func(list string) []*Page {
		var pages []*Page
		for _, id := range s.Snapshot.Item(KindNavigation.ID()).refs(list) {
			if page := s.Page(id); page != nil {
				pages = append(pages, page)
			}
		}
		return pages
	}
	if s.Menu = links("menu"); len(s.Menu) == 0 {
		s.Menu = append([]*Page{s.Page(ServicesPage)}, ordinary[:min(len(ordinary), 3)]...)
		s.Menu = append(s.Menu, s.Page(DevelopersPage), s.Page(ContactPage))
	}
	if s.Footer = links("footer"); len(s.Footer) == 0 {
		s.Footer = s.Menu
	}
}

// Page returns an item's page, or nil if the item is hidden or gone.
func (s *Site) Page(id ItemID) *Page { return s.byItem[id] }

// Image returns the image with an id, or nil.
func (s *Site) Image(id ItemID) *Image {
	for i := range s.Images {
		if s.Images[i].Item == id {
			return &s.Images[i]
		}
	}
	return nil
}
