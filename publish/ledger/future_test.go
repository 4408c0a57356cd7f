package ledger_test

import (
	"testing"
	"time"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/publish/release"
)

var yearsAhead = launch.AddDate(3, 0, 0)

func TestWhatAFastClockWithdrewIsServedAgain(t *testing.T) {
	f := launched(t).deprecateV1(firstSunset).hide(pentest).publish().at(yearsAhead).publish().publish()
	f.wantServices(nil)
	f.wantVersion(model.V1, promise{Status: release.Withdrawn, Notice: notice(launch, firstSunset)})

	f.at(launch.Add(day)).publish()
	f.wantServices(notices{"pentest": notice(launch, firstSunset)})
	f.wantVersion(model.V1, promise{Status: release.Deprecated, Notice: notice(launch, firstSunset)})
}

func TestAFastClocksDatesComeBackButItsSunsetsStay(t *testing.T) {
	promised := model.FirstSunset(yearsAhead)
	f := launched(t).at(yearsAhead).save(about, "title.en", "Firm").hide(pentest).deprecateV1(promised).publish()

	f.at(launch.Add(day)).publish()
	f.wantChanged(about, model.English, f.now)
	f.wantChanged(about, model.Polish, launch)
	f.wantServices(notices{"pentest": notice(f.now, promised)})
	f.wantVersion(model.V1, promise{Status: release.Deprecated, Notice: notice(f.now, promised)})
	if want := newFirm(t).at(f.now).publish().live.SecurityExpires; !f.live.SecurityExpires.Equal(want) {
		t.Errorf("security.txt expires at %v, want %v", f.live.SecurityExpires, want)
	}
}

func TestWhatAFastClockDidIsDueUntilItIsUndone(t *testing.T) {
	for name, act := range map[string]func(*firm){
		"a version":    func(f *firm) { f.deprecateV1(firstSunset).publish().at(firstSunset) },
		"a service":    func(f *firm) { f.hide(pentest).publish().at(firstSunset) },
		"security.txt": func(f *firm) { f.at(yearsAhead) },
	} {
		t.Run(name, func(t *testing.T) {
			f := launched(t)
			act(f)
			f.publish().wantDue(f.now, false)

			f.at(launch).wantDue(launch, true)
			f.publish().wantDue(launch, false)
		})
	}
}

func TestAClockSetBackALittleMovesNoDateAndNoVersion(t *testing.T) {
	f := launched(t).deprecateV1(firstSunset).publish().at(firstSunset).save(about, "title.en", "Firm").publish()

	f.after(-time.Hour)
	f.wantDue(f.now, false)
	f.publish()
	f.wantChanged(about, model.English, firstSunset)
	f.wantVersion(model.V1, promise{Status: release.Withdrawn, Notice: notice(launch, firstSunset)})
}

func TestKeepsNoticesSeesOnlyWhatHasASunset(t *testing.T) {
	for name, c := range map[string]struct {
		change func(*firm)
		keeps  bool
	}{
		"an edit":            {func(f *firm) { f.after(day).save(about, "slug.en", "firm") }, true},
		"a new service":      {func(f *firm) { f.addService("service-new", "new") }, true},
		"a retired service":  {func(f *firm) { f.hide(audit) }, false},
		"a service's return": {func(f *firm) { f.show(pentest) }, false},
		"a deprecation":      {func(f *firm) { f.deprecateV1(firstSunset) }, false},
		"a sunset":           {func(f *firm) { f.at(firstSunset) }, false},
	} {
		t.Run(name, func(t *testing.T) {
			f := launched(t).addService(audit, "audit").hide(pentest).publish()
			c.change(f)
			if got := f.live.KeepsNotices(f.next()); got != c.keeps {
				t.Errorf("KeepsNotices = %v", got)
			}
		})
	}
}
