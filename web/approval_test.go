package web_test

import (
	"fmt"
	"net/http"
	"testing"
	"time"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/views/admin"
)

const needsApproval = "needs a second person's approval"

func (b *browser) reviewOf(name string) answer {
	b.Helper()
	return b.open(admin.ItemReviewURL(b.draft(name).Item.ID))
}

func (b *browser) askForReview(name string, reviewer model.Role) answer {
	b.Helper()
	id := b.user(string(reviewer) + "@example.com").ID
	return b.submit(b.reviewOf(name).button("Ask for review").Set("reviewer", fmt.Sprint(id)).Set(admin.RequestNoteField, "Mind the dates"))
}

func (b *browser) approve(name string) answer {
	b.Helper()
	return b.submit(b.reviewOf(name).button("Approve"))
}

// publishOnly sends what a script would, past any button that is switched off.
func (b *browser) publishOnly(name string) answer {
	b.Helper()
	return b.follow(b.post("/publish", "only", b.id(name), "change", b.tick(name)))
}

func requiringApproval(t *testing.T) (app *app, publisher, editor *browser) {
	app, publisher, editor = twoPeople(t)
	app.signIn(model.Admin).post("/users/approval", "required", "yes").wantDone()
	return app, publisher, editor
}

func TestARequestReachesItsReviewerAndTheAnswerItsAsker(t *testing.T) {
	t.Parallel()
	app := newDemo(t, withMail)
	publisher, editor := app.signIn(model.Publisher), app.signIn(model.Editor)
	editor.save("about", "title.en", "About the firm")
	editor.askForReview("about", model.Publisher)
	editor.askForReview("about", model.Publisher)
	app.wantMail("publisher: 1 change waits for your review")
	if mail := fmt.Sprint(app.smtp.Mails()); containsAny(mail, "About", "Mind the dates") {
		t.Errorf("the mail tells of the item: %s", mail)
	}
	app.wantReadiness("about", model.ReadinessHeld)

	publisher.open("/").wantText("Waiting for your review").wantText(admin.ItemReviewURL(app.draft("about").Item.ID))
	changes := publisher.reviewOf("about").wantText("<del>us</del><ins>the firm</ins>").wantText("Mind the dates").button("Ask for changes")
	publisher.submit(changes).wantText("Say what should change")
	publisher.submit(changes.Set(admin.VerdictNoteField, "Too stiff"))
	publisher.open("/").wantNoText("Waiting for your review")
	app.wantMail("editor: Your request for a review has been answered")
	editor.open("/").wantText("Changes asked for")
	editor.edit("about").wantText("Too stiff")

	editor.save("about", "title.en", "Who we are")
	editor.open("/").wantText("Edited since: ask again")
	editor.askForReview("about", model.Publisher)
	publisher.approve("about").wantText("The live site follows with the next publish")
	editor.open("/").wantText(">Approved<")
	publisher.publishReady()
	app.get("/en/about/").wantText("Who we are")
	editor.save("about", "title.en", "Later")
	editor.open("/").wantNoText("Reviews that you asked for")
	editor.edit("about").wantNoText("approved it")
}

func TestNothingGoesOutWithoutAnApprovalOfExactlyThatText(t *testing.T) {
	app, publisher, editor := requiringApproval(t)
	publisher.save("about", "title.en", "First")
	app.wantReadiness("about", model.ReadinessUnapproved)
	publisher.publishOnly("about").wantText(needsApproval)
	publisher.follow(publisher.post("/schedules", "change", app.tick("about"), "at", "2027-02-01T09:00")).wantRefusal(http.StatusUnprocessableEntity, needsApproval)

	stale := editor.reviewOf("about").button("Approve")
	publisher.submit(stale).wantText("all your own work")
	publisher.save("about", "title.en", "Second")
	editor.submit(stale).wantText("publisher@example.com changed")
	editor.approve("about")
	app.wantReadiness("about", model.ReadinessReady)

	publisher.save("about", "title.en", "Third")
	publisher.save("about", "title.en", "Second")
	publisher.publishOnly("about").wantText(needsApproval)
	publisher.edit("about").wantText("that approval no longer counts")

	// Confirming a translation is no edit, and makes nobody an author.
	editor.submit(editor.edit("about").button("Still correct"))
	editor.approve("about")
	publisher.publishReady()
	app.get("/en/about/").wantText("Second")

	publisher.rollBackTo("1")
	app.get("/en/about/").wantNoText("Second")
	publisher.publishOnly("about").wantText(needsApproval)
}

func TestEachSaveNeedsTheApprovalOfSomeoneElse(t *testing.T) {
	app, publisher, editor := requiringApproval(t)
	editor.save("about", "title.en", "By the editor")
	publisher.withToken("Helper").patchAbout("By the publisher's token")
	app.signIn(model.Admin).changeUser("publisher@example.com", "address", "address", "other@example.com")
	publisher.approve("about").wantText("Their own part needs someone else's approval")
	publisher.publishOnly("about").wantText(needsApproval)
	editor.reviewOf("about").wantText("Approve theirs")
	editor.approve("about")
	publisher.publishOnly("about")
	app.get("/en/about/").wantText("By the editor")
}

func TestADeletionAndTheSettingsNeedApprovalToo(t *testing.T) {
	app, publisher, editor := requiringApproval(t)
	boss, id := app.signIn(model.Admin), app.id("mobile-pentest")
	editor.act("mobile-pentest", "delete")
	boss.save("settings", "countReaders", "true")
	boss.publish().wantText(needsApproval)
	editor.open("/approvals").wantText("Settings").wantNoText(id)

	shown := boss.open("/review").button("Check the ticked")
	publisher.submit(publisher.open("/approvals").button("Approve the ticked").Tick(admin.ApprovedField, "", true)).wantText("Approved: 2")
	boss.submit(shown) // Its boxes could not be ticked, so it holds nothing.
	boss.publishReady()
	app.get("/en/mobile-pentest/").wantStatus(http.StatusMovedPermanently)
	app.wantReadiness("settings", model.ReadinessReady)
}

func TestTheRuleHoldsForASchedule(t *testing.T) {
	app, publisher, editor := twoPeople(t)
	editor.save("about", "title.en", "Unapproved")
	publisher.schedule("about", "2027-01-15T10:20")
	boss := app.signIn(model.Admin)
	boss.follow(boss.post("/users/approval", "required", "yes")).wantText("includes what is scheduled already")
	boss.open("/").wantText("It will not go out unless")
	for _, name := range []string{"consulting", "web-pentest"} {
		editor.save(name, "name.en", "Approved")
		publisher.approve(name)
		publisher.schedule(name, "2027-01-15T10:30")
	}
	editor.save("consulting", "name.en", "Edited later")
	object := boss.reviewOf("web-pentest").wantText("takes it out of its schedule").button("Ask for changes")
	boss.submit(object.Set(admin.VerdictNoteField, "No")).wantText("no longer scheduled")

	app.wait(30 * time.Minute)
	app.ok(app.Publisher.Tick(t.Context()))
	app.get("/en/about/").wantNoText("Unapproved")
	boss.open("/").wantText("It did not publish").wantText(needsApproval)
	app.get("/en/consulting/").wantText("Approved").wantNoText("Edited later")
	app.get("/en/web-pentest/").wantNoText("Approved")
	app.wantReadiness("consulting", model.ReadinessUnapproved)
	app.wantReadiness("web-pentest", model.ReadinessHeld)
}

func TestAnApprovalOverrulesNoHoldThatItDidNotSee(t *testing.T) {
	app, publisher, editor := twoPeople(t)
	editor.save("about", "title.en", "New")
	editor.askForReview("about", model.Publisher)
	shown := publisher.reviewOf("about").button("Approve")
	editor.press("about", "Not ready")
	publisher.submit(shown).wantText("It is marked as not ready")
	app.wantReadiness("about", model.ReadinessHeld)
}

func TestTheRuleNeedsTwoPeople(t *testing.T) {
	t.Parallel()
	newApp(t).signIn(model.Admin).post("/users/approval", "required", "yes").wantRefusal(http.StatusUnprocessableEntity, "Invite a colleague first")
}

// withLiveKey has About link to key.txt, which says "Old".
func withLiveKey(t *testing.T) (app *app, publisher, editor *browser) {
	app, publisher, editor = twoPeople(t)
	editor.upload("/images", "key.txt", "Old")
	editor.save("about", "body.en", "[key](/files/key.txt)", "body.pl", "[klucz](/files/key.txt)")
	publisher.publishReady()
	return app, publisher, editor
}

func (b *browser) replaceKey(text string) {
	b.upload("/items/"+b.id("key.txt")+"/file", "key.txt", text)
}

func TestLettingAPageGoLeavesAFileThatIsHeldApart(t *testing.T) {
	byToken := func(editor *browser) {
		editor.withToken("Helper").patch("", `"files": [{"name": "key.txt", "data": "TmV3"}]`)
	}
	holds := map[string]func(*browser){
		"by hand":    func(editor *browser) { editor.replaceKey("New"); editor.press("key.txt", "Not ready") },
		"by a token": byToken,
		"with another item": func(editor *browser) {
			editor.importContent(`"advisories": [{"id": "flaw", "title": {"en": "Flaw"}, "embargo": "2026-01-15T09:30:00Z", "body": {"en": "[a](/files/key.txt)"}}]`)
			editor.press("flaw", "Not ready")
			editor.replaceKey("New")
		},
	}
	routes := map[string]func(publisher, editor *browser){
		"approving": func(publisher, editor *browser) {
			editor.askForReview("about", model.Publisher)
			publisher.reviewOf("about").wantText("is held apart from this item")
			publisher.approve("about")
		},
		"marking ready": func(_, editor *browser) {
			editor.press("about", "Not ready")
			editor.submit(editor.reviewOf("about").button("I have read it: mark it as ready"))
		},
		"publishing it alone": func(publisher, _ *browser) { publisher.publishOnly("about") },
	}
	for held, hold := range holds {
		for route, letGo := range routes {
			t.Run(held+", "+route, func(t *testing.T) {
				app, publisher, editor := withLiveKey(t)
				hold(editor)
				editor.save("about", "title.en", "A typo fixed")
				letGo(publisher, editor)
				editor.save("consulting", "summary.en", "Something to publish")
				publisher.publishReady()
				app.get("/en/about/").wantText("A typo fixed")
				app.get("/files/key.txt").wantText("Old")
			})
		}
	}
}

func TestNoDetourLetsAnyonePublishTheirOwnTextAlone(t *testing.T) {
	detours := map[string]func(app *app, publisher, editor *browser){
		"an approval from before a rollback": func(_ *app, publisher, editor *browser) {
			editor.save("about", "body.en", "A typo fixed")
			publisher.approve("about")
			publisher.rollBackTo("1")
		},
		"a discard before a rollback": func(_ *app, publisher, editor *browser) {
			editor.save("about", "body.en", "One")
			editor.act("about", "discard")
			editor.save("about", "body.en", "Two")
			publisher.rollBackTo("1")
			publisher.approve("about")
		},
		"a discard that a colleague takes back": func(app *app, publisher, editor *browser) {
			publisher.save("about", "title.en", "Own again")
			own := fmt.Sprint(app.draft("about").ID)
			publisher.act("about", "discard")
			editor.act("about", "restore", "revision", own)
			publisher.approve("about")
		},
	}
	for name, detour := range detours {
		t.Run(name, func(t *testing.T) {
			app, publisher, editor := twoPeople(t)
			publisher.save("about", "title.en", "Own text")
			publisher.publishReady()
			app.signIn(model.Admin).post("/users/approval", "required", "yes").wantDone()
			detour(app, publisher, editor)
			if !app.state().LacksApproval(app.draft("about").Item.ID) {
				t.Error("it counts as approved")
			}
		})
	}
}

func TestAnApprovalHidesNoObjectionAndPromisesNoBlockedPublish(t *testing.T) {
	app, publisher, editor := requiringApproval(t)
	boss := app.signIn(model.Admin)
	editor.save("about", "body.en", "[Broken](/en/nowhere/)")
	boss.submit(boss.reviewOf("about").button("Ask for changes").Set(admin.VerdictNoteField, "The client has not agreed"))
	publisher.approve("about").wantText("until its problems are fixed").wantNoText("follows with the next publish")
	app.wantReadiness("about", model.ReadinessHeld)
	publisher.open("/review").wantText("Approved by").wantText("The client has not agreed")
	boss.approve("about")
	publisher.open("/review").wantNoText("The client has not agreed")
}

func TestAskingForChangesEndsNoScheduleThatItDidNotSee(t *testing.T) {
	app, publisher, editor := twoPeople(t)
	publisher.save("about", "title.en", "Soon")
	object := editor.reviewOf("about").button("Ask for changes").Set(admin.VerdictNoteField, "Wait")
	publisher.schedule("about", "2027-01-15T10:30")
	editor.submit(object).wantText("nothing was done").wantText("Wait</textarea>")
	app.wantReadiness("about", model.ReadinessScheduled)
}
