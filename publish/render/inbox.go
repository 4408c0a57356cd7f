package render

import (
	"net/http"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/publish/release"
	"github.com/imprint-cms/imprint/views/site"
)

// What an edge takes of the contact form.
const (
	maxEnquiryTextBytes = 64 << 10
	// Percent-encoding triples Polish text, and what is somewhat too long must still be shown back.
	maxEnquiryBodyBytes = 512 << 10
	enquiriesPerClient  = 10
	enquiriesOverall    = 120
	enquiryWindow       = 3600
)

// addThanks puts the thank-you pages below the contact page, clear of any page that staff have there.
func (r *Renderer) addThanks() {
	if !r.site.Settings.FormPosts() {
		return
	}
	for lang, slug := range model.Both("thank-you", "dziekujemy") {
		frame, path := r.frames[lang], r.site.Page(model.ContactPage).Path[lang]+slug
		for r.published(path) {
			path += "-2"
		}
		frame.Thanks = path + "/"
		r.files[frame.Thanks] = file{headerSet: setHTML, body: fixed(frame.ThanksHTML)}
	}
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
		PerClient: release.Metering{Limit: enquiriesPerClient, WindowSeconds: enquiryWindow},
		Overall:   release.Metering{Limit: enquiriesOverall, WindowSeconds: enquiryWindow},
		HeaderSet: setFormRefused, ThanksSet: setFormTaken, Forms: forms, DefaultLanguage: string(model.English),
	}
}

// formFallbacks gives a visitor a page where an edge that is too old for the form would give JSON.
func (r *Renderer) formFallbacks(general []release.Fallback, store func([]byte) release.Hash) []release.Fallback {
	if !r.site.Settings.Form.Inbox {
		return nil
	}
	manifest := release.Manifest{Header: release.Header{Fallbacks: general}}
	fallback, _ := manifest.Fallback("/", http.StatusMethodNotAllowed)
	fallback.Prefix = release.EnquiryPath + "/"
	fallback.HTML = &release.Response{HeaderSet: setFormNotTaken, Blob: store(site.FormNotTakenHTML(r.frames[model.English], r.frames[model.Polish]))}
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
