package stafftest

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/imprint-cms/imprint/web/browsertest"
)

// patience is only spent by a test that is about to fail.
const patience = 2 * time.Minute

// staff is a person at one tab. Every step waits for what it needs, so no test sleeps.
type staff struct {
	*site
	t   testing.TB
	tab context.Context
	// warnings counts the times that the browser asked before leaving a page. The answer is always to leave.
	warnings *atomic.Int32
}

var browsers browsertest.Pool

func TestMain(m *testing.M) {
	defer browsers.Close()
	m.Run()
}

func openBrowser(t testing.TB, s *site) *staff {
	t.Helper()
	// Every screen names its icon, but a test that steps aside to the health check makes the browser guess.
	return at(t, s, browsers.Start(t, "/favicon.ico"))
}

func at(t testing.TB, s *site, tab context.Context) *staff {
	t.Helper()
	person := &staff{site: s, t: t, tab: tab, warnings: new(atomic.Int32)}
	must(t, chromedp.Listen(tab, func(event any) {
		if _, asks := event.(*page.EventJavascriptDialogOpening); asks {
			person.warnings.Add(1)
			go func() {
				_, _ = chromedp.Call(tab, page.HandleJavaScriptDialog, page.HandleJavaScriptDialogParams{Accept: true})
			}()
		}
	}))
	call(person, emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: true})
	return person
}

// newTab opens another tab with the same sign-in, and returns the way to close it.
func (s *staff) newTab() (*staff, context.CancelFunc) {
	s.t.Helper()
	tab, closeTab := chromedp.NewContext(s.tab)
	s.t.Cleanup(closeTab)
	return at(s.t, s.site, tab), closeTab
}

func call[P, R any](s *staff, command cdp.Command[P, R], params P) {
	s.t.Helper()
	_, err := chromedp.Call(s.tab, command, params)
	must(s.t, err)
}

func (s *staff) do(steps ...chromedp.Action[chromedp.Void]) {
	s.t.Helper()
	browsertest.Do(s.t, s.tab, steps...)
}

// js puts values into a script, in place of each %s.
func js(script string, values ...any) string {
	for i, value := range values {
		encoded, _ := json.Marshal(value) // They are all strings and numbers.
		values[i] = encoded
	}
	return fmt.Sprintf(script, values...)
}

func (s *staff) read(expression string) string {
	s.t.Helper()
	return browsertest.Eval[string](s.t, s.tab, "String("+expression+")")
}

// await evaluates an expression until it has a value that is not null. Errors only mean that a page is on its way.
func await[T any](s *staff, expression string) T {
	s.t.Helper()
	ctx, cancel := context.WithTimeout(s.tab, patience)
	defer cancel()
	for pace := time.Tick(25 * time.Millisecond); ; <-pace {
		value, err := chromedp.Run(ctx, chromedp.Evaluate[*T](expression, chromedp.EvalAwaitPromise))
		if err == nil && value != nil {
			return *value
		}
		if ctx.Err() != nil {
			s.t.Fatalf("waited in vain for %s\non %.2500s", expression, s.read(`location.href + "\n" + (document.querySelector("main") ?? document.body).innerText`))
		}
	}
}

func (s *staff) until(condition string, values ...any) {
	s.t.Helper()
	await[bool](s, js(`document.readyState === "complete" && (`+condition+`) ? true : null`, values...))
}

func (s *staff) seeIn(selector string, texts ...string) {
	s.t.Helper()
	for _, text := range texts {
		s.until(`[...document.querySelectorAll(%s)].some((each) => each.innerText.includes(%s))`, selector, text)
	}
}

func (s *staff) see(texts ...string) {
	s.t.Helper()
	s.seeIn("body", texts...)
}

func (s *staff) seeNo(text string) {
	s.t.Helper()
	s.until(`!document.body.innerText.includes(%s)`, text)
}

// leaving does something that loads another page, and waits for that page.
func (s *staff) leaving(step func()) {
	s.t.Helper()
	s.read(`window.left = true`)
	step()
	s.until(`!window.left`)
}

func (s *staff) open(path string) {
	s.t.Helper()
	s.do(chromedp.Navigate(s.adminURL + path))
	s.until(`!document.querySelector(".writing[data-mode=visual]") || !matchMedia("(scripting)").matches || document.querySelector(".ProseMirror")`)
}

// clickIn uses the mouse on the first control within a selector whose name starts with a label, once nothing covers it.
func (s *staff) clickIn(within, label string) {
	s.t.Helper()
	point := await[[2]float64](s, js(`(() => {
		const control = [...document.querySelectorAll(":is(" + %s + ") :is(a, button, summary, label)")].find((each) =>
			each.checkVisibility() && !each.disabled && (each.ariaLabel ?? each.innerText).trim().startsWith(%s));
		control.scrollIntoView({ block: "center" });
		const box = control.getClientRects()[0], x = box.x + box.width / 2, y = box.y + box.height / 2;
		return control.contains(document.elementFromPoint(x, y)) ? [x, y] : null;
	})()`, within, label))
	s.do(chromedp.MouseClickXY(point[0], point[1]))
}

func (s *staff) click(label string) {
	s.t.Helper()
	s.clickIn("main", label)
}

// followIn is clickIn for a control that loads another page.
func (s *staff) followIn(within, label string) {
	s.t.Helper()
	s.leaving(func() { s.clickIn(within, label) })
}

func (s *staff) follow(label string) {
	s.t.Helper()
	s.followIn("main", label)
}

// followMenu follows a link in a group of the menu that may be folded.
func (s *staff) followMenu(group, label string) {
	s.t.Helper()
	if s.read(`document.querySelector(".sidebar details[open] summary")?.innerText`) != group {
		s.clickIn(".sidebar", group)
	}
	s.followIn(".sidebar", label)
}

// doubleClick presses a button twice before its answer has arrived, and wants the form sent once.
func (s *staff) doubleClick(label string) {
	s.t.Helper()
	s.leaving(func() {
		if sent := s.read(js(`(() => {
			const button = [...document.querySelectorAll("main button")].find((each) => each.innerText === %s), sent = [];
			addEventListener("submit", (event) => sent.push(!event.defaultPrevented));
			button.click();
			button.click();
			return sent;
		})()`, label)); sent != "true,false" {
			s.t.Errorf("two clicks on %q sent the form: %s", label, sent)
		}
	})
}

// field is the script for the control with a name.
func field(name string) string {
	return js(`document.querySelector(%s)`, fmt.Sprintf("main [name=%q]:not([type=hidden])", name))
}

// fill types over a field's text.
func (s *staff) fill(name, text string) {
	s.t.Helper()
	s.focus(name)
	if s.read(`document.activeElement.isContentEditable`) == "true" {
		s.press("a", kb.ModifierCtrl)
	} else {
		s.read(`document.activeElement.select()`)
	}
	s.write(text)
}

// focus puts the cursor in a field, after showing its language or its panel if that is out of sight.
func (s *staff) focus(name string) {
	s.t.Helper()
	s.until(`((field) => {
		const view = field.closest(".details") ? "details" : field.lang;
		if (!field.parentElement.checkVisibility()) document.querySelector("[data-view][value=" + view + "]").click();
		const control = field.parentElement.querySelector(".ProseMirror") ?? field;
		control.focus();
		return document.activeElement === control;
	})(` + field(name) + `)`)
}

// write types at the cursor.
func (s *staff) write(text string) {
	s.t.Helper()
	paragraphs := []string{text}
	if s.read(`document.activeElement.isContentEditable`) == "true" {
		paragraphs = strings.Split(text, "\n\n")
	}
	for i, paragraph := range paragraphs {
		if i > 0 {
			s.press(kb.Enter)
		}
		call(s, input.InsertText, input.InsertTextParams{Text: paragraph})
	}
}

// choose sets a select or a date, whose pickers are the browser's own.
func (s *staff) choose(name, value string) {
	s.t.Helper()
	s.read(js(`["input", "change"].map((type) => Object.assign(`+field(name)+`, { value: %s }).dispatchEvent(new Event(type, { bubbles: true })))`, value))
}

func (s *staff) wantField(name, want string) {
	s.t.Helper()
	s.until(valueOf(name)+` === %s`, want)
}

// valueOf is the script for what a field would post.
func valueOf(name string) string {
	return `((field) => field.matches("[data-markdown]") ? new FormData(field.form).get(field.name) : field.value)(` + field(name) + `)`
}

// press sends each key's character with its going down, as a keyboard does, so that a script can keep it from being typed.
func (s *staff) press(keys string, modifiers ...kb.Modifier) {
	s.t.Helper()
	for _, key := range keys {
		events := kb.Encode(key)
		down, up := *events[0], *events[len(events)-1]
		if len(events) == 3 && !slices.Contains(modifiers, kb.ModifierCtrl) {
			down.Text = events[1].Text
		}
		for _, event := range []input.DispatchKeyEventParams{down, up} {
			for _, modifier := range modifiers {
				event.Modifiers |= int64(modifier)
			}
			call(s, input.DispatchKeyEvent, event)
		}
	}
}

// withoutScripts switches JavaScript off, from the next page to the end of the test.
func (s *staff) withoutScripts() {
	s.t.Helper()
	call(s, emulation.SetScriptExecutionDisabled, emulation.SetScriptExecutionDisabledParams{Value: true})
	s.t.Cleanup(func() { call(s, emulation.SetScriptExecutionDisabled, emulation.SetScriptExecutionDisabledParams{}) })
}
