package web_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/imprint-cms/imprint/db/model"
)

// withToken makes a token, and returns a program that has nothing else.
func (b *browser) withToken(name string) *browser {
	b.Helper()
	secret := b.follow(b.post("/account/tokens", "token-name", name, "days", "30")).find(`id="token" readonly value="(\w+)"`)
	program := b.browser()
	program.header.Set("Authorization", "Bearer "+secret)
	return program
}

// patch sends the members of a content file, as curl does by default.
func (b *browser) patch(query, members string) answer {
	return b.send(http.MethodPatch, "/drafts.json"+query, "application/x-www-form-urlencoded", strings.NewReader(`{"format": 1, `+members+`}`))
}

func (b *browser) patchAbout(text string) {
	b.Helper()
	b.patch("", fmt.Sprintf(`"pages": [{"id": "about", "body": {"en": %q}}]`, text)).wantStatus(http.StatusOK)
}

func TestATokenShowsItsUseAndEndsWithItsOwnersAccess(t *testing.T) {
	t.Parallel()
	app := newDemo(t)
	boss := app.signIn(model.Admin)
	for name, end := range map[string]func(owner *browser, email string){
		"revoked":  func(owner *browser, _ string) { owner.submit(owner.open("/account").button("Revoke")) },
		"reset":    func(_ *browser, email string) { boss.changeUser(email, "reset") },
		"disabled": func(_ *browser, email string) { boss.changeUser(email, "disable"); boss.changeUser(email, "enable") },
	} {
		owner, email := app.browser(), name+"@example.com"
		owner.signInAs(app.addUser(email, model.Editor).Email, password)
		program := owner.withToken("CI")
		owner.open("/account").wantText("Never used").wantNoText("imprint_")
		program.open("/drafts.json").wantStatus(http.StatusOK)
		owner.open("/account").wantText("Last used 15 Jan 2027, 10:00, from 127.1.0.")
		boss.post(owner.open("/account").button("Revoke").Action) // It is not theirs.
		program.open("/drafts.json").wantStatus(http.StatusOK)
		end(owner, email)
		program.open("/drafts.json").wantRefusal(http.StatusUnauthorized, "has been revoked")
	}

	program := boss.withToken("CI")
	boss.post("/account/tokens", "token-name", " CI", "days", "0").wantRefusal(http.StatusUnprocessableEntity, "called “CI” already")
	boss.post("/users/second-factor", "required", "yes")
	program.open("/drafts.json").wantRefusal(http.StatusForbidden, "requires a second factor")
	app.wait(30 * 24 * time.Hour)
	program.open("/drafts.json").wantRefusal(http.StatusUnauthorized, "expired on 2027-02-14")
}

func TestWhatATokenWritesIsHeldAndShownAsItsOwners(t *testing.T) {
	t.Parallel()
	app := newDemo(t)
	boss := app.signIn(model.Admin)
	program := boss.withToken("Helper")
	boss.save("about", "title.en", "Mine")
	stale := boss.open("/review").button("Publish now")
	program.patch("", `"pages": [{"id": "about", "body": {"en": "Unread"}}]`).wantText("had a change that was ready")

	const byline = "admin@example.com through “Helper”"
	boss.submit(stale).wantText(byline + " changed")
	boss.save("consulting", "name.en", "Other")
	boss.publishReady()
	app.get("/en/about/").wantNoText("Unread")
	app.wantReadiness("about", model.ReadinessHeld)
	for _, path := range []string{"/items/" + app.id("about") + "/history", "/items/" + app.id("about"), "/review", "/audit", "/transfer", "/"} {
		boss.open(path).wantText(byline)
	}
	boss.open("/audit.csv").wantText(",Helper")

	boss.submit(boss.reviewOf("about").wantText("you cannot approve it").button("I have read it"))
	boss.publishReady()
	app.get("/en/about/").wantText("Unread")
}

func TestATokensTextRidesOutOnNoSchedule(t *testing.T) {
	app, publisher, editor := twoPeople(t)
	program := editor.withToken("Helper")
	editor.save("about", "title.en", "Seen")
	publisher.schedule("about", "2027-01-15T10:30")
	program.patchAbout("Unread")
	app.wait(30 * time.Minute)
	app.ok(app.Publisher.Tick(t.Context()))
	app.get("/en/about/").wantText("Seen").wantNoText("Unread")
	app.wantReadiness("about", model.ReadinessHeld)
}

func TestATokensFileGoesOutWithNoOtherChange(t *testing.T) {
	app, publisher, editor := twoPeople(t)
	program := editor.withToken("Helper")
	editor.upload("/images", "key.txt", "Old")
	editor.save("about", "body.en", "[key](/files/key.txt)", "body.pl", "[klucz](/files/key.txt)")
	publisher.publishReady()
	editor.save("about", "title.en", "Ready")
	program.patch("", `"files": [{"name": "key.txt", "data": "TmV3"}, {"name": "more.txt", "always": true, "data": "TW9yZQ=="}]`).wantStatus(http.StatusOK)
	publisher.publishReady()
	app.get("/en/about/").wantText("Ready")
	app.get("/files/key.txt").wantText("Old")
	app.get("/files/more.txt").wantStatus(http.StatusNotFound)
}

func TestDiscardingATokensTextEndsItsHoldButNobodyElses(t *testing.T) {
	app, _, editor := twoPeople(t)
	program := editor.withToken("Helper")
	program.patchAbout("Unread")
	written := fmt.Sprint(app.draft("about").ID)
	editor.act("about", "discard")
	app.wantReadiness("about", model.ReadinessReady)
	editor.act("about", "restore", "revision", written)
	app.wantDraft("about", "body.en", "Unread")
	app.wantReadiness("about", model.ReadinessHeld)

	editor.press("about", "Not ready")
	program.patchAbout("More")
	editor.act("about", "discard")
	app.wantReadiness("about", model.ReadinessHeld)
}

func TestDraftsJSONMergesWhatItIsGivenAndNothingElse(t *testing.T) {
	t.Parallel()
	app := newDemo(t)
	boss := app.signIn(model.Admin)
	boss.upload("/images", "a.png", picture(t, 10))
	boss.post("/account", "language", "pl")
	program := boss.withToken("CI")
	whole := program.open("/drafts.json").wantText(`"name": "a"`).wantNoText(`"data"`).body
	written := app.watch()
	program.send(http.MethodPatch, "/drafts.json", "application/json", strings.NewReader(whole)).wantText(`"changes":[]`)

	const change = `"services": [{"id": "consulting", "summary": {"en": "Short"}}, {"id": "web-pentest"}], "advisories": [{"title": {"en": "A flaw"}}]`
	dry := program.patch("?dryRun=true", change).wantText(`{"key":"service.consulting","action":"change","fields":["summary.en"]}`).
		wantText(`{"key":"advisory.a-flaw","action":"add"`).wantText(`"field":"date","label":"Date","message":"Fill this in: it is required.","warning":false`)
	for query, refusal := range map[string]string{"?dryrun=true": "only parameter", "?dryRun": "only parameter", "?dryRun=true&x": "only parameter"} {
		program.patch(query, change).wantRefusal(http.StatusUnprocessableEntity, refusal)
	}
	program.patch("", change+`, "settings": {"countReaders": true}`).wantRefusal(http.StatusForbidden, "Only an admin")
	program.patch("", `"posts": [{"titel": "x"}]`).wantRefusal(http.StatusUnprocessableEntity, "posts[0].titel: This key is unknown")
	program.patch("", `"services": [{"id": "consulting", "image": "typo"}]`).wantRefusal(http.StatusUnprocessableEntity, "to refer to")
	if written() {
		t.Error("a dry run or a refusal wrote something")
	}

	// The dry run's bookmark protects what is typed after it.
	var shown struct{ Exported string }
	app.ok(json.Unmarshal([]byte(dry.body), &shown))
	before := app.draft("consulting").Item
	boss.save("consulting", "summary.en", "Newer")
	program.patch("", fmt.Sprintf(`"exported": %q, `, shown.Exported)+change).wantText(`"leftAlone":["service.consulting"]`)
	app.wantDraft("consulting", "summary.en", "Newer")

	program.patch("", change).wantStatus(http.StatusOK).wantNoText("advisory.a-flaw").wantNoText("navigation")
	if changed := model.Diff(before, app.draft("consulting").Item); len(changed) != 1 || changed[0].After != "Short" {
		t.Errorf("the service has changed by %v", changed)
	}
}

func TestARollbacksHoldOutlastsATokensWhicheverCameFirst(t *testing.T) {
	for _, tokenFirst := range []bool{true, false} {
		t.Run(fmt.Sprint(tokenFirst), func(t *testing.T) {
			app, publisher, editor := twoPeople(t)
			editor.save("about", "title.en", "Wrong")
			wrong := app.draft("about")
			publisher.publishReady()
			steps := []func(){func() { publisher.rollBackTo("1") }, func() { editor.withToken("Helper").patchAbout("More") }}
			if tokenFirst {
				slices.Reverse(steps)
			}
			steps[0]()
			steps[1]()
			editor.act("about", "discard")
			editor.save("about", "title.en", "Fine")
			before := app.state().Readiness(wrong.Item.ID)
			editor.act("about", "restore", "revision", fmt.Sprint(wrong.ID))
			if after := app.state().Readiness(wrong.Item.ID); before != model.ReadinessReady || after != model.ReadinessHeld {
				t.Errorf("a new edit is %s, and the text that was rolled back is %s", before, after)
			}
		})
	}
}
