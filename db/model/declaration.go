package model

import (
	"cmp"
	"slices"
	"time"
)

// declaration is all that Imprint knows of a kind. Each kind's own file hands one to declare.
type declaration struct {
	kind Kind
	// place orders the kinds on screens and in files.
	place int
	label string
	// icon is an SVG path on a 20 by 20 grid, and menu the part of the back-office's menu that shows it.
	icon   string
	menu   Menu
	fields []Field
	// role is the least that may change it, if an editor may not.
	role Role
	// tidy and check hold the rules that look at more than one field, and warn those that look at the date.
	tidy  func(Item)
	check func(Item) Problems
	warn  func(Item, time.Time) Problems
	// many is nil for a kind of which a site has one item, and page for one whose items are no pages.
	many *Collection
	page *pageRule
	form ContentForm
	// handleIsPromise is set if a published handle can never change, so that none is guessed.
	handleIsPromise bool
}

// Menu is a part of the back-office's menu.
type Menu int

// The parts of the menu.
const (
	ContentMenu Menu = iota
	CompanyMenu
	SiteMenu
	AdminMenu
)

// ContentForm is how the content file holds a kind.
type ContentForm int

// The forms.
const (
	// AsTyped holds the fields that are filled. One that is absent is empty.
	AsTyped ContentForm = iota
	// SpelledOut holds every field. One that is absent stays as it is.
	SpelledOut
	// BareList is the kind's only field, with no object around it.
	BareList
	// NotInFile does not travel.
	NotInFile
)

// Collection describes a kind whose items staff add and delete.
type Collection struct {
	// Plural is its key in the content file.
	Plural string
	// HandleKey is the field that files know an item by, and TitleKey the one that staff do.
	HandleKey, TitleKey string
	// Limit is nil if there may be any number.
	Limit *Limit
	// Prefix is set on a kind in the library. With an item's handle, it makes the address that a body refers to it by.
	Prefix string
	// The words of its list in the back-office.
	Label, Lead, Prompt, Add, Empty string
}

// Limit is the most items that the kinds which share it may have together.
type Limit struct {
	Most int
	// Of names them, after a number.
	Of Message
}

var (
	declarations = map[Kind]*declaration{}
	// declared holds the kinds by their place.
	declared   []Kind
	undeclared = &declaration{}
	// libraryPrefixes holds the Prefix of each kind that has one.
	libraryPrefixes []string
)

// declare runs as the package starts. A list of all kinds could not: their rules ask for their fields.
func declare(d declaration) *declaration {
	d.addOldAddresses()
	declarations[d.kind] = &d
	declared = append(declared, d.kind)
	slices.SortFunc(declared, func(a, b Kind) int { return cmp.Compare(a.declaration().place, b.declaration().place) })
	if d.kind.InLibrary() {
		libraryPrefixes = append(libraryPrefixes, d.many.Prefix)
	}
	if d.page != nil {
		d.declareBuiltIn()
	}
	return &d
}

func (k Kind) declaration() *declaration { return cmp.Or(declarations[k], undeclared) }
