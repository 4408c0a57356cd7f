package ledger

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/publish/release"
)

// Service is a service id whose document is served. It has a notice once it is retired.
type Service struct {
	Item     model.ItemID  `json:"item"`
	Document model.Service `json:"document"`
	release.Notice
}

// Retire gives notice, from now, that the service's document will go.
func (s Service) Retire(now time.Time) Service {
	if !s.Given() {
		s.Notice = release.Notice{DeprecatedAt: now, SunsetAt: model.FirstSunset(now)}
	}
	return s
}

func (l Ledger) advanceServices(site *model.Site, now time.Time) map[string]Service {
	services := map[string]Service{}
	for id, service := range l.Services {
		if !service.Over(now) {
			services[id] = service.Retire(now)
		}
	}
	for _, page := range site.Services {
		services[page.Service.ID] = Service{Item: page.Item, Document: *page.Service}
	}
	return services
}

// NewServices lists the ids that site adds to those served. The first publish adds none.
func (l Ledger) NewServices(site *model.Site) []string {
	var ids []string
	for _, page := range site.Services {
		if _, served := l.Services[page.Service.ID]; !served && len(l.Versions) > 0 {
			ids = append(ids, page.Service.ID)
		}
	}
	return ids
}

// Retired lists, by id, the services that have left the catalogue but whose documents are still served.
func (l Ledger) Retired() []Service {
	var retired []Service
	for _, id := range slices.Sorted(maps.Keys(l.Services)) {
		if l.Services[id].Given() {
			retired = append(retired, l.Services[id])
		}
	}
	return retired
}

// Withdraw stops serving a retired service's document before its sunset.
func (l Ledger) Withdraw(id string) (Ledger, error) {
	if !l.Services[id].Given() {
		return l, model.Say("%s is not a retired service. Hide or delete it and publish first.", id)
	}
	l.Services = maps.Clone(l.Services)
	delete(l.Services, id)
	return l, nil
}

// PublishedID is the id that a service item is served under, or "".
func (l Ledger) PublishedID(item model.ItemID) string {
	for id, service := range l.Services {
		if service.Item == item {
			return id
		}
	}
	return ""
}

func (l Ledger) checkServices(site *model.Site, now time.Time) model.Problems {
	var problems model.Problems
	added := l.NewServices(site)
	if l.NextVersions(site.Versions, now)[model.V1].Status == release.Withdrawn {
		added = nil // Only v1 lists the ids.
	}
	for _, page := range site.Services {
		it := site.Snapshot.Item(page.Item)
		if id := l.PublishedID(page.Item); id != "" && id != page.Service.ID {
			problems = append(problems, it.Problem("id", model.Say("Clients rely on the published id, so change this back to %s. For a new id, add a new service.", id)))
		} else if slices.Contains(added, page.Service.ID) {
			problems = append(problems, it.Warning("id", model.Say(
				"Publishing adds %s to the API's list of service ids, and raises the API's minor version to 1.%d.0.", page.Service.ID, l.Versions[model.V1].Minor+1)))
		}
	}
	for _, service := range (Ledger{Services: l.advanceServices(site, now)}).Retired() {
		if id := service.Document.ID; !l.Services[id].Given() && site.Page(service.Item) == nil {
			// One that was taken over from another database has no item here.
			it := model.NewItem(cmp.Or(service.Item, model.KindService.ID()))
			it.Values["id"] = id
			problems = append(problems, it.Warning("", model.Say(
				"Publishing retires %s: it leaves the site at once, and its API document stays until %s.", id, service.SunsetAt.Format(time.DateOnly))))
		}
	}
	return problems
}
