// Package admin is the back-office's screens. Each is an ordinary page with ordinary forms,
// which the scripts in static/ improve.
package admin

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"net/url"
	"regexp"
	"strings"
	"time"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/views/admin/locale"
)

// Shell is what surrounds every screen.
type Shell struct {
	locale.Locale
	// User is zero, and State nil, before signing in.
	User  model.User
	State *model.State
	// SiteURL is the public site's address, or "" before the first publish.
	SiteURL string
	Demo    bool
	Notice  Notice
	// URL is the screen's own address, and Typed what its refused form held.
	URL   *url.URL
	Typed url.Values

	// FormID names this showing of the screen's forms.
	FormID string
	// Kept is the user's text that could not be saved, and Deciding the one that the screen is about.
	Kept     []model.KeptText
	Deciding model.KeptText
	// Upcoming holds items that an import would add, so that references to them have names.
	Upcoming model.Snapshot

	// Enquiries counts them by state.
	Enquiries map[model.EnquiryState]int

	// These are worked out once for a screen.
	itemOptions  map[model.Kind]optionList
	liveServices map[string]model.Item
}

// Notice is the outcome of what was just done.
type Notice struct {
	Text   model.Message
	Failed bool
}

type shellKey struct{}

// WithShell gives screens their shell. templ hands the context to every component.
func WithShell(ctx context.Context, s *Shell) context.Context {
	return context.WithValue(ctx, shellKey{}, s)
}

func shell(ctx context.Context) *Shell { return ctx.Value(shellKey{}).(*Shell) }

// t translates a message. Pass a literal format: a test collects them to find untranslated ones.
func t(ctx context.Context, format string, args ...any) string {
	return say(ctx, model.Message{Format: format, Args: args})
}

func say(ctx context.Context, m model.Message) string { return shell(ctx).Say(m) }

// described translates a label or a hint from a field's description.
func described(ctx context.Context, text string) string { return say(ctx, model.Message{Format: text}) }

func when(ctx context.Context, at time.Time) string {
	return shell(ctx).Day(at) + ", " + shell(ctx).Clock(at)
}

// utcDay writes a sunset, which falls at midnight UTC whatever the site's zone.
func utcDay(ctx context.Context, at time.Time) string {
	return locale.Locale{Lang: shell(ctx).Lang, Zone: time.UTC}.Day(at)
}

func titleOf(ctx context.Context, it model.Item) string { return say(ctx, it.Title(shell(ctx).Lang)) }

// nameOf is the title of an item, wherever it is.
func nameOf(ctx context.Context, id model.ItemID) string {
	if upcoming, found := shell(ctx).Upcoming[id]; found {
		return titleOf(ctx, upcoming.Item)
	}
	return titleOf(ctx, shell(ctx).State.Named(id))
}

func mayChange(ctx context.Context, id model.ItemID) bool {
	return shell(ctx).User.Actor("").MayChange(id.Kind()) == nil
}

// kindPrefix starts the line under an item's title. The only item of its kind is already named after it.
func kindPrefix(ctx context.Context, kind model.Kind) string {
	if !kind.Many() {
		return ""
	}
	return say(ctx, kind.Label()) + " · "
}

func may(ctx context.Context, role model.Role) bool { return shell(ctx).User.Role.Includes(role) }

// typed is what a refused form held in a field, so that it need not be typed again.
func typed(ctx context.Context, name string) string { return shell(ctx).Typed.Get(name) }

func query(ctx context.Context, name string) string { return shell(ctx).URL.Query().Get(name) }

// withQuery is this screen's address with one parameter changed.
func withQuery(ctx context.Context, name, value string) string {
	values := shell(ctx).URL.Query()
	values.Set(name, value)
	return "?" + values.Encode()
}

func author(ctx context.Context, name string) string { return say(ctx, model.AuthorName(name)) }

// authorVia also names the token that they acted through, if any.
func authorVia(ctx context.Context, name, via string) string {
	return say(ctx, model.Author{Name: name, Via: via}.Label())
}

func authors(ctx context.Context, names []string) string {
	translated := make([]string, len(names))
	for i, name := range names {
		translated[i] = author(ctx, name)
	}
	return strings.Join(translated, ", ")
}

// ShownField carries what a screen showed back with its form, so that nothing else is acted on.
const ShownField = "shown"

// Fingerprint stands for something that is too large for ShownField.
func Fingerprint(shown ...any) string {
	sum := sha256.New()
	_, _ = fmt.Fprintln(sum, shown...) // A hash takes everything.
	return hex.EncodeToString(sum.Sum(nil)[:12])
}

// ItemURL is the screen on which an item is edited.
func ItemURL(id model.ItemID) string {
	if id == model.KindVersions.ID() {
		return "/versions"
	}
	return itemAction(id, "")
}

func itemAction(id model.ItemID, action string) string { return "/items/" + string(id) + action }

// ListURL is the screen that lists the items of a kind that is Many.
func ListURL(kind model.Kind) string {
	if kind.InLibrary() {
		return LibraryURL
	}
	return "/" + strings.ToLower(capital.ReplaceAllString(kind.Collection().Plural, "-$0"))
}

// LibraryURL lists the images and the files together.
const LibraryURL = "/images"

var capital = regexp.MustCompile(`[A-Z]`)

// sectionOf is the menu entry that an item's screens belong under.
func sectionOf(id model.ItemID) string {
	if id.Kind().Many() {
		return ListURL(id.Kind())
	}
	return ItemURL(id)
}

// FieldID is the id of a slot's control.
func FieldID(path string) string { return "field-" + path }

// Pager places one page in a longer list.
type Pager struct {
	// Page counts from 1.
	Page int
	More bool
}
