package model

import (
	"strconv"
	"strings"
)

// UniqueHandles names every item of a kind that is Many, although drafts may share a handle or lack
// one. The first to hold a handle keeps it; the second is "about~2", and one with none is "~1".
func UniqueHandles(items []Item) map[ItemID]string {
	type name struct {
		kind   Kind
		handle string
	}
	handles, taken, holders := map[ItemID]string{}, map[name]bool{}, map[name]int{}
	for _, it := range items {
		if !it.Kind().Many() {
			continue
		}
		own := name{it.Kind(), it.Handle()}
		chosen := own
		if own.handle != "" && !taken[own] {
			holders[own]++
		}
		for chosen.handle == "" || taken[chosen] {
			holders[own]++
			chosen.handle = own.handle + "~" + strconv.Itoa(holders[own])
		}
		handles[it.ID] = chosen.handle
		taken[chosen] = true
	}
	return handles
}

// Names returns the item with only the values that its key and its title come from.
func (it Item) Names() Item {
	names, many := NewItem(it.ID), it.Kind().Collection()
	for path, value := range it.Values {
		if key, _, _ := strings.Cut(path, "."); key == many.HandleKey || key == many.TitleKey {
			names.Values[path] = value
		}
	}
	return names
}

// Titles is an argument of a Message that is shown in the reader's language.
type Titles map[Lang]string

func (t Titles) String() string { return t[English] }

// Called is Title for a message whose reader is not known yet.
func (it Item) Called() Message {
	if title := it.Title(English); title.Format != verbatim {
		return title
	}
	titles := Titles{}
	for _, lang := range Languages() {
		titles[lang] = it.Title(lang).Error()
	}
	return Message{Format: verbatim, Args: []any{titles}}
}
