// Package render turns a snapshot into files. It does no I/O: the same input always gives the
// same bytes. It accepts drafts with problems, for preview.
package render

import (
	"bytes"
	"cmp"
	"net/url"
	"sync"
	"time"

	"github.com/imprint-cms/imprint/db/memo"
	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/publish/api"
	"github.com/imprint-cms/imprint/publish/ledger"
	"github.com/imprint-cms/imprint/publish/release"
	"github.com/imprint-cms/imprint/views/site"
)

// Input is all that a release depends on.
type Input struct {
	Snapshot model.Snapshot
	// Live is the ledger of the release that this one follows.
	Live ledger.Ledger
	// BaseURL is an origin, with no final slash.
	BaseURL string
	Now     time.Time
	// Prefix is set for a preview, which is served below the back-office's root.
	Prefix string
	// Beside may be the drafts and the live site that the snapshot was made from. It lets a problem
	// name its cause, and changes no byte of a snapshot that has no problem.
	Beside *model.State
	// Previous may be the site of a similar snapshot. It saves time, and changes no byte.
	Previous *model.Site
	// Memory may hold pages that were rendered before. Nor does it change any byte.
	Memory *Memory
	// InboxKey is the public key that edges seal enquiries to.
	InboxKey []byte
}

// Renderer renders one snapshot. It is safe for concurrent use.
type Renderer struct {
	input  Input
	api    api.API
	site   *model.Site
	base   *url.URL
	frames map[model.Lang]*site.Frame
	ownCSS site.OwnCSS
	// plainFrames are for feeds and checks. They make every address absolute, and give code no colours.
	plainFrames map[model.Lang]*site.Frame
	// library says which image or file each path that a body can use leads to.
	library map[string]model.ItemID
	// pages and files say what is at each path. Of two pages with one path, the live one has it, or else the first.
	pages     map[string]pageRef
	files     map[string]file
	redirects func() map[string]string
	pageRefs  func() []pageRef
	builtIn   *memo.Each[model.ItemID, *model.Site, Outline]
}

// file is a route whose body has not been made yet.
type file struct {
	headerSet string
	asset     bool
	// sunset is when the path will stop being served, if that has been announced.
	sunset time.Time
	// uploadedAs is the media type of a file from the library.
	uploadedAs string
	// What is in the library has the hash of its bytes in the database. Anything else has a body.
	stored release.Hash
	of     model.ItemID
	body   func(at time.Time) []byte
	// fromPages is set in place of body on a file that is made from rendered pages. It gives the body in parts.
	fromPages func(*Output) [][]byte
}

func fixed(body func() []byte) func(time.Time) []byte {
	return func(time.Time) []byte { return body() }
}

// New advances the ledger and lays out the site, without rendering anything yet.
func New(input Input) *Renderer {
	content := cmp.Or(input.Previous, &model.Site{}).Next(input.Snapshot)
	input.Previous = nil // Or each would keep all the earlier ones in memory.
	base, _ := url.Parse(input.BaseURL)
	r := &Renderer{input: input, site: content, base: base, files: map[string]file{}}
	r.redirects = sync.OnceValue(r.findRedirects)
	r.pageRefs = sync.OnceValue(r.listPages)
	r.builtIn = new(memo.Each[model.ItemID, *model.Site, Outline])
	r.addLibrary()
	r.ownCSS = site.ReadOwnCSS(content.Settings.Appearance.CSS, r.publishedAt)
	assets := r.ownAssets()
	r.api = api.API{Site: content, BaseURL: input.BaseURL, Ledger: input.Live.Advance(content, assets.all(), input.Now)}
	r.addAssets()
	r.addFrames(assets)
	r.addPages()
	r.addAPI()
	r.addAgentFiles()
	r.addListFiles()
	r.addSearch()
	r.addThanks()
	return r
}

// Site is the content being rendered.
func (r *Renderer) Site() *model.Site { return r.site }

// Ledger is the release's own ledger.
func (r *Renderer) Ledger() ledger.Ledger { return r.api.Ledger }

// Current is the API version that the alias follows.
func (r *Renderer) Current() api.Version { return r.api.Current() }

// Answer is what one path gives.
type Answer struct {
	Status      int
	ContentType string
	Body        []byte
	// Stored is set, in place of Body, for an image or a file that the database holds.
	Stored   release.Hash
	Location string
}

// Path renders one path. Anything in the library answers, used or not.
func (r *Renderer) Path(path string) Answer {
	const ok, moved, notFound = 200, 302, 404
	if ref, mirror, found := r.pageAt(path); found {
		view, _ := r.view(ref)
		if mirror {
			whole, _ := view.Mirror()
			return Answer{Status: ok, ContentType: typeMarkdown, Body: whole}
		}
		return Answer{Status: ok, ContentType: typeHTML, Body: view.HTML()}
	}
	if f, found := r.files[path]; found {
		contentType := cmp.Or(f.uploadedAs, r.headerSets()[f.headerSet]["Content-Type"])
		answer := Answer{Status: ok, ContentType: contentType, Stored: f.stored}
		if f.body != nil {
			answer.Body = f.body(r.input.Now)
		} else if f.fromPages != nil {
			answer.Body = bytes.Join(f.fromPages(r.preview()), nil)
		}
		return answer
	}
	if target, found := r.redirect(path); found {
		return Answer{Status: moved, Location: target}
	}
	return Answer{Status: notFound, ContentType: typeHTML, Body: r.frames[model.English].NotFoundHTML()}
}
