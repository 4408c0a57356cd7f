package site_test

import (
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/imprint-cms/imprint/web/browsertest"
)

func TestTheSecondLevelWorksByKeyboardWithOrWithoutScripts(t *testing.T) {
	t.Parallel()
	origin, ctx := serve(t), browsertest.Start(t)
	open := func() {
		browsertest.Do(t, ctx, chromedp.Navigate(origin+"/en/"), chromedp.Focus(chromedp.CSS(".submenu summary")), chromedp.KeyEvent(kb.Enter+kb.Tab+kb.Tab))
	}
	open()
	browsertest.Axe(t, ctx)
	browsertest.Do(t, ctx, chromedp.KeyEvent(kb.Escape))
	if !browsertest.Eval[bool](t, ctx, `document.activeElement.matches(".submenu:not([open]) summary")`) {
		t.Error("Escape did not close the menu and return to its title")
	}
	disableScripts(t, ctx)
	open()
	if response, err := chromedp.RunResponse(ctx, chromedp.KeyEvent(kb.Enter)); err != nil || response.URL != origin+"/en/before-you-launch/" {
		t.Errorf("went to %+v (%v)", response, err)
	}
}

func TestSearchLoadsOnDemandAndIsBlindToDiacritics(t *testing.T) {
	t.Parallel()
	origin := serve(t, `"pages": [{"id": "yellow", "title": {"pl": "<b>Żółć</b>"}, "body": {"pl": "Gęślą jaźń"}}]`)
	ctx := browsertest.Start(t)
	browsertest.Do(t, ctx, chromedp.Navigate(origin+"/en/"))
	if browsertest.Eval[bool](t, ctx, `performance.getEntriesByType("resource").some((each) => each.name.endsWith("search.json"))`) {
		t.Error("the index was loaded before anyone searched")
	}
	browsertest.Do(t, ctx,
		chromedp.Click(chromedp.CSS(".search-button")), chromedp.SendKeys(chromedp.CSS("dialog input"), "ZOŁC gesl"+kb.Enter),
		chromedp.WaitVisible(chromedp.CSS("dialog li:only-child a:focus")),
	)
	if found := browsertest.Eval[string](t, ctx, `document.activeElement.pathname + document.activeElement.textContent`); found != "/pl/b-zolc-b/<b>Żółć</b> In Polish" {
		t.Errorf("found %q", found)
	}
	browsertest.Axe(t, ctx)
}
