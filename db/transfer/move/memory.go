package move

import (
	"maps"
	"slices"
	"strings"

	"github.com/imprint-cms/imprint/db/model"
)

// memory is what the last move of this site made of it. That tells what has changed there from what has changed here.
type memory struct {
	byID  map[model.ItemID]*model.MovedItem
	byKey map[string][]*model.MovedItem
	// claimed marks the items that this move gives again.
	claimed map[model.ItemID]bool
}

func newMemory(earlier model.Move) memory {
	m := memory{
		byID: map[model.ItemID]*model.MovedItem{}, byKey: map[string][]*model.MovedItem{},
		claimed: map[model.ItemID]bool{},
	}
	for i := range earlier.Items {
		moved := &earlier.Items[i]
		m.byID[moved.Item.ID] = moved
		for _, key := range moved.Keys {
			m.byKey[key] = append(m.byKey[key], moved)
		}
	}
	return m
}

// claim finds the item that was made from one of the keys, if it fits and nothing else has. fits may be nil.
func (m memory) claim(keys []string, fits func(model.ItemID) bool) *model.MovedItem {
	for _, moved := range m.madeFrom(keys) {
		if id := moved.Item.ID; !m.claimed[id] && (fits == nil || fits(id)) {
			m.claimed[id] = true
			return moved
		}
	}
	return nil
}

// madeFrom has what was public first, so that a draft translation joins that and not the other way round.
func (m memory) madeFrom(keys []string) []*model.MovedItem {
	var public, hidden []*model.MovedItem
	for _, key := range keys {
		for _, moved := range m.byKey[key] {
			if moved.Item.Hidden() {
				hidden = append(hidden, moved)
			} else {
				public = append(public, moved)
			}
		}
	}
	return append(public, hidden...)
}

// hasDouble is true of a page whose item of another kind was edited here, and so has stayed.
func (p *planner) hasDouble(g *page) bool {
	return slices.ContainsFunc(p.memory.madeFrom(g.keys()), func(moved *model.MovedItem) bool {
		id := moved.Item.ID
		_, stays := p.result[id]
		return stays && id.Kind() != g.kind && !id.Fixed()
	})
}

// base is an item as the old site last gave it, or an empty one.
func (m memory) base(id model.ItemID) model.Item {
	if moved := m.byID[id]; moved != nil {
		return moved.Item
	}
	return model.NewItem(id)
}

func (m memory) unclaimed() (items []*model.MovedItem) {
	for _, id := range slices.Sorted(maps.Keys(m.byID)) {
		if !m.claimed[id] && len(m.byID[id].Keys) > 0 {
			items = append(items, m.byID[id])
		}
	}
	return items
}

func (p *planner) deletedHere(id model.ItemID) bool {
	_, exists := p.Drafts[id]
	return !exists && !id.Fixed() && p.memory.byID[id] != nil
}

// merge puts what has changed on the old site into the result, and returns what has changed here too.
func (p *planner) merge(wanted model.Item) []model.Conflict {
	draft := p.Drafts.Item(wanted.ID)
	merged, conflicts := model.Merge(p.memory.base(wanted.ID), wanted, draft)
	if _, exists := p.Drafts[wanted.ID]; !exists {
		merged = wanted
	}
	if p.Overwrite {
		for _, conflict := range conflicts {
			merged.Values[conflict.Slot.Path] = wanted.Values[conflict.Slot.Path]
		}
		conflicts = nil
	}
	p.result[wanted.ID] = model.Revision{Item: merged.AsEditOf(draft)}
	return conflicts
}

// settle merges an item for good, and remembers it. file is where it comes from.
func (p *planner) settle(moved model.MovedItem, file string) error {
	id := moved.Item.ID
	moved.Item = moved.Item.Tidy()
	for _, conflict := range p.merge(moved.Item) {
		message := model.Say("%v has changed both here and on the old site. What was written here stays.", conflict.Slot.Label())
		p.toDo(model.ToDo{Topic: model.TopicChanged, File: file, Item: id, Path: conflict.Slot.Path, Message: message})
		// So the next move finds it again, and can be told to overwrite it.
		moved.Item.Values[conflict.Slot.Path] = p.memory.base(id).Values[conflict.Slot.Path]
	}
	was := p.memory.byID[id]
	isSame := was != nil && was.Item.Equal(moved.Item) && slices.Equal(was.Keys, moved.Keys)
	if !isSame || was.Checksum != moved.Checksum {
		p.plan.Move.Items = append(p.plan.Move.Items, moved)
	}
	if result := p.result[id].Item; id.Kind().Many() {
		p.plan.Arrived[id.Kind()]++
		if result.Hidden() && id.Kind() != model.KindPerson {
			p.plan.Hidden++
		}
	}
	return p.result[id].Item.CheckLimits()
}

// dropSuperseded deletes the items whose entries have become another kind, have joined a translation or are now
// skipped. One that was edited here stays, beside the new one. A built-in page loses the text that it was given.
func (p *planner) dropSuperseded() {
	present := map[string]bool{}
	for _, v := range p.versions {
		present[entryKey(v.Entry)] = true
	}
	for _, moved := range p.memory.unclaimed() {
		id := moved.Item.ID
		if !present[moved.Keys[0]] || p.deletedHere(id) {
			continue
		}
		p.memory.claimed[id] = true
		switch {
		case id.Fixed():
			p.merge(model.NewItem(id))
		case maps.Equal(p.Drafts[id].Item.Values, moved.Item.Values):
			delete(p.result, id)
		default:
			message := model.Say("“%v” was edited here, so it stays, though this move would have replaced or skipped it. If it has a hidden double, keep one of the two.", p.Drafts[id].Item.Called())
			p.toDo(model.ToDo{Topic: model.TopicChanged, File: p.fileOf(moved), Item: id, Message: message})
			continue
		}
		p.plan.Move.Items = append(p.plan.Move.Items, model.MovedItem{Item: model.NewItem(id)})
	}
}

// noteWhatIsGone deletes nothing, since the source may be only a part of the site.
func (p *planner) noteWhatIsGone() {
	for _, moved := range p.memory.unclaimed() {
		if id := moved.Item.ID; !p.deletedHere(id) && id.Kind() != model.KindPerson {
			name := p.Drafts[id].Item.Called()
			message := model.Say("“%v” is no longer in the old site. Delete it here if it should go.", name)
			p.toDo(model.ToDo{Topic: model.TopicChanged, File: p.fileOf(moved), Item: id, Message: message})
		}
	}
}

// fileOf is a file's name, except for WordPress, whose entries go by number.
func (p *planner) fileOf(moved *model.MovedItem) string {
	_, name, _ := strings.Cut(moved.Keys[0], " ")
	if p.site.Upload != nil && strings.HasPrefix(moved.Keys[0], entryPrefix) {
		return p.site.Entries[0].File
	}
	return name
}
