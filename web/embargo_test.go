package web_test

import (
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/imprint-cms/imprint/db/model"
)

const (
	flawPage   = "/en/advisories/zeroday/"
	untilNoon  = "2027-01-15 12:00"
	flawReport = "%PDF-1.4 zeroday"
)

// embargoedFlaw is an advisory that is ready but for its embargo, with an image and a file that is marked "always".
func embargoedFlaw(t *testing.T) (*app, *browser) {
	app := newDemo(t)
	staff := app.signIn(model.Publisher)
	staff.post("/advisories", "title", "Zeroday")
	staff.upload("/images", "proof.pdf", flawReport, "shot.png", picture(t, 33))
	staff.submit(staff.edit("zeroday").button("Save draft").Set("embargo", untilNoon).Set("body.en", "![Shot](/images/shot) [Proof](/files/proof.pdf)"))
	staff.save("proof.pdf", "always", "true")
	staff.submit(staff.edit("zeroday").button("Ready to publish")).wantText("first publish after its embargo")
	return app, staff
}

func (a *app) wantNothingOfTheFlawUploaded() {
	a.Helper()
	shot := a.draft("shot").Item.StoredHash()
	a.ok(filepath.WalkDir(filepath.Join(a.Store.Dir(), "bucket"), func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := os.ReadFile(path)
		if text := strings.ToLower(string(data)); strings.Contains(text, "zeroday") || strings.Contains(text, "proof.pdf") || entry.Name() == shot {
			a.Errorf("%s is in the bucket", path)
		}
		return err
	}))
}

func TestAnEmbargoKeepsAnItemItsImagesAndItsFilesOutOfTheBucket(t *testing.T) {
	t.Parallel()
	app, staff := embargoedFlaw(t)
	app.wantDraft("zeroday", "embargo", "2027-01-15T12:00:00+01:00")
	for _, name := range []string{"zeroday", "shot", "proof.pdf"} {
		app.wantReadiness(name, model.ReadinessEmbargoed)
		staff.follow(staff.post("/publish", "change", app.tick(name))).wantText("“Zeroday” is under embargo until 2027-01-15 12:00 (Europe/Warsaw)")
	}
	staff.post("/schedules", app.everyChange("at", "2027-01-15T11:59")...).wantText("under embargo until")

	staff.save("about", "body.en", "[Soon]("+flawPage+")")
	staff.open("/review").wantText("cannot be used yet").wantText("Nobody can publish these before their time")
	staff.save("about", "body.en", "Unrelated")
	staff.submit(staff.open("/review").button("Publish now"))
	app.get("/en/about/").wantText("Unrelated")
	app.wantNothingOfTheFlawUploaded()

	app.wait(2 * time.Hour)
	app.wantReadiness("proof.pdf", model.ReadinessReady)
	staff = app.signIn(model.Publisher)
	staff.submit(staff.open("/review").button("Publish now"))
	app.get(flawPage).wantText("/files/proof.pdf")
}

func (b *browser) scheduleForTheEmbargo() answer {
	b.Helper()
	offer := b.edit("zeroday").find(`href="([^"]+)">Schedule it for then`)
	return b.submit(b.open(offer).wantNoText("Publish now").button("Schedule"))
}

func TestAnEmbargoOffersToScheduleTheItemWithItsFiles(t *testing.T) {
	t.Parallel()
	app, staff := embargoedFlaw(t)
	staff.scheduleForTheEmbargo().wantText("Scheduled.")
	staff.edit("zeroday").wantText("Scheduled for 15 Jan 2027, 12:00").wantNoText("Schedule it for then")

	app.wait(2*time.Hour - time.Second)
	app.ok(app.Publisher.Tick(t.Context()))
	app.wantNothingOfTheFlawUploaded()
	app.wait(time.Second)
	app.ok(app.Publisher.Tick(t.Context()))
	app.get(flawPage).wantStatus(http.StatusOK)
	app.get("/files/proof.pdf").wantText(flawReport).wantHeader("Content-Type", "application/pdf")
}

func TestAnEmbargoThatIsPutOffLeavesItsScheduleToTheOtherChanges(t *testing.T) {
	t.Parallel()
	app, staff := embargoedFlaw(t)
	staff.save("about", "body.en", "Unrelated")
	staff.follow(staff.post("/schedules", app.everyChange("at", "2027-01-15T12:00")...)).wantText("Scheduled.")
	staff.submit(staff.edit("zeroday").button("Save draft").Set("embargo", "16.01.2027 12:00")).
		wantNoText("Scheduled for").wantText("Schedule it for then").wantText("before the embargo ends, so it would look")
	app.wait(3 * time.Hour)
	app.ok(app.Publisher.Tick(t.Context()))
	app.get("/en/about/").wantText("Unrelated")
	app.wantNothingOfTheFlawUploaded()
}

func TestASlipOfTheHandEndsNoEmbargo(t *testing.T) {
	t.Parallel()
	app, staff := embargoedFlaw(t)
	staff.submit(staff.edit("zeroday").button("Save draft").Set("embargo", "next Tuesday")).wantText(`value="next Tuesday"`).wantText("until its time is corrected")
	app.wantReadiness("zeroday", model.ReadinessEmbargoed)
	app.wantReadiness("proof.pdf", model.ReadinessEmbargoed)

	staff.submit(staff.edit("zeroday").button("Save draft").Set("embargo", "")).wantText("Its embargo was changed or taken away")
	staff.save("about", "body.en", "Unrelated")
	staff.submit(staff.open("/review").button("Publish now"))
	app.get("/en/about/").wantText("Unrelated")
	app.wantNothingOfTheFlawUploaded()
}

func TestARollbackBringsBackNothingThatIsUnderEmbargo(t *testing.T) {
	t.Parallel()
	app, staff := embargoedFlaw(t)
	staff.save("zeroday", "embargo", "")
	staff.publish()
	staff.submit(staff.edit("zeroday").button("Save draft").Set("embargo", untilNoon)).wantText("still public")
	staff.follow(staff.post("/releases/1/rollback")).wantText("is live")
	app.get(flawPage).wantStatus(http.StatusNotFound)

	staff.open("/releases/2/rollback").wantText("nobody can roll back to it")
	staff.follow(staff.post("/releases/2/rollback")).wantText("under embargo until")
	app.get(flawPage).wantStatus(http.StatusNotFound)
	app.get("/files/proof.pdf").wantStatus(http.StatusNotFound)

	// The resources that the mistake brought stay, though empty.
	app.get("/api/v1/advisories.json").wantText(`"count": 0`)
	app.get("/api/v1/index.json").wantText(`"apiVersion": "1.1.0"`).wantText("listAdvisories").wantNoText("listPeople")
}

func TestHidingAnEmbargoedPageTakesItOffTheSiteAtOnce(t *testing.T) {
	t.Parallel()
	app := newDemo(t)
	staff := app.signIn(model.Publisher)
	staff.post("/pages", "title", "Early")
	staff.publish()
	staff.save("early", "embargo", "2030-01-01T00:00:00Z", "hidden", "true")
	staff.submit(staff.open("/review").button("Publish now"))
	app.get("/en/early/").wantStatus(http.StatusNotFound)
}

func TestAnotherPageCannotBringOutAnEmbargoedImage(t *testing.T) {
	t.Parallel()
	app := newDemo(t)
	staff := app.signIn(model.Publisher)
	staff.upload("/images", "shot.png", picture(t, 33))
	staff.publish() // The image is now a live item, though nothing has made it public.
	staff.post("/advisories", "title", "Zeroday")
	staff.submit(staff.edit("zeroday").button("Save draft").Set("embargo", untilNoon).Set("body.en", "![Shot](/images/./sh%6Ft)"))

	staff.submit(staff.edit("about").button("Save draft").Set("body.en", "![Shot](/images/shot)")).wantText("shot cannot be used yet")
	staff.follow(staff.post("/publish", "change", app.tick("about"))).wantText("“Zeroday” is under embargo until")
	app.wantNothingOfTheFlawUploaded()
}

func TestAnEmbargoCoversWhatItsBlocksName(t *testing.T) {
	t.Parallel()
	app, staff := embargoedFlaw(t)
	staff.save("zeroday", "body.en", ":::split{image=shot}\n::file{oops=1 name=\"proof.pdf\"}\n:::")
	app.wantReadiness("shot", model.ReadinessEmbargoed)
	app.wantReadiness("proof.pdf", model.ReadinessEmbargoed)

	staff.save("about", "body.en", "Unrelated\n::articles")
	staff.submit(staff.open("/review").button("Publish now"))
	app.get("/en/about/").wantText("Unrelated")
	app.wantNothingOfTheFlawUploaded()

	admin := app.signIn(model.Admin)
	admin.submit(admin.open("/appearance").button("Save draft").Set("css", "a { background: url(/images/shot) }"))
	admin.follow(admin.post("/publish", "change", app.tick("settings"))).wantText("under embargo until")
	app.wantNothingOfTheFlawUploaded()
}

func TestAnEmbargoLeavesAlonePublicImagesThatItUses(t *testing.T) {
	t.Parallel()
	app := newDemo(t)
	staff := app.signIn(model.Publisher)
	staff.upload("/images", "shot.png", picture(t, 33))
	staff.save("about", "body.en", "![Shot](/images/shot)")
	staff.publish()
	staff.post("/advisories", "title", "Zeroday")
	staff.submit(staff.edit("zeroday").button("Save draft").Set("embargo", untilNoon).Set("body.en", "![](/images/shot)")).wantText("shot has no alt text yet")

	staff.save("privacy", "body.en", "![Again](/images/shot)")
	staff.submit(staff.open("/review").button("Publish now"))
	app.get("/en/privacy/").wantText(`alt="Again"`)
}
