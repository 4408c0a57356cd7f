package model

import "strings"

// Discard is the edit that puts an item's draft back to what is live.
func (s State) Discard(id ItemID) (Edit, error) {
	if _, isLive := s.Live[id]; !isLive && !id.Fixed() {
		return Edit{}, Say("This has never been published, so there is nothing to go back to. Delete it instead.")
	}
	return Edit{From: s.Head(id), Item: s.Live.Item(id)}, nil
}

// DiscardPart is Discard for only what one screen shows. The navigation also holds the order of
// the services and of the pages, each of which is shown by its own list: name that kind for its
// order, or none for the item's own form.
func (s State) DiscardPart(id ItemID, orderOf Kind) (Edit, error) {
	edit, err := s.Discard(id)
	if err != nil || id != KindNavigation.ID() {
		return edit, err
	}
	it := s.Drafts.Item(id).Clone()
	for list := range it.Lists() {
		if orderOf == "" && !list.Managed || list.Key == orderKey(orderOf) {
			it.copyList(list.Key, edit.Item)
		}
	}
	edit.Item = it.Tidy()
	return edit, nil
}

// CanDiscard reports whether DiscardPart would change anything that the public could see.
func (s State) CanDiscard(id ItemID, orderOf Kind) bool {
	edit, err := s.DiscardPart(id, orderOf)
	return err == nil && len(s.Live) > 0 && s.Changed(id) && edit.Item.Digest() != s.Drafts[id].Digest
}

func (it Item) copyList(key string, from Item) {
	it.Values[key] = from.Values[key]
	for path := range it.Values {
		if strings.HasPrefix(path, key+".") {
			delete(it.Values, path)
		}
	}
	for path, value := range from.Values {
		if strings.HasPrefix(path, key+".") {
			it.Values[path] = value
		}
	}
}
