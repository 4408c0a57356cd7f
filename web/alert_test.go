package web_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/imprint-cms/imprint/db"
	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/publish/bucket"
)

func (a *app) scheduleChange(b *browser) {
	a.Helper()
	b.save("web-pentest", "summary.en", "Out on time")
	author := a.user("publisher@example.com").Actor("")
	a.ok(a.Publisher.Schedule(a.Context(), model.Schedule{RunAt: a.now().Add(time.Minute), Author: author, Changes: a.state().Changes()}))
}

func TestOverviewSaysThatAScheduleIsLateAndOffersToTryNow(t *testing.T) {
	t.Parallel()
	app := newDemo(t)
	staff := app.signIn(model.Publisher)
	app.scheduleChange(staff)
	app.wait(time.Minute)
	app.bucketFault.Store(&bucket.Error{Cause: bucket.Busy, Err: fs.ErrClosed})
	staff.follow(staff.post("/schedules/retry")).wantText("did not work either").
		wantText("is late, and is retried for a day").wantText("overloaded").wantText("tries again").wantText("Try now")
	app.signIn(model.Editor).open("/").wantText("is late").wantNoText("Try now")

	app.bucketFault.Store(nil)
	staff.follow(staff.post("/schedules/retry")).wantText("Release 2 is live").wantNoText("is late")
	app.get(webJSON).wantText("Out on time")
}

func TestOverviewAsksAboutADoubtfulDate(t *testing.T) {
	t.Parallel()
	app := newDemo(t)
	app.scheduleChange(app.signIn(model.Publisher))
	app.wait(2 * 365 * 24 * time.Hour)
	staff := app.signIn(model.Admin)
	overview := staff.follow(staff.post("/schedules/retry")).wantText("Schedules, sunsets and pruning are waiting")
	app.get(webJSON).wantNoText("Out on time")

	staff.post("/clock", "shown", "2027-01-15").wantText("nothing was confirmed")
	staff.submit(overview.button("Yes, today is 2029-01-14")).wantText("The date is confirmed").wantNoText("are waiting")
	app.ok(app.Publisher.Tick(t.Context()))
	app.get(webJSON).wantText("Out on time")
	staff.open("/audit").wantText("Confirmed the server's date")
}

func TestDailyPruningIsOnForANewSiteAndOfferedToAnOldOne(t *testing.T) {
	t.Parallel()
	app := newDemo(t)
	admin := app.signIn(model.Admin)
	admin.open("/").wantNoText("Prune daily")
	hosting := admin.open("/hosting").wantText("Daily pruning is on")
	hosting.find(`Bucket</dt><dd>([1-9]\d\d) KB`)
	hosting.find(`Database</dt><dd>([1-9]\d+) KB`)

	app.ok(app.Store.SetOption(t.Context(), db.DailyPrune, ""))
	app.signIn(model.Publisher).open("/").wantNoText("Prune daily")
	admin.submit(admin.open("/").button("Keep everything"))
	admin.open("/").wantNoText("Prune daily")
	admin.submit(admin.open("/hosting").button("Turn on"))
	admin.open("/hosting").wantText("Daily pruning is on").wantText("Turn off")
}

func TestAFailedOffsiteCopyIsNotCalledAFailedBackup(t *testing.T) {
	t.Parallel()
	app := newApp(t)
	vault := filepath.Join(t.TempDir(), "vault")
	app.ok(os.WriteFile(vault, nil, 0o600))
	app.Backups.Offsite, app.Backups.OffsiteName = bucket.NewPrivateDirectory(vault), vault
	admin := app.signIn(model.Admin)
	admin.follow(admin.post("/backups")).wantText("taken and verified").wantText("could not be copied").wantText("imprint-manual-").wantNoText("backup failed")
	admin.open("/").wantText("The off-site copy of the last backup failed").wantText("tries again")
	app.signIn(model.Editor).open("/").wantText("Tell an admin").wantNoText(vault)
}
