package model

import (
	"crypto/rand"
	"slices"
	"strings"

	"github.com/google/uuid"
)

// Kind is a kind of item.
type Kind string

// The kinds of item. A site has many services, pages and images, and one of each of the rest.
const (
	KindCompany    Kind = "company"
	KindContact    Kind = "contact"
	KindGuidance   Kind = "guidance"
	KindService    Kind = "service"
	KindPage       Kind = "page"
	KindImage      Kind = "image"
	KindNavigation Kind = "navigation"
	KindWording    Kind = "wording"
	KindRedirects  Kind = "redirects"
	KindSettings   Kind = "settings"
	KindVersions   Kind = "versions"
)

// Kinds lists every kind in the order that screens and files show them.
func Kinds() []Kind {
	return []Kind{
		KindCompany, KindContact, KindGuidance, KindService, KindPage, KindImage,
		KindNavigation, KindWording, KindRedirects, KindSettings, KindVersions,
	}
}

// description is all that the rest of Imprint needs to know about a kind.
type description struct {
	label  string
	fields []Field
	// tidy and check hold the rules that look at more than one field.
	tidy  func(Item)
	check func(Item) Problems
}

func (k Kind) describe() description {
	switch k {
	case KindCompany:
		return description{"Company", companyFields, tidyPostalCode, checkCompany}
	case KindContact:
		return description{"Contact details", contactFields, tidyContact, checkContact}
	case KindGuidance:
		return description{label: "Agent guidance", fields: guidanceFields}
	case KindService:
		return description{label: "Service", fields: serviceFields}
	case KindPage:
		return description{label: "Page", fields: pageFields, check: checkPage}
	case KindImage:
		return description{label: "Image", fields: imageFields}
	case KindNavigation:
		return description{label: "Navigation", fields: navigationFields}
	case KindWording:
		return description{label: "Site wording", fields: wordingFields}
	case KindRedirects:
		return description{label: "Redirects", fields: redirectFields}
	case KindSettings:
		return description{label: "Settings", fields: settingsFields, check: checkSettings}
	case KindVersions:
		return description{label: "API versions", fields: versionsFields}
	}
	return description{}
}

// Label names the kind.
func (k Kind) Label() Message { return Message{Format: k.describe().label} }

// Fields describes the kind. The built-in pages differ a little: see Item.Fields.
func (k Kind) Fields() []Field { return k.describe().fields }

// Many reports whether staff add and delete items of this kind.
func (k Kind) Many() bool { return k == KindService || k == KindPage || k == KindImage }

// Role is the least role that may change items of this kind, in the drafts or on the live site.
func (k Kind) Role() Role {
	if k == KindSettings || k == KindVersions {
		return Admin
	}
	return Editor
}

// ID is the ItemID of the only item of a kind that is not Many.
func (k Kind) ID() ItemID { return ItemID(k) }

// ItemID is an item's permanent internal id. It starts with the item's kind, and is never published.
type ItemID string

// NewItemID makes an id that sorts after every earlier one, which gives items their default order.
func NewItemID(kind Kind) ItemID {
	return ItemID(string(kind) + "-" + strings.ReplaceAll(uuid.Must(uuid.NewV7()).String(), "-", ""))
}

// NewEntryID makes a list entry's permanent id.
func NewEntryID() string { return strings.ToLower(rand.Text()[:8]) }

// Kind is the kind of the item.
func (id ItemID) Kind() Kind {
	kind, _, _ := strings.Cut(string(id), "-")
	return Kind(kind)
}

// Fixed reports whether the item always exists: it cannot be added, hidden or deleted.
func (id ItemID) Fixed() bool {
	if kind := id.Kind(); !kind.Many() {
		return id == kind.ID() && kind.Fields() != nil
	}
	return id == HomePage || id == ServicesPage || id == ContactPage || id == DevelopersPage
}

// FixedIDs lists the items that always exist.
func FixedIDs() []ItemID {
	ids := BuiltInPages()
	for _, kind := range Kinds() {
		if !kind.Many() {
			ids = append(ids, kind.ID())
		}
	}
	return ids
}

// CompareIDs orders items by kind, then built-in pages first, then by age.
func CompareIDs(a, b ItemID) int {
	if a.Kind() != b.Kind() {
		return slices.Index(Kinds(), a.Kind()) - slices.Index(Kinds(), b.Kind())
	}
	if a.Fixed() || b.Fixed() {
		builtIn := BuiltInPages()
		slices.Reverse(builtIn)
		return slices.Index(builtIn, b) - slices.Index(builtIn, a)
	}
	return strings.Compare(string(a), string(b))
}
