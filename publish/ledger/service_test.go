package ledger_test

import (
	"slices"
	"testing"
	"time"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/publish/ledger"
)

func TestARetiredServiceIsServedUntilItsSunset(t *testing.T) {
	for name, retire := range map[string]func(*firm, model.ItemID) *firm{"hidden": (*firm).hide, "deleted": (*firm).delete} {
		t.Run(name, func(t *testing.T) {
			f := retire(newFirm(t).addService(audit, "audit").publish(), pentest).publish()
			f.wantServices(notices{"audit": {}, "pentest": notice(launch, firstSunset)})
			if retired := f.live.Retired(); len(retired) != 1 || retired[0].Document.Name[model.Polish] != "Usługa" {
				t.Errorf("the retired services are %+v", retired)
			}

			f.at(firstSunset.Add(-time.Second)).publish()
			f.wantServices(notices{"audit": {}, "pentest": notice(launch, firstSunset)})

			f.at(firstSunset).publish()
			f.wantServices(notices{"audit": {}})
		})
	}
}

func TestARetiredServicesPageLeadsToTheCatalogue(t *testing.T) {
	f := launched(t).hide(pentest).publish()

	f.wantMoved(moves{
		"/en/pentest/": ledger.Key(model.ServicesPage, model.English),
		"/pl/pentest/": ledger.Key(model.ServicesPage, model.Polish),
	})
}

func TestAServiceThatComesBackLosesItsNotice(t *testing.T) {
	f := launched(t).hide(pentest).publish().after(day).show(pentest).publish()

	f.wantServices(notices{"pentest": {}})
	f.wantMoved(nil)
	f.wantDue(firstSunset, false)
}

func TestAWithdrawnServiceGoesAtOnceAndForGood(t *testing.T) {
	f := launched(t).hide(pentest).publish()
	withdrawn, err := f.live.Withdraw("pentest")
	if err != nil {
		t.Fatal(err)
	}
	f.wantServices(notices{"pentest": notice(launch, firstSunset)})

	f.live = withdrawn
	f.publish().after(day).publish()
	f.wantServices(nil)
	f.wantDue(f.now, false)
}

func TestOnlyARetiredServiceCanBeWithdrawn(t *testing.T) {
	f := launched(t)
	for _, id := range []string{"pentest", "unknown"} {
		if after, err := f.live.Withdraw(id); err == nil || !after.Agrees(f.live) {
			t.Errorf("withdrawing %s gives %v and %v", id, after.Promises(), err)
		}
	}
}

func TestAPublishedIDCannotChange(t *testing.T) {
	f := launched(t).save(pentest, "id", "web-pentest")

	wantSaid(t, f.check().Blocking(), "change this back to pentest")
	wantSaid(t, f.check().Warnings())
}

func TestTheFirstPublishAddsNoID(t *testing.T) {
	f := newFirm(t).save(pentest, "id", "web-pentest")

	wantSaid(t, f.check())
	if added, id := f.live.NewServices(f.site()), f.live.PublishedID(pentest); added != nil || id != "" {
		t.Errorf("it adds %v, and the service is published as %q", added, id)
	}
}

func TestAddingAndRetiringAreWarnedOfOnce(t *testing.T) {
	f := launched(t).addService(audit, "audit").delete(pentest)
	if added := f.live.NewServices(f.site()); !slices.Equal(added, []string{"audit"}) {
		t.Errorf("it adds %v", added)
	}
	wantSaid(t, f.check().Blocking())
	wantSaid(t, f.check(), "adds audit to the API's list of service ids, and raises the API's minor version to 1.1.0",
		"retires pentest: it leaves the site at once, and its API document stays until 2030-07-10")

	wantSaid(t, f.publish().check())
}

func TestANewIDIsNoNewsOnceV1HasGone(t *testing.T) {
	f := launched(t).deprecateV1(firstSunset).publish().at(firstSunset).addService(audit, "audit")

	wantSaid(t, f.check())
}
