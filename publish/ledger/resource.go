package ledger

import (
	"slices"

	"github.com/imprint-cms/imprint/db/model"
)

// The API's resources that appear with their first content, and then never go.
const (
	Articles   = "articles"
	Advisories = "advisories"
	People     = "people"
	Evidence   = "evidence"
)

// Serves reports whether the API has one of those resources.
func (l Ledger) Serves(resource string) bool { return slices.Contains(l.Resources, resource) }

func (l Ledger) advanceResources(site *model.Site) []string {
	hasTerms := slices.ContainsFunc(site.Services, func(page *model.Page) bool {
		return page.Terms.Stated() || page.Terms.SampleReport != ""
	})
	articles, people := len(site.Articles) > 0, len(site.Of(model.KindPerson)) > 0
	resources := slices.Clone(l.Resources)
	for name, filled := range map[string]bool{
		Articles:   articles,
		Advisories: len(site.Of(model.KindAdvisory)) > 0,
		People:     people,
		Evidence:   articles || people || hasTerms || !site.Credentials.Empty(),
	} {
		if filled && !l.Serves(name) {
			resources = append(resources, name)
		}
	}
	slices.Sort(resources)
	return resources
}
