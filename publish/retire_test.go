package publish_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/publish"
)

const (
	mobile     = "service.mobile-pentest"
	mobileJSON = "/api/v1/services/mobile-pentest.json"
)

func (s *site) wantWarning(result publish.Result, words string) {
	s.Helper()
	if !strings.Contains(fmt.Sprint(result.Warnings), words) {
		s.Fatalf("want a warning that says %q, got %v", words, result.Warnings)
	}
}

func TestRetiredServiceKeepsItsDocumentFor180Days(t *testing.T) {
	s := liveSite(t)
	document, draft := s.get(mobileJSON).Body.String(), s.state().Drafts[s.id(mobile)]
	s.ok(s.store.Apply(t.Context(), model.CommandLine(), model.Deleted, model.Batch{Edits: []model.Edit{{From: draft.ID, Item: draft.Item, Delete: true}}}))
	s.wantWarning(s.publish(), "stays until 2027-07-01")
	retired := s.clock()

	for _, path := range []string{"/api/v1/services.json", "/api/v1/pages.json", "/sitemap.xml", "/llms.txt", "/agent-instructions.md", "/en/services/"} {
		s.get(path).wantNoText("mobile-pentest")
	}
	s.get("/pl/mobile-pentest/index.md").wantRedirect("/pl/uslugi/index.md")
	s.get(webJSON).wantNoNotice()

	s.setClock("2027-06-30T23:58:59Z")
	s.publishTexts("A later release keeps the dates")
	s.tick()
	s.wantNotice(s.get(mobileJSON).wantText(document), retired, "2027-07-01")
	s.wantNotice(s.get("/api/services/mobile-pentest.json"), retired, "2027-07-01")

	s.wait(time.Second)
	s.tick()
	s.get(mobileJSON).wantStatus(http.StatusNotFound).wantText("resource_not_found")
	s.get("/en/mobile-pentest/").wantRedirect("/en/services/")
}

func TestRetiredServiceComesBackOrIsWithdrawnAtOnce(t *testing.T) {
	s := liveSite(t)
	withdraw := publish.Request{Actor: s.user(model.Admin), Withdraw: "mobile-pentest"}
	s.refused(s.try(withdraw), "not a retired service")
	setHidden := func(value string) {
		s.edit(mobile, "hidden", value)
		s.publish()
	}
	setHidden("true")
	setHidden("false")
	s.get(mobileJSON).wantNoNotice()
	s.get("/en/mobile-pentest/").wantStatus(http.StatusOK)
	s.wantVersions("[{1.0.0 current}]")

	setHidden("true")
	s.edit(webPentest, "summary.en", "Only a draft")
	s.ok(s.try(withdraw))
	s.get(mobileJSON).wantStatus(http.StatusNotFound)
	s.get(webJSON).wantNoText("Only a draft")
	s.rollback(4)
	s.get(mobileJSON).wantStatus(http.StatusNotFound)
}

func TestNewServiceRaisesTheMinorVersionAndFixesItsID(t *testing.T) {
	s := liveSite(t)
	s.addService("red-team")
	s.wantWarning(s.publish(), "minor version to 1.1.0")
	s.wantVersions("[{1.1.0 current}]")
	s.get("/openapi.json").wantText(`"red-team"`)

	s.edit("service.red-team", "id", "blue-team")
	s.refused(s.tryPublish(), "change this back to red-team")
	s.rollback(1)
	s.wantVersions("[{1.1.0 current}]")
}

func TestNewServiceRaisesNoVersionOnceV1IsWithdrawn(t *testing.T) {
	s := liveSite(t)
	s.deprecateV1("2027-07-01")
	s.wait(200 * day)
	s.addService("red-team")
	if warnings := s.publish().Warnings; len(warnings) > 0 {
		t.Errorf("warned of %v", warnings)
	}
	s.wantVersions("[{1.0.0 withdrawn} {2.0.0 current}]")
}

func TestPageThatLeavesARetiredServicesAddressKeepsItsRedirect(t *testing.T) {
	s := liveSite(t)
	s.edit(mobile, "hidden", "true")
	s.add(model.KindPage, map[string]string{"id": "apps", "title.en": "Apps", "slug.en": "mobile-pentest"})
	s.publish()
	s.edit("page.apps", "slug.en", "apps")
	s.publish()
	if !s.publish().Unchanged {
		t.Error("a second publish found a change")
	}
	s.get("/en/mobile-pentest/").wantRedirect("/en/apps/")
}

func TestLinkToARetiredDocumentIsAWarningAndNeverBlocksARollback(t *testing.T) {
	s := liveSite(t)
	s.edit("page.about", "body.en", "[Mobile]("+mobileJSON+")")
	s.edit(mobile, "hidden", "true")
	s.wantWarning(s.publish(), "withdrawn on 2027-07-01")

	s.edit("page.about", "body.en", "A mistake")
	s.publish()
	s.ok(s.try(publish.Request{Actor: s.user(model.Admin), Withdraw: "mobile-pentest"}))
	s.wantNote(s.rollback(2), "leads to no published page")
	s.get("/en/about/").wantNoText("A mistake")
	s.get(mobileJSON).wantStatus(http.StatusNotFound)
}
