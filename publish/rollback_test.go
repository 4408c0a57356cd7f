package publish_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/publish"
	"github.com/imprint-cms/imprint/publish/release"
)

func (s *site) wantNote(result publish.Result, words string) {
	s.Helper()
	if !strings.Contains(fmt.Sprint(result.Notes), words) {
		s.Fatalf("want a note that says %q, got %v", words, result.Notes)
	}
}

func TestUndoneItemsAreHeldUntilEditedOrTicked(t *testing.T) {
	s := liveSite(t)
	s.edit(webPentest, "summary.en", "First mistake")
	s.edit("company", "description.en", "Second mistake")
	s.publish()
	s.rollback(1)
	s.restart()
	if !s.publish().Unchanged {
		t.Fatal("the mistakes slipped out again")
	}

	s.edit(webPentest, "summary.en", "Corrected")
	s.publish()
	s.get(webJSON).wantText("Corrected")
	s.get("/api/v1/company.json").wantNoText("Second mistake")

	s.ok(s.try(publish.Request{Actor: model.CommandLine(), Approve: (*model.State).Changes}))
	s.get("/api/v1/company.json").wantText("Second mistake")
	if held := s.state().Held; len(held) > 0 {
		t.Errorf("still held: %v", held)
	}
}

func TestRollbackBecomesANewReleaseAndSaysWhy(t *testing.T) {
	t.Parallel()
	for reason, since := range map[string]func(*site){
		"address has changed": func(s *site) {
			s.config.Flags.BaseURL = "http://localhost:8081"
			s.restart()
		},
		"has expired": func(s *site) { s.wait(300 * day) },
		"redirects":   func(s *site) { s.edit("page.about", "slug.pl", "firma") },
		"no longer whole": func(s *site) {
			s.ok(s.bucket.Delete(s.Context(), s.blobKey(webJSON)))
		},
	} {
		t.Run(reason, func(t *testing.T) {
			s := liveSite(t)
			since(s)
			s.publishTexts("A mistake")
			s.wantNote(s.rollback(1), reason)
			s.wantReleases(3, 3)
			s.wantWhole()
			s.get(webJSON).wantNoText("A mistake")
			if again := s.rollback(1); reason != "no longer whole" && (!again.Unchanged || len(again.Notes) > 0) {
				t.Errorf("a second rollback changed nothing, yet said %v", again.Notes)
			}
		})
	}
}

func TestRolesOnRollback(t *testing.T) {
	s := liveSite(t)
	s.edit("settings", "metering.enforced", "true")
	s.publishTexts("A mistake")

	_, err := s.publisher.Rollback(t.Context(), 1, publish.Request{Actor: s.user(model.Editor)})
	s.forbidden(err)
	s.refused(s.tryRollback(7), "no release 7")

	result, err := s.publisher.Rollback(t.Context(), 1, publish.Request{Actor: s.user(model.Publisher)})
	s.ok(err)
	s.wantNote(result, "only an admin")
	s.get(webJSON).wantNoText("A mistake").wantHeader("RateLimit-Policy", "600;w=3600")

	s.rollback(1)
	s.get(webJSON).wantHeader("RateLimit-Policy", "")
}

func TestPublishersRollbackKeepsTheLogoThatTheSettingsName(t *testing.T) {
	s := liveSite(t)
	picture := []byte(`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 8 8"/>`)
	hash := string(release.Sum(picture))
	logo := model.NewItem(model.NewItemID(model.KindImage))
	logo.Values["name"], logo.Values["alt.en"], logo.Values["alt.pl"] = "new-logo", "Logo", "Logo"
	logo.SetImageFiles(model.SVG, []model.ImageFile{{Hash: hash, Width: 8, Height: 8}})
	batch := model.Batch{Edits: []model.Edit{{Item: logo}}, Files: map[string][]byte{hash: picture}}
	s.ok(s.store.Apply(t.Context(), model.CommandLine(), model.Created, batch))
	s.edit("settings", "logo", string(logo.ID))
	s.publishTexts("A mistake")

	_, err := s.publisher.Rollback(t.Context(), 1, publish.Request{Actor: s.user(model.Publisher)})
	s.ok(err)
	s.get(webJSON).wantNoText("A mistake")
	s.get("/en/").wantStatus(http.StatusOK).wantText("new-logo")
	s.wantWhole()
}
