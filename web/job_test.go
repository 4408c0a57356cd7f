package web_test

import (
	"sync"
	"testing"
	"time"

	"github.com/imprint-cms/imprint/db/model"
)

func TestDoubleClickedPublishMakesOneRelease(t *testing.T) {
	t.Parallel()
	app := newDemo(t)
	staff := app.signIn(model.Publisher)
	staff.save("web-pentest", "summary.en", "Retest within 30 days")
	form := app.everyChange()
	var clicks [3]answer
	var clicking sync.WaitGroup
	for i := range 2 {
		tab := app.copyOf(staff)
		clicking.Go(func() { clicks[i] = tab.post("/publish", form...) })
	}
	clicking.Wait()
	app.office.Wait()
	clicks[2] = staff.post("/publish", form...) // A small site is live before the second click arrives.
	// A browser shows only the last click's answer, so each must tell what the first did.
	for _, click := range clicks {
		staff.follow(click).wantText("Release 2 is live").wantText("/en/web-pentest/").wantNoText("Nothing on the site changed")
	}

	app.wait(time.Minute)
	staff.follow(staff.post("/publish", form...)).wantText("Nothing on the site changed")
	app.wantReleases(2)
}
