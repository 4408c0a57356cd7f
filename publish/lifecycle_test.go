package publish_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"testing"
	"time"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/publish"
)

func (s *site) tryVersions(change func(*model.Versions) error) error {
	return publish.ChangeVersions(s.Context(), s.store, model.CommandLine(), change)
}

func (s *site) changeVersions(changes ...func(*model.Versions) error) {
	s.Helper()
	for _, change := range changes {
		s.ok(s.tryVersions(change))
	}
}

func enableV2(v *model.Versions) error  { return v.Enable(model.V2) }
func promoteV2(v *model.Versions) error { return v.Promote(model.V2) }

func sunsetV1(date string) func(*model.Versions) error {
	return func(v *model.Versions) error { return v.Deprecate(model.V1, date) }
}

func (s *site) deprecateV1(sunset string) {
	s.Helper()
	s.changeVersions(enableV2, promoteV2, sunsetV1(sunset))
	s.publish()
}

func (s *site) wantNotice(got answer, announced time.Time, sunset string) {
	s.Helper()
	end, err := time.Parse(time.DateOnly, sunset)
	s.ok(err)
	got.wantHeader("Deprecation", fmt.Sprint("@", announced.Unix())).wantHeader("Sunset", end.Format(http.TimeFormat)).
		wantHeader("Link", "<"+s.config.EdgeURL+`/api/versions.json>; rel="deprecation"; type="application/json"`)
}

func (a answer) wantNoNotice() {
	a.t.Helper()
	a.wantStatus(http.StatusOK).wantHeader("Deprecation", "").wantHeader("Sunset", "")
}

func (s *site) wantVersions(want string) {
	s.Helper()
	var list struct {
		Versions []struct{ APIVersion, Status string }
	}
	s.ok(json.Unmarshal(s.get("/api/versions.json").Body.Bytes(), &list))
	if got := fmt.Sprint(list.Versions); got != want {
		s.Fatalf("want versions %s, got %s", want, got)
	}
}

func TestV1FromCurrentToWithdrawn(t *testing.T) {
	s := liveSite(t)
	s.wantVersions("[{1.0.0 current}]")
	s.get("/api/v2/company.json").wantStatus(http.StatusNotFound)

	s.changeVersions(enableV2)
	s.publish()
	s.wantVersions("[{1.0.0 current} {2.0.0 supported}]")
	s.get("/api/company.json").wantNoText("registryCourt")

	s.changeVersions(promoteV2)
	s.publish()
	s.wantVersions("[{1.0.0 supported} {2.0.0 current}]")
	s.get("/api/company.json").wantText("registryCourt")
	s.get(webJSON).wantNoNotice()

	s.changeVersions(sunsetV1("2027-08-01"))
	s.publishTexts("Undone later")
	announced := s.clock()
	deprecated := func() {
		t.Helper()
		s.wantVersions("[{1.0.0 deprecated} {2.0.0 current}]")
		found := s.get(webJSON).wantStatus(http.StatusOK)
		s.wantNotice(found, announced, "2027-08-01")
		s.wantNotice(s.get(webJSON, "If-None-Match", found.Header().Get("ETag")).wantStatus(http.StatusNotModified), announced, "2027-08-01")
		s.wantNotice(s.get("/api/v1/none.json").wantStatus(http.StatusNotFound), announced, "2027-08-01")
		s.get("/api/v1/openapi.json").wantText(`"deprecated"`)
		s.get("/api/v2/services.json").wantNoNotice()
		s.get("/api/services.json").wantNoNotice()
		for _, path := range []string{"/en/developers/", "/agent-instructions.md", "/llms.txt"} {
			s.get(path).wantText("2027-08-01")
		}
	}
	deprecated()

	s.wait(30 * day)
	s.restart()
	s.rollback(1)
	s.get(webJSON).wantNoText("Undone later")
	deprecated()

	s.edit(webPentest, "summary.en", "Only a draft")
	s.setClock("2027-07-31T23:59:59Z")
	s.tick()
	s.wantReleases(5, 5)
	s.wait(time.Second)
	s.restart()
	s.tick()
	s.tick()
	s.wantReleases(6, 6)
	withdrawn := func() {
		t.Helper()
		s.wantVersions("[{1.0.0 withdrawn} {2.0.0 current}]")
		s.get(webJSON).wantStatus(http.StatusNotFound).wantText("resource_not_found").wantText("/api/versions.json")
		s.get("/api/v2/services/web-pentest.json").wantStatus(http.StatusOK).wantNoText("Only a draft")
	}
	withdrawn()
	s.rollback(4)
	withdrawn()
	s.refused(s.tryVersions(sunsetV1("2030-01-01")), "cannot come back")
}

func TestEnablingV2LeavesV1sBytesAlone(t *testing.T) {
	s := liveSite(t)
	before := map[string]string{}
	for _, name := range []string{"company", "services", "services/web-pentest", "contact", "pages"} {
		path := "/api/v1/" + name + ".json"
		before[path] = s.get(path).wantStatus(http.StatusOK).Body.String()
	}
	s.wait(day)
	s.changeVersions(enableV2)
	s.publish()
	s.get("/api/v2/openapi.json").wantStatus(http.StatusOK)
	for path, body := range before {
		if s.get(path).Body.String() != body {
			t.Errorf("%s changed", path)
		}
	}
}

func TestRulesOnSunsets(t *testing.T) {
	s := liveSite(t)
	s.forbidden(publish.ChangeVersions(t.Context(), s.store, s.user(model.Publisher), enableV2))
	s.refused(s.tryVersions(sunsetV1("2030-01-01")), "is the current version")
	s.refused(s.tryVersions(promoteV2), "Enable it first")
	s.changeVersions(enableV2, promoteV2)
	s.refused(s.tryVersions(sunsetV1("1 July")), "YYYY-MM-DD")
	s.refused(s.tryVersions(sunsetV1("0001-01-01")), "YYYY-MM-DD")
	s.refused(s.tryVersions(sunsetV1("2027-06-30")), "first allowed sunset for v1 is 2027-07-01")

	// The 180 days count from the publish, not from the save.
	s.changeVersions(sunsetV1("2027-07-01"))
	s.wait(day)
	s.refused(s.tryPublish(), "first allowed sunset for v1 is 2027-07-02")
	s.changeVersions(sunsetV1("2027-07-02"))
	s.publish()
	announced := s.clock()

	s.wait(170 * day)
	s.refused(s.tryVersions(sunsetV1("2027-07-01")), "never earlier")
	s.refused(s.tryVersions(func(v *model.Versions) error { return v.Promote(model.V1) }), "is deprecated")
	s.changeVersions(sunsetV1("2027-07-10"))
	s.publish()
	s.wantNotice(s.get(webJSON), announced, "2027-07-10")

	// An old revision of the item, restored as the draft, gets round nothing.
	for words, versions := range map[string]model.Versions{
		"cannot be switched off": {Current: model.V1},
		"never earlier":          {Current: model.V2, Enabled: map[string]time.Time{model.V2: {}}},
	} {
		_, err := s.store.Update(t.Context(), model.CommandLine(), "versions", func(model.Item) (model.Item, error) { return versions.Item(), nil })
		s.ok(err)
		s.refused(s.tryPublish(), words)
	}
}

func TestMeteringOnAndOff(t *testing.T) {
	s := liveSite(t)
	s.get(webJSON).wantHeader("RateLimit", "")
	s.edit("settings", "metering.enforced", "true")
	s.edit("settings", "metering.requestsPerHour", "3")
	s.get(webJSON).wantHeader("RateLimit", "")
	s.publish()

	var index struct{ RateLimit map[string]any }
	s.ok(json.Unmarshal(s.get("/api/index.json").wantHeader("RateLimit", "limit=3, remaining=2, reset=3600").Body.Bytes(), &index))
	if index.RateLimit["enforced"] != true || index.RateLimit["requestsPerHour"] != 3.0 {
		t.Errorf("the discovery document says %v", index.RateLimit)
	}
	s.get("/agent-instructions.md").wantText("3 requests").wantNoText("600")
	s.publishTexts("A new release keeps the counters")
	s.get("/api/none.json").wantHeader("RateLimit", "limit=3, remaining=0, reset=3540").wantHeader("RateLimit-Policy", "3;w=3600")
	s.get(webJSON).wantStatus(http.StatusTooManyRequests).wantText("rate_limited").wantHeader("Retry-After", "3540")

	s.edit("settings", "metering.enforced", "false")
	s.publish()
	s.get(webJSON).wantStatus(http.StatusOK).wantHeader("RateLimit", "").wantHeader("RateLimit-Policy", "")
}

func TestSecurityTxtIsRenewedFromTheLiveSnapshot(t *testing.T) {
	s := liveSite(t)
	s.edit(webPentest, "summary.en", "Only a draft")
	s.get("/.well-known/security.txt").wantText("Expires: 2027-11-27T00:00:00Z")
	s.setClock("2027-09-28T00:00:00Z")
	s.tick()
	s.wantReleases(1, 1)

	s.wait(time.Second)
	s.watch.start(failWrite(1, false))
	s.refused(s.publisher.Tick(t.Context()), errOutage.Error())
	s.refused(s.publisher.ClockFault(), errOutage.Error())
	s.tick()
	s.tick()
	s.wantReleases(2, 2)
	s.get("/.well-known/security.txt").wantText("Expires: 2028-08-23T00:00:00Z").wantNoText("2027-11-27")
	s.get(webJSON).wantNoText("Only a draft")
	if fault := s.publisher.ClockFault(); !fault.IsZero() {
		t.Errorf("the fault outlived its cause: %v", fault)
	}
}
