package web_test

import (
	"strings"
	"testing"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/views/admin"
)

func TestEachSelectKeepsItsOwnValueEvenIfThatIsGone(t *testing.T) {
	t.Parallel()
	app := newDemo(t)
	staff := app.signIn(model.Editor)
	faq := string(app.draft("faq").Item.ID)
	staff.save("about", "title.en", "<b>About")
	staff.act("faq", "delete").wantDone()

	form := staff.open("/items/navigation")
	form.find(`>(&lt;b&gt;About)</option>`)
	form.find(`<option value="` + faq + `" selected>([^<]*not available)`)
	if selects, chosen := strings.Count(form.body, "<select"), strings.Count(form.body, " selected>"); selects < 10 || chosen != selects {
		t.Errorf("%d selects have %d chosen options", selects, chosen)
	}
}

func TestOnlyAnAdminHearsOfAMissingVisualEditor(t *testing.T) {
	const notice = "built without its visual editor"
	app := newDemo(t)
	app.signIn(model.Editor).edit("about").wantNoText(notice)
	if screen := app.signIn(model.Admin).edit("about"); admin.HasVisualEditor() {
		screen.wantNoText(notice).wantText(`data-mode="visual"`)
	} else {
		screen.wantText(notice).wantText(`data-mode="markdown"`).wantNoText("data-switch")
	}
}
