package model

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
	// Pages are the built-in pages, then the services' pages, then the ordinary ones.
	Pages []*Page
	// Services are the services' pages alone.
	Services     []*Page
	Menu, Footer []*Page
	Images       []Image
	Redirects    []Redirect

	byItem map[ItemID]*Page
}

// NewSite reads a snapshot.
func NewSite(s Snapshot) *Site { return new(Site).Next(s) }

// Next reads a snapshot, reusing the ordinary pages that it has in common with this site.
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
	}
	for _, it := range snapshot.Items(KindService) {
		if !it.Hidden() {
			site.Services = append(site.Services, readServicePage(it))
		}
	}
	var ordinary []*Page
	for _, it := range snapshot.Items(KindPage) {
		if it.ID.Fixed() {
			site.Pages = append(site.Pages, readPage(it, site.Company.Name))
		} else if page := s.byItem[it.ID]; page != nil && snapshot[it.ID].ID != 0 && snapshot[it.ID].ID == s.Snapshot[it.ID].ID && !it.Hidden() {
			ordinary = append(ordinary, page)
		} else if !it.Hidden() {
			ordinary = append(ordinary, readPage(it, site.Company.Name))
		}
	}
	site.Pages = append(append(site.Pages, site.Services...), ordinary...)
	for _, page := range site.Pages {
		site.byItem[page.Item] = page
	}
	for _, it := range snapshot.Items(KindImage) {
		site.Images = append(site.Images, ReadImage(it))
	}
	site.readMenus(ordinary)
	return site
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
