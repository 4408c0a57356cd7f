package model

import (
	"slices"
)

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
	Services []*Page
	// Articles are those of every kind, newest first. Lists has the first page of each kind's list.
	Articles, Lists []*Page
	// Tags are those of the articles, in order.
	Tags        []string
	Credentials Credentials
	Navigation  Navigation
	// Menu and Footer are the pages in those menus.
	Menu, Footer []*Page
	Images       []Image
	Files        []File
	Redirects    []Redirect

	byItem map[ItemID]*Page
	byKind map[Kind][]*Page
	// referrers holds the pages whose fields point at an item, and inLibrary an item's place in Images or Files.
	referrers map[ItemID][]*Page
	inLibrary map[ItemID]int
}

// NewSite reads a snapshot.
func NewSite(s Snapshot) *Site { return new(Site).Next(s) }

// Next reads a snapshot, reusing the pages that it has in common with this site.
// That keeps a save quick among thousands of them.
func (s *Site) Next(snapshot Snapshot) *Site {
	site := &Site{
		Snapshot:    snapshot,
		Company:     readCompany(snapshot.Item(KindCompany.ID())),
		Contact:     readContact(snapshot.Item(KindContact.ID())),
		Guidance:    readGuidance(snapshot.Item(KindGuidance.ID())),
		Settings:    readSettings(snapshot.Item(KindSettings.ID())),
		Versions:    ReadVersions(snapshot.Item(KindVersions.ID())),
		Wording:     readWording(snapshot.Item(KindWording.ID())),
		Redirects:   readRedirects(snapshot.Item(KindRedirects.ID())),
		byItem:      make(map[ItemID]*Page, len(snapshot)),
		byKind:      map[Kind][]*Page{},
		Credentials: readCredentials(snapshot.Item(KindCredentials.ID())),
		referrers:   map[ItemID][]*Page{},
		inLibrary:   map[ItemID]int{},
	}
	for _, id := range BuiltInPages() {
		site.add(site.read(snapshot.Item(id)))
	}
	all := snapshot.contents()
	for _, kind := range KindsWhere(Kind.HasPage) {
		site.addKind(kind, snapshot.items(kind, all), s)
	}
	site.Services = site.byKind[KindService]
	slices.SortFunc(site.Articles, newestFirst)
	site.addTags()
	for i, it := range snapshot.items(KindImage, all) {
		site.Images = append(site.Images, ReadImage(it))
		site.inLibrary[it.ID] = i
	}
	for i, it := range snapshot.items(KindFile, all) {
		site.Files = append(site.Files, ReadFile(it))
		site.inLibrary[it.ID] = i
	}
	site.readMenus()
	return site
}

func (s *Site) addKind(kind Kind, items []Item, previous *Site) {
	var pages []*Page
	for _, it := range items {
		switch known := previous.byItem[it.ID]; {
		case it.ID.Fixed():
		case known != nil && s.hasSame(known, previous):
			pages = append(pages, known)
		case !it.Hidden():
			pages = append(pages, s.read(it))
		}
	}
	if len(pages) > 0 && pages[0].Article != nil {
		slices.SortFunc(pages, newestFirst)
		s.Articles = append(s.Articles, pages...)
	}
	s.byKind[kind] = pages
	s.addList(kind, pages)
	for _, page := range pages {
		s.add(page)
		for i, target := range page.refers {
			if !slices.Contains(page.refers[:i], target) {
				s.referrers[target] = append(s.referrers[target], page)
			}
		}
	}
}

// hasSame reports whether another site's page is this one's too: neither it nor a page above it has been saved since.
func (s *Site) hasSame(page *Page, other *Site) bool {
	id, parent := page.Item, page.Parent
	for range MaxDepth + 1 {
		now, exists := s.Snapshot[id]
		then, existed := other.Snapshot[id]
		if exists != existed || now.ID != then.ID || exists && now.ID == 0 {
			return false
		}
		if parent == "" {
			return true
		}
		id, parent = parent, ItemID(s.Snapshot[parent].Item.Values[parentField.Key])
	}
	return false
}

func (s *Site) read(it Item) *Page {
	page := readPage(it, s.Company.Name)
	page.Path = s.Snapshot.pagePaths(it)
	return page
}

func (s *Site) add(page *Page) {
	s.Pages = append(s.Pages, page)
	s.byItem[page.Item] = page
}

// Page returns an item's page, or nil if the item is hidden or gone.
func (s *Site) Page(id ItemID) *Page { return s.byItem[id] }

// PagesOf lists the pages of those items that have one.
func (s *Site) PagesOf(ids []ItemID) []*Page {
	var pages []*Page
	for _, id := range ids {
		if page := s.Page(id); page != nil {
			pages = append(pages, page)
		}
	}
	return pages
}

// Of lists a kind's pages in the order of its list, without the built-in ones.
func (s *Site) Of(kind Kind) []*Page { return s.byKind[kind] }

// Latest is the articles that the home page shows.
func (s *Site) Latest() []*Page { return s.Articles[:min(len(s.Articles), 3)] }

// ArticlesOf lists, newest first, those that a person wrote or that are about a service.
func (s *Site) ArticlesOf(id ItemID) []*Page {
	articles := slices.DeleteFunc(slices.Clone(s.referrers[id]), func(page *Page) bool { return page.Article == nil })
	slices.SortFunc(articles, newestFirst)
	return articles
}

// Referring lists the pages of a kind whose fields point at an item: a service's people, or a page's children.
func (s *Site) Referring(kind Kind, id ItemID) []*Page {
	return slices.DeleteFunc(slices.Clone(s.referrers[id]), func(page *Page) bool { return page.Item.Kind() != kind })
}

// Has reports whether an item is on the site, or in its library.
func (s *Site) Has(id ItemID) bool {
	_, inLibrary := s.inLibrary[id]
	return inLibrary || s.byItem[id] != nil
}

// Image returns the image with an id, or nil.
func (s *Site) Image(id ItemID) *Image {
	if i, found := s.inLibrary[id]; found && id.Kind() == KindImage {
		return &s.Images[i]
	}
	return nil
}

// File returns the file with an id, or nil.
func (s *Site) File(id ItemID) *File {
	if i, found := s.inLibrary[id]; found && id.Kind() == KindFile {
		return &s.Files[i]
	}
	return nil
}
