package ledger_test

import (
	"reflect"
	"slices"
	"testing"
	"time"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/publish/ledger"
	"github.com/imprint-cms/imprint/publish/release"
)

func stylesheet(hash string) []ledger.Asset {
	return []ledger.Asset{{Path: "/assets/" + hash + ".css", Type: "text/css", Body: hash}}
}

func (f *firm) restyle(hash string) *firm {
	f.assets = stylesheet(hash)
	return f
}

// seasoned has something in every part of its ledger: one service has gone, and another and v1 are going.
func seasoned(t *testing.T) *firm {
	f := newFirm(t).restyle("a").addService(audit, "audit").publish().hide(pentest).publish()
	f.at(firstSunset).restyle("b").hide(audit).deprecateV1(firstSunset.AddDate(1, 0, 0))
	f.addArticle("post-1").save(about, "slug.en", "firm").save(model.KindSettings.ID(), "enquiries.enabled", "true")
	return f.publish()
}

func TestOnlyThePreviousAssetsAreKept(t *testing.T) {
	f := newFirm(t).restyle("a").publish()
	if f.live.PreviousAssets != nil {
		t.Errorf("the first release has the previous assets %v", f.live.PreviousAssets)
	}

	f.restyle("b").publish().restyle("c").publish().save(about, "title.en", "Firm").publish()
	if !slices.Equal(f.live.Assets, stylesheet("c")) || !slices.Equal(f.live.PreviousAssets, stylesheet("b")) {
		t.Errorf("the assets are %v, and were %v", f.live.Assets, f.live.PreviousAssets)
	}
}

func TestSecurityTxtIsRenewedSixtyDaysBeforeItExpires(t *testing.T) {
	expires := time.Date(2030, time.December, 6, 0, 0, 0, 0, time.UTC)
	lastQuiet := expires.Add(-60 * day)

	f := launched(t).at(lastQuiet).publish()
	f.wantDue(lastQuiet, false)
	if !f.live.SecurityExpires.Equal(expires) {
		t.Errorf("it expires at %v, want %v", f.live.SecurityExpires, expires)
	}

	f.after(time.Second)
	f.wantDue(f.now, true)
	f.publish().wantDue(f.now, false)
	if want := lastQuiet.Add(330 * day); !f.live.SecurityExpires.Equal(want) {
		t.Errorf("once renewed it expires at %v, want %v", f.live.SecurityExpires, want)
	}
}

func TestASunsetIsDueUntilItIsPublished(t *testing.T) {
	for name, giveNotice := range map[string]func(*firm){
		"a version": func(f *firm) { f.deprecateV1(firstSunset) },
		"a service": func(f *firm) { f.hide(pentest) },
	} {
		t.Run(name, func(t *testing.T) {
			f := launched(t)
			giveNotice(f)
			f.publish().wantDue(firstSunset.Add(-time.Second), false)
			f.wantDue(firstSunset, true)
			f.at(firstSunset).publish().wantDue(firstSunset, false)
		})
	}
}

func TestTheFormIsRememberedAfterItIsSwitchedOff(t *testing.T) {
	f := launched(t)
	if f.live.HadForm {
		t.Error("it remembers a form that it never had")
	}

	settings := model.KindSettings.ID()
	f.save(settings, "enquiries.enabled", "true").publish().save(settings, "enquiries.enabled", "false").publish()
	if !f.live.HadForm {
		t.Error("it has forgotten the form")
	}
}

func TestLedgersAgreeOnPromisesAndRedirectsAlone(t *testing.T) {
	for name, c := range map[string]struct {
		change func(*firm)
		agrees bool
	}{
		"new text":      {func(f *firm) { f.after(day).save(pentest, "name.en", "Test").restyle("a") }, true},
		"a new slug":    {func(f *firm) { f.save(about, "slug.en", "firm") }, false},
		"a new service": {func(f *firm) { f.addService(audit, "audit") }, false},
		"a new version": {func(f *firm) { f.setVersions(model.V1, sunsets{model.V2: never}) }, false},
	} {
		t.Run(name, func(t *testing.T) {
			f := launched(t)
			c.change(f)
			if got := f.live.Agrees(f.next()); got != c.agrees {
				t.Errorf("Agrees = %v", got)
			}
		})
	}
}

func TestPublishingAgainChangesNothing(t *testing.T) {
	f := seasoned(t).after(day)

	if was, is := stored(t, f.live), stored(t, f.next()); is != was {
		t.Errorf("the ledger was\n%s\nand is\n%s", was, is)
	}
}

func TestNoMethodChangesItsReceiver(t *testing.T) {
	for _, now := range []time.Time{launch, firstSunset.Add(day), yearsAhead} {
		f := seasoned(t).at(now)
		was := stored(t, f.live)

		f.restyle("c").show(audit).addService("service-new", "new").addArticle("advisory-1")
		f.save(about, "slug.en", "about", "title.en", "Firm").next()
		f.check()
		f.live.Adopt(release.Promises{}, nil)
		if _, err := f.live.Withdraw("audit"); err != nil {
			t.Fatal(err)
		}

		if is := stored(t, f.live); is != was {
			t.Errorf("at %v the ledger was\n%s\nand is\n%s", now, was, is)
		}
	}
}

func TestALedgerComesBackWholeFromJSON(t *testing.T) {
	f := seasoned(t)
	f.live.Build = "test"
	for field, value := range reflect.ValueOf(f.live).Fields() {
		if value.IsZero() {
			t.Errorf("the fixture leaves %s empty", field.Name)
		}
	}

	text := stored(t, f.live)
	again := opened(t, text)
	if !reflect.DeepEqual(again, f.live) || !again.Agrees(f.live) {
		t.Errorf("%s\ncomes back as\n%+v", text, again)
	}
}

func TestTheClocksZoneAndFractionAreNotKept(t *testing.T) {
	elsewhere := launch.Add(time.Millisecond).In(time.FixedZone("", 3600))
	here, there := launched(t).hide(pentest).publish(), newFirm(t).at(elsewhere).publish().hide(pentest).publish()

	if a, b := stored(t, here.live), stored(t, there.live); a != b {
		t.Errorf("in UTC it is\n%s\nand elsewhere\n%s", a, b)
	}
}
