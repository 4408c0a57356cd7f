package ledger

import (
	"maps"
	"slices"
	"time"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/publish/release"
)

// growth is what a publish adds to the API, which raises its minor version.
type growth struct{ ids, resources bool }

func (l Ledger) advanceVersions(wanted model.Versions, grew growth, now time.Time) map[string]release.VersionPromise {
	versions := map[string]release.VersionPromise{}
	for _, name := range model.APIVersions() {
		promise, published := l.Versions[name]
		sunset, enabled := wanted.Enabled[name]
		if !published && !enabled {
			continue
		}
		if promise.Status != release.Withdrawn && sunset.After(promise.SunsetAt) {
			if !promise.Given() {
				promise.DeprecatedAt = now
			}
			promise.SunsetAt = sunset
		}
		switch {
		case promise.Status == release.Withdrawn || promise.Over(now):
			promise.Status = release.Withdrawn
		case promise.Given():
			promise.Status = release.Deprecated
		case name == wanted.Current:
			promise.Status = release.Current
		default:
			promise.Status = release.Supported
		}
		// Only v1 lists the ids in its schemas.
		if (grew.ids && name == model.V1 || grew.resources && published) && promise.Status != release.Withdrawn {
			promise.Minor++
		}
		versions[name] = promise
	}
	return versions
}

// NextVersions is what a publish at now would promise of the API's versions.
func (l Ledger) NextVersions(wanted model.Versions, now time.Time) map[string]release.VersionPromise {
	now = now.UTC().Truncate(time.Second)
	return l.withoutTheFuture(now).advanceVersions(wanted, growth{}, now)
}

// Check finds what in site would break a promise of this, the live ledger, and warns of new promises.
func (l Ledger) Check(site *model.Site, now time.Time) model.Problems {
	versions := site.Snapshot.Item(model.KindVersions.ID())
	return slices.Concat(l.checkServices(site, now), l.CheckVersions(versions, now), l.SunsetWarnings(versions, now))
}

// farSunsetYears is how far off a sunset is more likely a typing mistake than a plan.
const farSunsetYears = 5

// SunsetWarnings lists the sunsets that the item of KindVersions would newly promise.
func (l Ledger) SunsetWarnings(it model.Item, now time.Time) model.Problems {
	var warnings model.Problems
	wanted := model.ReadVersions(it)
	for _, name := range model.APIVersions() {
		sunset, path := wanted.Enabled[name], model.SunsetPath(name)
		if !sunset.After(l.Versions[name].SunsetAt) || l.Versions[name].Status == release.Withdrawn {
			continue
		}
		date := sunset.Format(time.DateOnly)
		warnings = append(warnings, it.Warning(path, model.Say("Publishing promises that %s is served until %s. That date can never move earlier.", name, date)))
		if sunset.After(now.AddDate(farSunsetYears, 0, 0)) {
			fix := model.Say("%s is more than five years away. Check the year.", date)
			warnings = append(warnings, it.Warning(path, fix))
		}
	}
	return warnings
}

// CheckVersions is Check for the item of KindVersions alone.
func (l Ledger) CheckVersions(it model.Item, now time.Time) model.Problems {
	var problems model.Problems
	wanted := model.ReadVersions(it)
	if _, enabled := wanted.Enabled[wanted.Current]; !enabled {
		problems = append(problems, it.Problem("current", model.Say("%s is off. Enable it first.", wanted.Current)))
	}
	for _, name := range model.APIVersions() {
		if fix := l.checkVersion(name, wanted, now); !fix.IsZero() {
			problems = append(problems, it.Problem(model.SunsetPath(name), fix))
		}
	}
	return problems
}

func (l Ledger) checkVersion(name string, wanted model.Versions, now time.Time) model.Message {
	promise, published := l.Versions[name]
	sunset, enabled := wanted.Enabled[name]
	announced := promise.SunsetAt.Format(time.DateOnly)
	switch {
	case name == wanted.Current && (promise.Given() || !sunset.IsZero()):
		return model.Say("%s is the current version, so it cannot be deprecated. Promote another version first.", name)
	case promise.Status == release.Withdrawn && sunset.After(promise.SunsetAt):
		return model.Say("%s was withdrawn on %s, and cannot come back. Discard this draft.", name, announced)
	case promise.Status == release.Withdrawn:
	case published && !enabled:
		return model.Say("%s is published, so it cannot be switched off. Enable it again, and deprecate it with a sunset date.", name)
	case promise.Given() && sunset.Before(promise.SunsetAt):
		return model.Say("The sunset of %s was announced for %s. It can move later, never earlier.", name, announced)
	case !promise.Given() && !sunset.IsZero() && sunset.Before(model.FirstSunset(now)):
		return model.Say("Clients get %d days of notice from the publish, so the first allowed sunset for %s is %s. Choose that date or a later one.",
			model.NoticeDays, name, model.FirstSunset(now).Format(time.DateOnly))
	}
	return model.Message{}
}

// Adopt takes on the promises of a release that another database published. Documents holds
// the service documents that it serves. The result's versions say the same as the promises.
func (l Ledger) Adopt(promises release.Promises, documents map[string]model.Service) (Ledger, model.Versions) {
	services := map[string]Service{}
	for id, notice := range promises.Services {
		if document, served := documents[id]; served {
			services[id] = Service{Item: l.Services[id].Item, Document: document, Notice: notice}
		}
	}
	l.Services, l.Versions, l.Resources = services, maps.Clone(promises.Versions), promises.Resources
	versions := model.Versions{Current: model.V1, Enabled: map[string]time.Time{}}
	for name, promise := range promises.Versions {
		versions.Enabled[name] = promise.SunsetAt
		if promise.Status == release.Current {
			versions.Current = name
		}
	}
	return l, versions
}
