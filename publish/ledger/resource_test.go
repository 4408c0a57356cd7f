package ledger_test

import (
	"slices"
	"testing"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/publish/ledger"
)

func TestAResourceComesWithItsFirstContent(t *testing.T) {
	for name, c := range map[string]struct {
		add  func(*firm)
		want []string
	}{
		"a service":     {func(f *firm) { f.addService(audit, "audit") }, nil},
		"a hidden post": {func(f *firm) { f.addArticle("post-1").hide("post-1") }, nil},
		"a post":        {func(f *firm) { f.addArticle("post-1") }, []string{ledger.Articles, ledger.Evidence}},
		"an advisory": {
			func(f *firm) { f.addArticle("advisory-1") },
			[]string{ledger.Advisories, ledger.Articles, ledger.Evidence},
		},
		"a person": {
			func(f *firm) { f.save("person-1", "id", "anna", "name", "Anna") },
			[]string{ledger.Evidence, ledger.People},
		},
		"terms":     {func(f *firm) { f.save(pentest, "terms.daysMin", "5") }, []string{ledger.Evidence}},
		"insurance": {func(f *firm) { f.save(model.KindCredentials.ID(), "insurance.en", "Yes") }, []string{ledger.Evidence}},
	} {
		t.Run(name, func(t *testing.T) {
			f := launched(t)
			c.add(f)
			if got := f.publish().live.Promises().Resources; !slices.Equal(got, c.want) {
				t.Errorf("the resources are %v, want %v", got, c.want)
			}
		})
	}
}

func TestAResourceOutlastsItsContent(t *testing.T) {
	f := launched(t).addArticle("post-1").publish().delete("post-1").publish()

	if !f.live.Serves(ledger.Articles) || f.live.Serves(ledger.People) {
		t.Errorf("the resources are %v", f.live.Resources)
	}
}
