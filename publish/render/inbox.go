package render

import (
	"net/http"
	"slices"
	"strings"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/publish/release"
	"github.com/imprint-cms/imprint/views/site"
)

// What an edge takes of the contact form.
const (
	maxEnquiryTextBytes = 64 << 10
	// Percent-encoding triples Polish text, and what is somewhat too long must still be shown back.
	maxEnquiryBodyBytes = 512 << 10

	hourSeconds = 3600
)

// addThanks puts the thank-you pages below the contact page, clear of any page or redirect that staff have there.
func (r *Renderer) addThanks() {
	if !r.site.Settings.FormPosts() {
		return
	}
	for lang, slug := range model.Both("thank-you", "dziekujemy") {
		frame, path := r.frames[lang], r.site.Page(model.ContactPage).Path[lang]+slug
		for r.published(path) || r.redirectsFrom(path) {
			path += "-2"
		}
		frame.Thanks = path + "/"
		r.files[frame.Thanks] = file{headerSet: setHTML, body: fixed(frame.ThanksHTML)}
	}
}

func (r *Renderer) redirectsFrom(path string) bool {
	return slices.ContainsFunc(r.site.Redirects, func(redirect model.Redirect) bool {
		return strings.TrimSuffix(redirect.From, "/") == path
	})
}

func (r *Renderer) enquiries() *release.Enquiries {
	if !r.site.Settings.Form.Inbox {
		return nil
	}
	forms := map[string]release.Form{}
	for lang, frame := range r.frames {
		forms[string(lang)] = frame.FormAnswers()
	}
	return &release.Enquiries{
		Key: r.input.InboxKey, MaxBodyBytes: maxEnquiryBodyBytes, MaxTextBytes: maxEnquiryTextBytes,
		PerClient: release.Metering{Limit: 10, WindowSeconds: hourSeconds},
		Overall: []release.Metering{
			{Limit: 60, WindowSeconds: hourSeconds},
			{Limit: 300, WindowSeconds: 24 * hourSeconds},
		},
		HeaderSet: setFormRefused, ThanksSet: setFormTaken, Forms: forms, DefaultLanguage: string(model.English),
	}
}

// formFallbacks gives a visitor a page in place of JSON, from an edge that is too old for the form, or
// once it is switched off.
func (r *Renderer) formFallbacks(general []release.Fallback, store func([]byte) release.Hash) []release.Fallback {
	if !r.api.Ledger.HadForm {
		return nil
	}
	manifest := release.Manifest{Header: release.Header{Fallbacks: general}}
	fallback, _ := manifest.Fallback("/", http.StatusMethodNotAllowed)
	fallback.Prefix = release.EnquiryPath + "/"
	page := site.FormNotTakenHTML(r.frames[model.English], r.frames[model.Polish])
	fallback.HTML = &release.Response{HeaderSet: setFormNotTaken, Blob: store(page)}
	return []release.Fallback{fallback}
}

func (r *Renderer) readers() *release.Readers {
	if !r.site.Settings.CountReaders {
		return nil
	}
	return &release.Readers{
		Agents: r.site.Settings.CountedAgents(), Assistants: model.AssistantHosts(),
		Machines: []string{"bot/", "bot;", "bot)", "crawl", "spider", "headless", "compatible", "http", "powershell"},
	}
}
