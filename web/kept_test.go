package web_test

import (
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/views/admin"
	"github.com/imprint-cms/imprint/web/auth"
	"github.com/imprint-cms/imprint/web/formtest"
)

func (b *browser) decide() answer {
	b.Helper()
	return b.open(b.open("/unsaved").find(`href="([^"]+\?typed=\d+)"`))
}

func (b *browser) wantNothingKept() {
	b.Helper()
	b.open("/unsaved").wantText("Nothing is waiting")
}

// autosave sends a form as its script would, and notes what was acknowledged.
func (b *browser) autosave(form formtest.Form) answer {
	script := b.copyOf(b)
	script.header = http.Header{"Accept": {"application/json"}}
	got := script.submit(form)
	if got.status == http.StatusOK {
		form.Fields.Del(admin.AckedField)
		form.Set(admin.AckedField, form.Fields.Encode())
	}
	return got
}

func TestConflictIsKeptUntilItsAuthorChooses(t *testing.T) {
	app, colleague, author := twoPeople(t)
	form := author.edit("about").button("Save draft").Set("title.en", "Mine").Set("title.pl", "Tylko moje")
	colleague.save("about", "title.en", "Theirs")
	author.submit(form).wantText("Two versions of the same text")
	author.save("about", "title.pl", "Jeszcze inne")
	app.restart()

	colleague.wantNothingKept()
	colleague.open("/items/" + app.id("about") + "?typed=1").wantNoText("Mine")
	author.open("/").wantText("What you typed in “Theirs” is not saved yet")
	author.submit(author.decide().button("Keep it for later")).wantText("Unsaved text (1)").wantNoText("is not saved yet")
	author.edit("about").wantText("is not saved yet")

	author.submit(author.decide().wantNoText("Title (Polish)").button("Keep the chosen text"))
	app.wantDraft("about", "title.en", "Mine")
	app.wantDraft("about", "title.pl", "Jeszcze inne")
	author.wantNothingKept()
}

func TestChoosingDropsNoTextThatWasTypedSince(t *testing.T) {
	_, colleague, author := twoPeople(t)
	form := author.edit("about").button("Save draft")
	colleague.save("about", "title.en", "Theirs")
	author.autosave(form.Set("title.en", "Half a sen")).wantStatus(http.StatusConflict).wantText(`"conflicts":["title.en"]`)
	choice := author.decide().button("Keep the chosen text").Set("title.en", "Theirs")
	author.autosave(form.Set("title.en", "Half a sentence, finished"))
	author.submit(choice)
	author.decide().wantText("Half a sentence, finished")
}

func TestTextForADeletedItemIsRestoredKeptOrDropped(t *testing.T) {
	app, colleague, author := twoPeople(t)
	privacy, faq := author.edit("privacy").button("Save draft"), author.edit("faq").button("Save draft")
	colleague.act("privacy", "delete")
	colleague.act("faq", "delete")

	screen := author.submit(privacy.Set("body.en", "An afternoon")).wantText("was deleted while you were editing").wantText("An afternoon")
	author.open("/bin").wantStatus(http.StatusOK)
	author.submit(screen.button("Restore it, with my text")).wantText("The draft is saved")
	app.wantDraft("privacy", "body.en", "An afternoon")

	drop := author.submit(faq.Set("body.en", "Not needed")).button("Drop my text")
	author.submit(drop).wantText("is dropped")
	author.submit(drop).wantText("no longer waiting")
	author.wantNothingKept()
}

func TestTextPastALimitIsKeptUntilItFits(t *testing.T) {
	app, _, author := twoPeople(t)
	long := strings.Repeat("x", model.MaxTextRunes)
	form := author.edit("about").button("Save draft")
	author.autosave(form.Set("description.en", long+"1")).wantStatus(http.StatusUnprocessableEntity).wantText(`"kept":`)
	author.autosave(form.Set("description.en", long+"12"))
	author.open("/").wantText("Unsaved text (1)")

	again := author.decide().wantText(long + "12").button("Save draft")
	again = author.submit(again).wantText("the limit is 2000").wantText("Unsaved text (1)").button("Save draft")
	author.submit(again.Set("description.en", long))
	app.wantDraft("about", "description.en", long)
	author.wantNothingKept()
}

func TestTextIsNeverSavedInTheNameOfWhoeverSignedInSince(t *testing.T) {
	t.Parallel()
	app := newDemo(t)
	app.addUser("editor@example.com", model.Editor)
	shared := app.signIn(model.Admin).navigating()
	form := shared.edit("settings").button("Save draft").Set("securityContact", "typed@example.com")
	app.wait(auth.IdleLimit)
	shared.signInAs("editor@example.com", password)
	shared.autosave(form).wantStatus(http.StatusUnauthorized).wantText("Someone else has signed in")
	shared.submit(form).wantText("The text is kept").wantNoText("typed@")
	shared.wantNothingKept()
	app.wantDraft("settings", "securityContact", "")

	forged := shared.edit("about").button("Save draft").Set(admin.FormField, fmt.Sprint(app.user("admin@example.com").ID, "-A-00"))
	shared.submit(forged.Set("title.en", "Planted")).wantText("Copy your text")

	author := app.signIn(model.Admin)
	author.open("/").wantText("Unsaved text (1)")
	author.submit(author.decide().button("Save draft"))
	app.wantDraft("settings", "securityContact", "typed@example.com")
}

func TestOpenFormHearsOfColleaguesAndKeepsNoSignInAlive(t *testing.T) {
	app, colleague, author := twoPeople(t)
	form := author.edit("about").wantNoText("Also open").button("Save draft")
	checkIn := func() answer {
		fields := url.Values{admin.FormField: form.Fields[admin.FormField], admin.SeenField: form.Fields[admin.SeenField]}
		return author.autosave(formtest.Form{Action: form.Action + "/presence", Fields: fields})
	}
	colleague.edit("about").wantText("Also open right now: editor@example.com")
	checkIn().wantText("publisher@example.com").wantNoText(`"behind"`)
	colleague.save("about", "title.en", "Changed")
	checkIn().wantText(`"behind":true`).wantText("Edited, by publisher@example.com")

	app.wait(auth.IdleLimit / 2)
	checkIn().wantStatus(http.StatusOK).wantNoText("Also open")
	app.wait(auth.IdleLimit / 2)
	checkIn().wantStatus(http.StatusUnauthorized)
}

func TestEverySaveCanBeReachedAndACutStartsAGroup(t *testing.T) {
	app, _, author := twoPeople(t)
	const paragraphs = "The first paragraph of an afternoon.\n\nAnd the second one."
	form := author.edit("about").button("Save draft")
	for _, text := range []string{paragraphs[:9], paragraphs[:30], paragraphs, "x", "xy"} {
		author.autosave(form.Set("body.en", text))
	}
	history := author.open("/items/" + app.id("about") + "/history").wantText("Removed much text").wantText("2 saves")
	saves := author.open(history.find(`href="([^"]+)">3 saves`))
	saves.want(strings.Count(saves.body, ">Restore<") == 3, "three saves to restore")
	author.submit(history.button("Restore"))
	app.wantDraft("about", "body.en", paragraphs)
}

func TestStalenessFollowsTheOrderOfTyping(t *testing.T) {
	app, _, author := twoPeople(t)
	author.save("about", "title.en", "About the firm")
	form := author.edit("about").button("Save draft")
	for _, step := range [][3]string{
		{"title.pl", "O fir", ""}, {"title.pl", "O firmie", ""},
		{"title.en", "About our", "title.pl"}, {"title.en", "About our firm", "title.pl"},
		{"title.pl", "O naszej", ""}, {"title.pl", "O naszej firmie", ""},
	} {
		author.autosave(form.Set(step[0], step[1]))
		if stale := app.draft("about").Item.Stale; strings.Join(slices.Collect(maps.Keys(stale)), " ") != step[2] {
			t.Errorf("after %q the stale texts are %v", step[1], stale)
		}
	}
}

func TestSignedOutBrowserReplacesNoKeptTextAndCannotFillTheDatabase(t *testing.T) {
	app, colleague, author := twoPeople(t)
	form := author.edit("about").button("Save draft").Set("title.en", "Mine")
	colleague.save("about", "title.en", "Theirs")
	author.submit(form)
	author.post("/sign-out")
	for i := range 6 {
		author.post(form.Action, admin.BaseField, "0", admin.DecidesField, "1 1", "body.en", strings.Repeat(fmt.Sprint(i), 7<<20))
	}
	app.signIn(model.Editor).open(form.Action + "?typed=1").wantText("Mine").wantText("Unsaved text (5)")
}

func TestOnTranslationsEnglishTypedAfterThePolishOutdatesIt(t *testing.T) {
	app, _, translator := twoPeople(t)
	row := func() formtest.Form {
		return translator.edit("about").button("Save draft").Set(admin.RowField, "title.en")
	}
	form := row()
	for _, step := range [][3]string{
		{"title.pl", "O firmie", "title.en"}, {"title.en", "About the", "title.pl"}, {"title.en", "About the firm", "title.pl"}, {"title.pl", "O tej firmie", ""},
	} {
		translator.autosave(form.Set(step[0], step[1]))
		if stale := app.draft("about").Item.Stale; strings.Join(slices.Collect(maps.Keys(stale)), " ") != step[2] {
			t.Errorf("after %q the stale texts are %v", step[1], stale)
		}
	}

	// English that was found stale is being translated.
	translator.save("about", "title.pl", "Kim jesteśmy")
	translator.autosave(row().Set("title.en", "Who we are"))
	if stale := app.draft("about").Item.Stale; len(stale) > 0 {
		t.Errorf("the stale texts are %v", stale)
	}
}

func TestTwoPeopleWriteInOneBody(t *testing.T) {
	app, colleague, author := twoPeople(t)
	author.save("about", "body.en", "One.\n\nTwo.\n\nThree.")
	form := author.edit("about").button("Save draft")
	colleague.save("about", "body.en", "One.\n\nTwo, theirs.\n\nThree.")
	author.autosave(form.Set("body.en", "One, mine.\n\nTwo.\n\nThree.")).wantStatus(http.StatusOK).wantText(`"behind":true`)
	author.autosave(form.Set("body.en", "One, mine again.\n\nTwo.\n\nThree.")).wantStatus(http.StatusOK)
	app.wantDraft("about", "body.en", "One, mine again.\n\nTwo, theirs.\n\nThree.")

	author.autosave(form.Set("body.en", "One, mine at last.\n\nTwo, mine.\n\nThree.")).wantStatus(http.StatusConflict)
	colleague.save("about", "body.en", "One, mine again.\n\nTwo, theirs.\n\nThree, theirs.")
	choice := author.decide().wantText("One, mine at last.\n\nTwo, theirs.\n\nThree, theirs.")
	author.submit(choice.button("Keep the chosen text"))
	app.wantDraft("about", "body.en", "One, mine at last.\n\nTwo, mine.\n\nThree, theirs.")
}

func TestASaveThatIsSentAgainAddsNothingTwice(t *testing.T) {
	app, colleague, author := twoPeople(t)
	author.save("about", "body.en", "One.\n\nTwo.")
	form := author.edit("about").button("Save draft").Set("body.en", "One.\n\nNew.\n\nTwo.")
	author.submit(form)
	colleague.save("about", "body.en", "One.\n\nNew, corrected.\n\nTwo, theirs.")
	author.autosave(form.Set(admin.ResentField, "")).wantStatus(http.StatusOK)
	app.wantDraft("about", "body.en", "One.\n\nNew, corrected.\n\nTwo, theirs.")

	// This one did not arrive the first time.
	author.autosave(form.Set("body.en", "One, mine.\n\nNew.\n\nTwo.")).wantStatus(http.StatusOK)
	app.wantDraft("about", "body.en", "One, mine.\n\nNew, corrected.\n\nTwo, theirs.")
}
