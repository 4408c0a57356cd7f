package ledger_test

import (
	"testing"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/publish/ledger"
)

func TestAnEditDatesOnlyItsPageInItsLanguage(t *testing.T) {
	f := launched(t).after(day).save(about, "body.pl", "Od 2010 roku.").publish()

	f.wantChanged(about, model.Polish, launch.Add(day))
	f.wantChanged(about, model.English, launch)
	f.wantChanged(pentest, model.Polish, launch)
	f.wantChanged(model.HomePage, model.Polish, launch)
}

func TestASaveThatReadersCannotSeeKeepsTheDate(t *testing.T) {
	f := launched(t).after(day)
	f.save(about, "title.en", "Who we are").save(about, "title.en", "About").publish()
	f.wantChanged(about, model.English, launch)

	f.save(about, "embargo", "2029-01-01T00:00:00Z").publish()
	f.wantChanged(about, model.English, launch)
}

func TestAPageThatComesBackUnchangedKeepsItsDate(t *testing.T) {
	f := launched(t).after(day).hide(about).publish().after(day).show(about).publish()

	f.wantChanged(about, model.English, launch)
	f.wantMoved(nil)
}

func TestAPageIsDatedByWhatItListsOfOthers(t *testing.T) {
	f := newFirm(t).save(about, "body.en", "::services").publish()
	f.after(day).save(pentest, "name.en", "Penetration test").publish()

	f.wantChanged(model.ServicesPage, model.English, launch.Add(day))
	f.wantChanged(about, model.English, launch.Add(day))
	f.wantChanged(about, model.Polish, launch)
	f.wantChanged(model.DevelopersPage, model.Polish, launch)
}

func TestEveryPastPathLeadsToItsPage(t *testing.T) {
	f := launched(t).after(day).save(about, "slug.en", "company").publish().save(about, "slug.en", "firm").publish()

	page := ledger.Key(about, model.English)
	f.wantMoved(moves{"/en/about/": page, "/en/company/": page})
	f.wantChanged(about, model.English, launch)
	if item, lang := page.Split(); item != about || lang != model.English {
		t.Errorf("the key is that of %s (%s)", item, lang)
	}
}

func TestASlugThatWasNeverPublishedLeavesNoRedirect(t *testing.T) {
	f := launched(t).save(about, "slug.en", "typo").save(about, "slug.en", "about").publish()

	f.wantMoved(nil)
}

func TestAPageMovesWithItsParent(t *testing.T) {
	const history model.ItemID = "page-history"
	f := newFirm(t).save(history, "id", "history", "title.en", "History", "slug.en", "history", "parent", string(about))
	f.publish().save(about, "slug.en", "firm").publish()

	f.wantMoved(moves{
		"/en/about/":         ledger.Key(about, model.English),
		"/en/about/history/": ledger.Key(history, model.English),
	})
}

func TestALivePageBeatsARedirect(t *testing.T) {
	f := launched(t).save(about, "slug.en", "firm").publish()
	f.save("page-other", "id", "other", "title.en", "Other", "slug.en", "about").publish()

	f.wantMoved(nil)
}
