// Package ledger is what a release remembers of earlier ones. It does no I/O.
//
// A ledger stays in the database, because it names pages that have since been hidden.
package ledger

import (
	"maps"
	"reflect"
	"time"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/publish/release"
)

const (
	day = 24 * time.Hour
	// security.txt must expire in under a year. Renewing early leaves time for a server that was off.
	securityLifetime = 330 * day
	securityRenewal  = 60 * day
)

// Ledger is stored as JSON with each release. The zero value comes before the first publish.
// Its maps are shared between copies: methods return new ones and never change them.
type Ledger struct {
	// Build names the program that rendered the release.
	Build string `json:"build"`
	// Pages has every page ever published.
	Pages map[PageKey]Page `json:"pages"`
	// Moved leads from a past path to the page that it belongs to.
	Moved map[string]PageKey `json:"moved"`
	// Services has the ids whose documents are served, the retired ones included.
	Services map[string]Service                `json:"services"`
	Versions map[string]release.VersionPromise `json:"versions"`
	// Resources are those that the API has gained with their first content.
	Resources []string `json:"resources,omitempty"`
	// Expired has the services that went at their sunset, in case the clock was wrong.
	Expired map[string]Service `json:"expired,omitempty"`
	// PreviousAssets stay reachable for pages that are still in a cache.
	Assets          []Asset   `json:"assets"`
	PreviousAssets  []Asset   `json:"previousAssets"`
	SecurityExpires time.Time `json:"securityExpires"`
	// HadForm is set once edges have taken the contact form, which a visitor may still have open.
	HadForm bool `json:"hadForm,omitempty"`
}

// Asset is a stylesheet, script or icon under a hashed path.
type Asset struct {
	Path string `json:"path"`
	Type string `json:"type"`
	Body string `json:"body"`
}

// Advance returns the ledger of a release of site made at now.
func (l Ledger) Advance(site *model.Site, assets []Asset, now time.Time) Ledger {
	now = now.UTC().Truncate(time.Second)
	l = l.withoutTheFuture(now)
	next := l
	next.HadForm = l.HadForm || site.Settings.Form.Inbox
	next.Services = l.advanceServices(site, now)
	next.Expired = l.expiredBeside(next.Services)
	next.Resources = l.advanceResources(site)
	grown := growth{ids: len(l.NewServices(site)) > 0, resources: len(next.Resources) > len(l.Resources)}
	next.Versions = l.advanceVersions(site.Versions, grown, now)
	next.Pages, next.Moved = l.advancePages(site, next.Services, now)
	if !reflect.DeepEqual(assets, l.Assets) {
		next.Assets, next.PreviousAssets = assets, l.Assets
	}
	if l.securityDue(now) {
		next.SecurityExpires = now.Add(securityLifetime).Truncate(day)
	}
	return next
}

func (l Ledger) securityDue(now time.Time) bool { return l.SecurityExpires.Sub(now) < securityRenewal }

// Due reports whether the clock alone calls for a new release: a sunset has come, security.txt needs
// renewing, or a clock that was fast has left something to undo.
func (l Ledger) Due(now time.Time) bool {
	for _, version := range l.Versions {
		if version.Status == release.Deprecated && version.Over(now) {
			return true
		}
	}
	for _, service := range l.Services {
		if service.Over(now) {
			return true
		}
	}
	return l.securityDue(now) || l.actedEarly(now)
}

// Promises is the part of the ledger that goes into the manifest.
func (l Ledger) Promises() release.Promises {
	promises := release.Promises{Versions: l.Versions, Resources: l.Resources, Services: map[string]release.Notice{}}
	for id, service := range l.Services {
		promises.Services[id] = service.Notice
	}
	return promises
}

// Agrees reports whether two ledgers make the same promises and redirects.
func (l Ledger) Agrees(other Ledger) bool {
	return reflect.DeepEqual(l.Promises(), other.Promises()) && maps.Equal(l.Moved, other.Moved)
}
