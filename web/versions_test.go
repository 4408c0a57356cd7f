package web_test

import (
	"net/http"
	"testing"

	"github.com/imprint-cms/imprint/db/model"
)

func TestVersionIsEnabledPromotedAndDeprecatedWithNotice(t *testing.T) {
	t.Parallel()
	app := newDemo(t)
	admin := app.signIn(model.Admin)
	deprecate := func(sunset string) answer { return admin.post("/versions/v1/deprecate", "sunset-v1", sunset) }
	admin.post("/versions/v2/promote").wantRefusal(http.StatusUnprocessableEntity, "Enable it first")
	admin.post("/versions/v3/enable").wantRefusal(http.StatusUnprocessableEntity, "no API version")
	admin.follow(admin.post("/versions/v2/enable")).wantText("After the next publish: supported")
	deprecate("2028-01-01").wantText("Promote another version first")
	admin.follow(admin.post("/versions/v2/promote")).wantText("The first allowed date is 2027-07-15")
	deprecate("2027-07-14").wantRefusal(http.StatusUnprocessableEntity, "first allowed sunset for v1 is 2027-07-15").wantText(`value="2027-07-14"`)
	admin.follow(deprecate("2027-07-20")).wantText("After the next publish: deprecated, sunset 2027-07-20")
	app.get("/api/v2/company.json").wantStatus(http.StatusNotFound)

	admin.publish().wantText("Release 2 is live")
	app.get("/api/v2/company.json").wantStatus(http.StatusOK)
	app.get("/api/v1/company.json").wantStatus(http.StatusOK).wantHeader("Sunset", "20 Jul 2027")
	deprecate("2027-07-19").wantRefusal(http.StatusUnprocessableEntity, "never earlier")
	admin.post("/versions/v1/promote").wantText("cannot become the current version")
}

func TestRetiredServiceIsWithdrawnWithNoDraftInTheRelease(t *testing.T) {
	t.Parallel()
	app := newDemo(t)
	admin := app.signIn(model.Admin)
	admin.post("/retired/web-pentest").wantStatus(http.StatusNotFound)
	admin.post("/services", "title", "Code review").wantDone()
	admin.save("code-review", "name.pl", "Przegląd kodu", "summary.en", "We read it.", "summary.pl", "Czytamy go.",
		"category", app.draft("consulting").Item.Get("category"), "deliverables", "a", "deliverables.a.en", "A report", "deliverables.a.pl", "Raport").wantDone()
	admin.publish().wantText("Release 2 is live")
	admin.act("code-review", "delete").wantDone()
	admin.publish().wantText("Release 3 is live")
	const document = "/api/v1/services/code-review.json"
	app.get(document).wantStatus(http.StatusOK).wantHeader("Sunset", "Jul 2027")

	admin.save("web-pentest", "summary.en", "Retest within 60 days")
	admin.open(admin.open("/versions").find(`href="(/retired/[^"]+)"`)).wantText("Withdraw code-review now?")
	for range 2 { // The second click of two arrives after the first has done its work.
		admin.follow(admin.post("/retired/code-review")).wantText("Release 4 is live")
	}
	app.get(document).wantStatus(http.StatusNotFound)
	app.get(webJSON).wantStatus(http.StatusOK).wantNoText("60 days")
	admin.open("/versions").wantNoText("Retired services")
}
