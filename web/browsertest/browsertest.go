// Package browsertest drives Chromium for the tests of the site and of the back-office.
package browsertest

import (
	"context"
	"os"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"

	"github.com/imprint-cms/imprint/publish/testenv"
)

// lifetime turns a wait for something that never comes into a failure of that test alone.
const lifetime = 8 * time.Minute

// Start opens a tab in a new Chromium that reaches only this machine and closes with the test.
//
// The test fails on a console error, an uncaught exception, a CSP violation or a stylesheet,
// script or image that does not load, unless the message holds one of the tolerated texts.
// The status of a page or of a fetch is left for the test to judge.
func Start(t testing.TB, tolerated ...string) context.Context {
	t.Helper()
	pool := &Pool{}
	t.Cleanup(pool.Close)
	return pool.Start(t, tolerated...)
}

// Pool lends each test a Chromium that no other is using, since one is costly to start.
type Pool struct {
	mu    sync.Mutex
	idle  []context.Context
	stops []context.CancelFunc
}

// Start is the package's Start, in a browser that may have been used before. It has no cookies.
func (p *Pool) Start(t testing.TB, tolerated ...string) context.Context {
	t.Helper()
	browser := p.take(t)
	ctx, stopClock := context.WithTimeout(browser, lifetime)
	ctx, closeTab := chromedp.NewContext(ctx, chromedp.WithNewWindow(false))
	seen := &console{judgedByTest: map[string]bool{}}
	t.Cleanup(func() {
		closeTab()
		stopClock()
		for _, fault := range seen.faultsBut(tolerated) {
			t.Errorf("the browser reported: %s", fault)
		}
		p.mu.Lock()
		defer p.mu.Unlock()
		if !t.Failed() {
			p.idle = append(p.idle, browser)
		}
	})
	if err := chromedp.Listen(ctx, seen.record); err != nil {
		t.Fatalf("open a tab: %v", err)
	}
	if _, err := chromedp.Call(ctx, network.ClearBrowserCookies, cdp.Empty{}); err != nil {
		t.Fatal(err)
	}
	return ctx
}

func (p *Pool) take(t testing.TB) context.Context {
	t.Helper()
	p.mu.Lock()
	defer p.mu.Unlock()
	if len(p.idle) > 0 {
		browser := p.idle[0]
		p.idle = p.idle[1:]
		return browser
	}
	allocator, stop := chromedp.NewExecAllocator(context.Background(), launchOptions(t)...)
	browser, closeBrowser := chromedp.NewContext(allocator)
	p.stops = append(p.stops, closeBrowser, stop)
	if err := chromedp.Do(browser); err != nil {
		t.Fatalf("start Chromium: %v", err)
	}
	return browser
}

// Close ends every browser.
func (p *Pool) Close() {
	for _, stop := range p.stops {
		stop()
	}
}

func launchOptions(t testing.TB) []chromedp.ExecAllocatorOption {
	t.Helper()
	options := slices.Concat(chromedp.DefaultExecAllocatorOptions[:], []chromedp.ExecAllocatorOption{
		chromedp.ExecPath(testenv.Program(t, "chromium", "apt-get install chromium")),
		chromedp.DisableGPU,
		chromedp.WindowSize(1280, 900),
		// The browser's own toolbar, and a process for each page, cost more than most tests do.
		chromedp.Flag("disable-features", "Translate,WebUIOmniboxPopup,WebUIOmniboxAimPopup,InitialWebUI,WebUIReloadButton,"+
			"SpareRendererForSitePerProcess,RenderDocument,BackForwardCache"),
		chromedp.Flag("disable-quic", true),
		chromedp.Flag("disable-component-update", true),
		chromedp.Flag("no-proxy-server", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1"),
	})
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox)
	}
	return options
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
	media := emulation.SetEmulatedMediaParams{Features: features}
	if _, err := chromedp.Call(ctx, emulation.SetEmulatedMedia, media); err != nil {
		t.Fatal(err)
	}
}
