package web_test

import (
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"sync/atomic"
	"testing"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/publish/bucket"
	"github.com/imprint-cms/imprint/publish/cdn"
)

func TestConnectionTestNamesTheStepThatFailed(t *testing.T) {
	t.Parallel()
	app := newApp(t)
	admin, dir := app.signIn(model.Admin), filepath.Join(app.Store.Dir(), "bucket")
	admin.open("/hosting").wantText(dir).wantNoText("Passed")
	admin.post("/hosting").wantText("Delete it").wantText("works, and honours conditional writes").wantNoText(">Failed<")
	if left, err := os.ReadDir(dir); err != nil || len(left) > 0 {
		t.Errorf("the bucket holds %v (%v)", left, err)
	}

	app.bucketFault.Store(&bucket.Error{Cause: bucket.ReadOnly, Err: fs.ErrPermission})
	got := admin.post("/hosting").wantText("Give Imprint's user write permission").wantNoText("The bucket works")
	got.find(`(Write a scratch key) ?<span class="note bad">`)
}

func TestUnconfirmedReleaseShowsItsCauseUntilARetryWorks(t *testing.T) {
	t.Parallel()
	const key = "shared-with-the-hook"
	var broken atomic.Bool
	hook := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		if broken.Load() {
			w.WriteHeader(http.StatusForbidden)
		}
	}))
	t.Cleanup(hook.Close)
	secret, err := cdn.ReadSecret(func(name string) string { return map[string]string{"SECRET": key}[name] }, "SECRET")
	app := newDemo(t, func(o *options) { o.hosting.CDN = cdn.Config{WebhookURL: hook.URL + "/" + key, WebhookSecret: secret} })
	app.ok(err)
	admin := app.signIn(model.Admin)
	admin.save("web-pentest", "summary.en", "Retest within 30 days")

	broken.Store(true)
	for _, got := range []answer{admin.publish(), admin.post("/releases/retry"), admin.open("/hosting"), admin.open("/")} {
		got.wantText("Published, not yet confirmed").wantText("The CDN could not be purged").wantText(`action="/releases/retry"`).wantNoText(key)
	}
	app.get(webJSON).wantText("30 days")
	person := app.signIn(model.Admin).navigating()
	failed := person.post("/releases/retry").header.Get("Location")
	for range 2 {
		person.open(failed).wantText("The CDN could not be purged")
	}

	broken.Store(false)
	admin.follow(admin.post("/releases/retry")).wantText("Live, confirmed at 10:00").wantNoText("not yet confirmed")
	admin.open("/").wantText("Live, confirmed at 10:00").wantNoText("not yet confirmed")
	app.wantReleases(2)
}
