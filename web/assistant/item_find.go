package assistant

import (
	"slices"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/db/search"
)

var findTool = tool{
	name: "find_items", title: "Find items",
	description: "Lists items with their keys and titles, 50 at a time. With no arguments it lists everything: the company's details, services, pages, articles, people, images and files. " +
		"status is draft (never published), live, changed (live, with an unpublished change) or hidden. " +
		"readiness is that change's: ready for the next publish, unapproved, held until a person lets it go, scheduled, or embargoed. What is held stays so when its embargo ends.",
}

type findInput struct {
	Query       string `json:"query,omitempty" jsonschema:"Words that must all be somewhere in the item, not as a phrase, in either language. Case and accents do not matter."`
	Kind        string `json:"kind,omitempty" jsonschema:"Only this kind, such as service, page, post, advisory, case-study, person, image or file."`
	Unpublished bool   `json:"unpublished,omitempty" jsonschema:"Only items whose draft differs from the live site."`
	Offset      int    `json:"offset,omitempty" jsonschema:"The nextOffset of the previous answer."`
}

// summary is what every answer says of an item.
type summary struct {
	Key    string       `json:"key"`
	Title  string       `json:"title"`
	Status model.Status `json:"status"`
	// Readiness is left out while it has no unpublished change.
	Readiness model.Readiness `json:"readiness,omitempty"`
	// Addresses are what a body links to it by.
	Addresses []string `json:"addresses,omitempty"`
}

func (c *call) summarise(it model.Item) summary {
	s := summary{Key: c.keys[it.ID], Title: it.Title(model.English).Error(), Status: c.state.Status(it.ID)}
	if c.state.Pending(it.ID) {
		s.Readiness = c.state.Readiness(it.ID)
	}
	if it.Kind().InLibrary() {
		s.Addresses = it.LibraryPaths()[:1]
	}
	for _, lang := range model.Languages() {
		if path := c.state.Drafts.PagePath(it, lang); path != "" {
			s.Addresses = append(s.Addresses, path)
		}
	}
	return s
}

func (c *call) find(in findInput) (any, error) {
	kinds := c.kinds()
	if in.Kind != "" {
		kind, err := c.kindNamed(in.Kind)
		if err != nil {
			return nil, err
		}
		kinds = []model.Kind{kind}
	}
	among := slices.DeleteFunc(c.state.Drafts.ItemsOf(kinds...), func(it model.Item) bool {
		return in.Unpublished && !c.state.Pending(it.ID)
	})
	query := search.Query{Words: search.Parse(in.Query), Among: among, Actor: c.actor, Enough: len(among)}
	found := c.Index.Find(c.state.Drafts, query)
	found, page := pageOf(found, in.Offset, 50)
	items := make([]summary, len(found))
	for i, it := range found {
		items[i] = c.summarise(it)
	}
	return struct {
		paging
		Items []summary `json:"items"`
	}{page, items}, nil
}
