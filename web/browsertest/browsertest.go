// Package browsertest drives Chromium for the tests of the site and of the back-office.
package browsertest

import (
	"context"
	"os"
	"slices"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"

	"github.com/imprint-cms/imprint/publish/testenv"
)

// lifetime turns a wait for something that never comes into a failure of that test alone.
const lifetime = 5 * time.Minute

// Start opens a tab in a new Chromium that reaches only this machine and closes with the test.
//
// The test fails on a console error, an uncaught exception, a CSP violation or a stylesheet,
// script or image that does not load, unless the message holds one of the tolerated texts.
// The status of a page or of a fetch is left for the test to judge.
func Start(t testing.TB, tolerated ...string) context.Context {
	t.Helper()
	options := slices.Concat(chromedp.DefaultExecAllocatorOptions[:], []chromedp.ExecAllocatorOption{
		chromedp.ExecPath(testenv.Program(t, "chromium", "apt-get install chromium")),
		chromedp.DisableGPU,
		chromedp.WindowSize(1280, 900),
		chromedp.Flag("disable-quic", true),
		chromedp.Flag("disable-component-update", true),
		chromedp.Flag("no-proxy-server", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1"),
	})
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox)
	}
	ctx, stopClock := context.WithTimeout(context.Background(), lifetime)
	ctx, stopBrowser := chromedp.NewExecAllocator(ctx, options...)
	ctx, closeTab := chromedp.NewContext(ctx)
	seen := &console{judgedByTest: map[string]bool{}}
	t.Cleanup(func() {
		closeTab()
		stopBrowser()
		stopClock()
		for _, fault := range seen.faultsBut(tolerated) {
			t.Errorf("the browser reported: %s", fault)
		}
	})
	if err := chromedp.Listen(ctx, seen.record); err != nil {
		t.Fatalf("start Chromium: %v", err)
	}
	return ctx
}

// Do runs steps in the tab, and ends the test if one fails.
func Do(t testing.TB, ctx context.Context, steps ...chromedp.Action[chromedp.Void]) {
	t.Helper()
	if err := chromedp.Do(ctx, steps...); err != nil {
		t.Fatal(err)
	}
}

// Eval returns the value of a JavaScript expression, after waiting for it if it is a promise.
func Eval[T any](t testing.TB, ctx context.Context, expression string) T {
	t.Helper()
	value, err := chromedp.Run(ctx, chromedp.Evaluate[T](expression, chromedp.EvalAwaitPromise))
	if err != nil {
		t.Fatal(err)
	}
	return value
}

// SetTheme makes the tab prefer the "light" or the "dark" colour scheme.
func SetTheme(t testing.TB, ctx context.Context, theme string) {
	t.Helper()
	features := []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: theme}}
	if _, err := chromedp.Call(ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: features}); err != nil {
		t.Fatal(err)
	}
}
