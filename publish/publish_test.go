package publish_test

import (
	"bytes"
	"encoding/xml"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/publish"
)

// publishTexts makes a release for each text, as the English summary of one service.
func (s *site) publishTexts(texts ...string) {
	s.Helper()
	for _, text := range texts {
		s.edit(webPentest, "summary.en", text)
		s.publish()
	}
}

func TestOneEditCostsAFewWritesAndNoListing(t *testing.T) {
	s := liveSite(t)
	s.restart()
	s.edit("page.about", "body.pl", "Nowa treść.")
	s.watch.start(nil)
	s.publish()
	if writes := s.watch.writes(); len(writes) > 15 {
		t.Errorf("one edit took %d writes", len(writes))
	}
	if calls := s.watch.seen(func(c call) bool { return c.verb == "list" || c.verb == "get" && isBlob(c) }); len(calls) > 0 {
		t.Errorf("a publish asked for %v", calls)
	}
}

func TestDryRunAndProblemsChangeNothing(t *testing.T) {
	s := liveSite(t)
	s.watch.start(nil)
	s.edit(webPentest, "summary.en", "Only tried")
	request := everything(model.CommandLine())
	request.DryRun = true
	result, err := s.publisher.Publish(t.Context(), request)
	if s.ok(err); !slices.Contains(result.Difference.Changed, webJSON) {
		t.Errorf("the dry run lists %v", result.Difference.Changed)
	}
	s.edit(webPentest, "summary.pl", "   ")
	s.refused(s.tryPublish(), "service.web-pentest.summary.pl: Summary (Polish): Add the Polish text")
	if s.wantReleases(1, 1); len(s.watch.writes()) > 0 || len(s.state().Changes()) != 1 {
		t.Errorf("wrote %v, or lost the change", s.watch.writes())
	}
}

func TestHiddenPageIsInNoUploadedByte(t *testing.T) {
	s := liveSite(t)
	// It also has a problem, which must block nothing.
	s.add(model.KindPage, map[string]string{"id": "merger", "title.en": "Zanzibar", "slug.en": "zanzibar", "body.en": "[Zanzibar](/nowhere)", "hidden": "true"})
	s.edit(webPentest, "summary.en", "Something to publish")
	s.publish()
	s.wantReleases(2, 2)
	for _, key := range s.keys("") {
		if bytes.Contains(bytes.ToLower(s.object(key)), []byte("zanzibar")) {
			t.Errorf("%s gives the hidden page away", key)
		}
	}
}

func TestHidingAPageTakesItOutOfEveryIndex(t *testing.T) {
	s := liveSite(t)
	s.add(model.KindPage, map[string]string{"id": "offer", "title.en": "Zanzibar", "slug.en": "zanzibar-old", "body.en": "For a week."})
	s.publish()
	s.edit("page.offer", "slug.en", "zanzibar")
	s.publish()
	s.get("/sitemap.xml").wantText("/en/zanzibar/")
	s.edit("page.offer", "hidden", "true")
	s.publish()

	for _, path := range []string{"/en/zanzibar/", "/en/zanzibar/index.md", "/en/zanzibar.md", "/en/zanzibar-old/"} {
		s.get(path).wantStatus(http.StatusNotFound)
	}
	for _, route := range s.manifest().Routes {
		s.ask(s.edge, route.Path).wantNoText("zanzibar").wantNoText("Zanzibar")
	}
}

func TestSlugChangedAndChangedBack(t *testing.T) {
	s := liveSite(t)
	s.edit("page.about", "slug.pl", "firma")
	s.publish()
	s.get("/pl/o-nas/").wantRedirect("/pl/firma/")
	s.edit("page.about", "slug.pl", "o-nas")
	s.publish()
	s.get("/pl/o-nas/").wantStatus(http.StatusOK)
	s.get("/pl/firma/").wantRedirect("/pl/o-nas/")
	s.get("/pl/firma/index.md").wantRedirect("/pl/o-nas/index.md")
}

func TestHeaderAloneIsAChange(t *testing.T) {
	s := liveSite(t)
	s.edit("settings", "metering.enforced", "true")
	s.publish()
	s.edit("settings", "metering.enforced", "false")
	before := s.get(webJSON).wantHeader("Cache-Control", "private, max-age=60")
	changed := s.publish().Difference.Changed
	after := s.get(webJSON)
	if after.Body.String() != before.Body.String() || !strings.HasPrefix(after.Header().Get("Cache-Control"), "public") || !slices.Contains(changed, webJSON) {
		t.Errorf("want the same body listed as changed for its header, got %v", changed)
	}
}

func TestOnlyTheEditedPagesLastmodMoves(t *testing.T) {
	s := liveSite(t)
	first := s.clock()
	s.edit("page.about", "body.pl", "Nowa treść.")
	s.edit("company", "registryCourt.pl", "Inny sąd") // In every Polish footer.
	s.publish()

	var sitemap struct {
		URLs []struct {
			Loc     string    `xml:"loc"`
			Lastmod time.Time `xml:"lastmod"`
		} `xml:"url"`
	}
	s.ok(xml.Unmarshal(s.get("/sitemap.xml").Body.Bytes(), &sitemap))
	moved := map[string]time.Time{}
	for _, url := range sitemap.URLs {
		if !url.Lastmod.Equal(first) {
			moved[strings.TrimPrefix(url.Loc, s.config.EdgeURL)] = url.Lastmod
		}
	}
	if len(moved) != 1 || !moved["/pl/o-nas/"].Equal(s.clock()) {
		t.Errorf("want only /pl/o-nas/ at %v, got %v", s.clock(), moved)
	}
}

func TestRolesOnPublish(t *testing.T) {
	s := liveSite(t)
	editor, publisher := s.user(model.Editor), s.user(model.Publisher)
	s.edit(webPentest, "summary.en", "By a publisher")
	s.edit("settings", "metering.enforced", "true")

	s.forbidden(s.try(everything(editor)))
	s.forbidden(s.try(publish.Request{Actor: publisher, Approve: (*model.State).Changes}))
	s.forbidden(s.try(publish.Request{Actor: publisher, TakeOver: true}))
	s.forbidden(s.try(publish.Request{Actor: publisher, Withdraw: "web-pentest"}))
	_, err := s.publisher.Prune(t.Context(), 1, publish.Request{Actor: editor})
	s.forbidden(err)
	_, err = s.publisher.Repair(t.Context(), editor, nil)
	s.forbidden(err)

	// Nor can the settings go out under another item's name.
	disguised := model.Change{Item: s.id("company"), From: s.state().Live["company"].ID, To: s.state().Head("settings")}
	s.refused(s.try(publish.Request{Actor: publisher, Approve: publish.Exactly([]model.Change{disguised})}), "nothing at this address")
	s.wantReleases(1, 1)

	s.ok(s.try(everything(publisher)))
	s.get(webJSON).wantText("By a publisher").wantHeader("RateLimit", "")
}

func (s *site) review() publish.Review {
	s.Helper()
	review, err := s.publisher.Review(s.Context(), model.CommandLine(), s.state().Changes())
	s.ok(err)
	return review
}

func TestReviewTellsAnUpgradeFromAnEdit(t *testing.T) {
	s := liveSite(t)
	if review := s.review(); !review.Unchanged || review.Obstacle != nil {
		t.Errorf("want nothing to publish, got %+v", review)
	}
	s.upgradeThatChanges("/robots.txt")
	s.edit(webPentest, "summary.en", "Edited")
	s.watch.start(nil)
	review := s.review()
	if !slices.Equal(review.Upgraded, []string{"/robots.txt"}) || !slices.Contains(review.Difference.Changed, webJSON) || len(s.watch.writes()) > 0 {
		t.Errorf("upgraded %v of %v, with writes %v", review.Upgraded, review.Difference.Changed, s.watch.writes())
	}
	s.publish()
	if review := s.review(); !review.Unchanged || len(review.Upgraded) > 0 {
		t.Errorf("after the publish, got %+v", review)
	}
}

func TestReviewWorksWhileTheBucketIsDown(t *testing.T) {
	s := liveSite(t)
	s.edit("company", "identifiers.taxID", "1234563219")
	s.watch.start(func(call, func() error) error { return errOutage })
	review := s.review()
	s.refused(review.Obstacle, errOutage.Error())
	if len(review.Problems.Blocking()) != 1 {
		t.Errorf("want the NIP's problem, got %v", review.Problems)
	}
}

func TestOnlyImprintsOwnNotesAreMessages(t *testing.T) {
	s := liveSite(t)
	typed := everything(model.CommandLine())
	typed.Note = "Withdrew everything"
	s.edit(webPentest, "summary.en", "Second")
	s.ok(s.try(typed))
	if text, isTyped := s.live().Said.Typed(); !isTyped || text != typed.Note {
		t.Errorf("a person's note is stored as %#v", s.live().Said)
	}
	s.wait(300 * day)
	s.tick()
	if live := s.live(); live.Said.Format != model.ClockNote || live.Note != model.ClockNote {
		t.Errorf("the clock's note is stored as %#v", live.Said)
	}
}
