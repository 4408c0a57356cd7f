package ledger_test

import (
	"testing"
	"time"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/publish/release"
)

type promise = release.VersionPromise

func TestAVersionIsSupportedCurrentDeprecatedAndWithdrawn(t *testing.T) {
	f := launched(t)
	f.wantVersion(model.V1, promise{Status: release.Current})
	f.wantVersion(model.V2, promise{})

	f.setVersions(model.V1, sunsets{model.V2: never}).publish()
	f.wantVersion(model.V2, promise{Status: release.Supported})

	f.setVersions(model.V2, sunsets{model.V2: never}).publish()
	f.wantVersion(model.V1, promise{Status: release.Supported})
	f.wantVersion(model.V2, promise{Status: release.Current})

	f.deprecateV1(firstSunset).publish().at(firstSunset.Add(-time.Second)).publish()
	f.wantVersion(model.V1, promise{Status: release.Deprecated, Notice: notice(launch, firstSunset)})

	f.at(firstSunset).publish()
	f.wantVersion(model.V1, promise{Status: release.Withdrawn, Notice: notice(launch, firstSunset)})
	f.wantVersion(model.V2, promise{Status: release.Current})
}

func TestASunsetMovesLaterAndNeverEarlier(t *testing.T) {
	later := firstSunset.Add(30 * day)
	f := launched(t).deprecateV1(firstSunset).publish().after(day)

	for _, asked := range []time.Time{later, firstSunset, never} {
		f.deprecateV1(asked).publish()
		f.wantVersion(model.V1, promise{Status: release.Deprecated, Notice: notice(launch, later)})
	}
}

func TestAWithdrawnVersionNeitherComesBackNorGrows(t *testing.T) {
	f := launched(t).deprecateV1(firstSunset).publish().at(firstSunset).publish()
	f.deprecateV1(firstSunset.AddDate(1, 0, 0))
	wantSaid(t, f.check(), "v1 was withdrawn on 2030-07-10, and cannot come back")

	f.addService(audit, "audit").addArticle("post-1").publish()
	f.wantVersion(model.V1, promise{Status: release.Withdrawn, Notice: notice(launch, firstSunset)})
}

func TestMinorNumbersRiseWithWhatAVersionGains(t *testing.T) {
	for name, c := range map[string]struct {
		change func(*firm)
		v1, v2 int
	}{
		"an edit":             {func(f *firm) { f.save(pentest, "name.en", "Test") }, 0, 0},
		"a retired service":   {func(f *firm) { f.hide(pentest) }, 0, 0},
		"a service's return":  {func(f *firm) { f.hide(pentest).publish().show(pentest) }, 0, 0},
		"a service":           {func(f *firm) { f.addService(audit, "audit") }, 1, 0},
		"a resource":          {func(f *firm) { f.addArticle("post-1") }, 1, 1},
		"both in one publish": {func(f *firm) { f.addService(audit, "audit").addArticle("post-1") }, 1, 1},
		"one after the other": {func(f *firm) { f.addService(audit, "audit").publish().addArticle("post-1") }, 2, 1},
	} {
		t.Run(name, func(t *testing.T) {
			f := newFirm(t).setVersions(model.V1, sunsets{model.V2: never}).publish()
			c.change(f)
			f.publish().publish()

			f.wantVersion(model.V1, promise{Status: release.Current, Minor: c.v1})
			f.wantVersion(model.V2, promise{Status: release.Supported, Minor: c.v2})
		})
	}
}

func TestAVersionStartsAtZeroWhateverItHas(t *testing.T) {
	f := newFirm(t).addArticle("post-1").publish()
	f.wantVersion(model.V1, promise{Status: release.Current})

	f.setVersions(model.V1, sunsets{model.V2: never}).addArticle("advisory-1").publish()
	f.wantVersion(model.V2, promise{Status: release.Supported})
}

func TestWhatWouldBreakAPromiseIsAProblem(t *testing.T) {
	for passage, change := range map[string]func(*firm){
		"v2 is off":                 func(f *firm) { f.setVersions(model.V2, nil) },
		"v1 is the current version": func(f *firm) { f.setVersions(model.V1, sunsets{model.V1: firstSunset}) },
		"the first allowed sunset for v1 is 2030-07-10": func(f *firm) { f.deprecateV1(firstSunset.Add(-day)) },
		"v2 is published, so it cannot be switched off": func(f *firm) {
			f.setVersions(model.V1, sunsets{model.V2: never}).publish().setVersions(model.V1, nil)
		},
		"It can move later, never earlier": func(f *firm) { f.deprecateV1(firstSunset).publish().deprecateV1(never) },
	} {
		t.Run(passage, func(t *testing.T) {
			f := launched(t)
			change(f)
			wantSaid(t, f.check().Blocking(), passage)
		})
	}
}

func TestANewSunsetIsWarnedOfOnce(t *testing.T) {
	f := launched(t).deprecateV1(firstSunset)
	wantSaid(t, f.check().Blocking())
	wantSaid(t, f.check(), "v1 is served until 2030-07-10")
	wantSaid(t, f.publish().after(day).check())

	f.deprecateV1(firstSunset.AddDate(10, 0, 0))
	wantSaid(t, f.check().Warnings(), "v1 is served until 2040-07-10", "more than five years away")
}

func TestNextVersionsForetellsAPublish(t *testing.T) {
	f := launched(t).deprecateV1(firstSunset)
	foretold := f.live.NextVersions(f.site().Versions, f.now)
	f.wantVersion(model.V1, promise{Status: release.Current})

	f.publish()
	f.wantVersion(model.V1, foretold[model.V1])
	f.wantVersion(model.V2, foretold[model.V2])
}

func TestAdoptKeepsAnotherDatabasesPromises(t *testing.T) {
	other := launched(t).addService(audit, "audit").addArticle("post-1").deprecateV1(firstSunset).publish()
	other.hide(pentest).publish()
	documents := map[string]model.Service{"audit": {ID: "audit"}, "pentest": {ID: "pentest"}, "stray": {ID: "stray"}}

	f := launched(t)
	adopted, versions := f.live.Adopt(other.live.Promises(), documents)
	f.live = adopted

	f.wantServices(notices{"audit": {}, "pentest": notice(launch, firstSunset)})
	f.wantVersion(model.V1, promise{Status: release.Deprecated, Minor: 1, Notice: notice(launch, firstSunset)})
	f.wantChanged(about, model.English, launch)
	if !versions.Item().Equal(other.drafts.Item(model.KindVersions.ID())) {
		t.Errorf("the versions are %+v", versions)
	}
	if adopted.PublishedID(pentest) != "pentest" || adopted.PublishedID(audit) != "" || !adopted.Serves("articles") {
		t.Errorf("it has %+v and %v", adopted.Services, adopted.Resources)
	}
	// This database has no item for the other's service.
	wantSaid(t, f.put(versions.Item()).check(), "Publishing retires audit")
}

func TestAdoptLeavesOutAServiceWithoutADocument(t *testing.T) {
	f := newFirm(t)
	f.live, _ = f.live.Adopt(launched(t).live.Promises(), nil)

	f.wantServices(nil)
}
