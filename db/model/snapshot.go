package model

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"
)

// RevisionID numbers revisions in the order that they were saved. Zero is "never saved".
type RevisionID int64

// Revision is a saved state of an item. It never changes; a deletion is a revision, with no values.
type Revision struct {
	ID      RevisionID
	Item    Item
	Digest  string
	Deleted bool
	Author  string
	SavedAt time.Time
	// Via names the token that Author saved it through, if any.
	Via string
}

// Snapshot is one revision of each item, without the deleted ones.
type Snapshot map[ItemID]Revision

// Item returns an item, or an empty one if the snapshot lacks it.
func (s Snapshot) Item(id ItemID) Item {
	if revision, found := s[id]; found {
		return revision.Item
	}
	return NewItem(id)
}

// Put sets an item's revision, or removes the item if the revision is a deletion.
func (s Snapshot) Put(revision Revision) {
	if revision.Deleted {
		delete(s, revision.Item.ID)
	} else {
		s[revision.Item.ID] = revision
	}
}

// Items lists the items of one kind in the order that staff gave them, then by age.
// It includes the ones that always exist, saved or not, but for the list of a kind that the site has never used.
func (s Snapshot) Items(kind Kind) []Item { return s.ItemsOf(kind) }

// contents holds the ids that a snapshot has of each kind, in no order, and without those that always exist.
type contents map[Kind][]ItemID

func (s Snapshot) contents() contents {
	found := contents{}
	for id := range s {
		if kind := id.Kind(); ItemID(kind) != id && builtIns[id] == nil {
			found[kind] = append(found[kind], id)
		}
	}
	return found
}

func (s Snapshot) items(kind Kind, all contents) []Item {
	if !kind.Many() {
		return []Item{s.Item(kind.ID())}
	}
	items := make([]Item, 0, len(all[kind]))
	for _, id := range builtInOrder {
		_, saved := s[id]
		if lists := builtIns[id].lists; id.Kind() == kind && (saved || lists == "" || len(all[lists]) > 0) {
			items = append(items, s.Item(id))
		}
	}
	placed := map[ItemID]bool{}
	for _, id := range s.Item(KindNavigation.ID()).order(kind) {
		if _, exists := s[id]; exists && !placed[id] && !id.Fixed() && id.Kind() == kind {
			placed[id] = true
			items = append(items, s.Item(id))
		}
	}
	slices.Sort(all[kind])
	for _, id := range all[kind] {
		if !placed[id] {
			items = append(items, s.Item(id))
		}
	}
	return items
}

// All lists every item, by kind.
func (s Snapshot) All() []Item { return s.ItemsOf(declared...) }

// ItemsOf is Items for several kinds.
func (s Snapshot) ItemsOf(kinds ...Kind) []Item {
	var items []Item
	var all contents
	if slices.ContainsFunc(kinds, Kind.Many) {
		all = s.contents()
	}
	for _, kind := range kinds {
		items = append(items, s.items(kind, all)...)
	}
	return items
}

// Start makes a new item from its title in one language.
func (s Snapshot) Start(kind Kind, title string, lang Lang, today time.Time) Item {
	it, many := NewItem(NewItemID(kind)), kind.Collection()
	if !kind.Field(many.TitleKey).Localised {
		lang = ""
	}
	it.Values[many.HandleKey] = s.FreeHandle(kind, title)
	it.Values[Path(many.TitleKey, string(lang))] = title
	if kind.Dated() {
		it.Values["date"] = today.Format(time.DateOnly)
	}
	return it
}

// FreeHandle turns a title into a handle that no item of the kind has yet.
func (s Snapshot) FreeHandle(kind Kind, title string) string {
	return s.FreeName(kind, cmp.Or(Slugify(title[:min(len(title), MaxSlugLength-10)]), string(kind)), "")
}

// FreeName puts a number between a stem and its ending if an item of the kind has that handle, in any case.
func (s Snapshot) FreeName(kind Kind, stem, ending string) string {
	taken := map[string]bool{}
	for _, it := range s.Items(kind) {
		for _, name := range append(it.FormerNames(), it.Handle()) {
			taken[strings.ToLower(name)] = true
		}
	}
	handle := stem + ending
	for n := 2; taken[strings.ToLower(handle)]; n++ {
		handle = stem + "-" + strconv.Itoa(n) + ending
	}
	return handle
}

// Change is one approved step of a publish: an item moves from the live revision that was
// reviewed (zero if it was not live) to a new one.
type Change struct {
	Item ItemID     `json:"item"`
	From RevisionID `json:"from"`
	To   RevisionID `json:"to"`
}
