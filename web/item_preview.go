package web

import (
	"cmp"
	"net/http"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/publish/api"
	"github.com/imprint-cms/imprint/views/admin"
)

// previewItem shows an item where it shows most: its page, its JSON or its Markdown.
func (a *App) previewItem(r *request) error {
	id, err := r.item()
	if err != nil {
		return err
	}
	draft, err := a.Publisher.Draft(r.Context())
	if err != nil {
		return err
	}
	r.w.Header().Set("Content-Security-Policy", previewPolicy)
	it, lang := draft.State.Drafts.Item(id), model.English
	if r.Form.Get("lang") == string(model.Polish) {
		lang = model.Polish
	}
	pageID := id
	if chosen := model.ItemID(r.Form.Get("page")); draft.Site().Page(chosen) != nil {
		pageID = chosen
	} else if id == model.KindContact.ID() {
		pageID = model.ContactPage
	} else if !id.Kind().Many() {
		pageID = model.HomePage
	}
	renderer := draft.Showing(pageID)
	page := renderer.Site().Page(pageID)
	if page == nil && id.Fixed() {
		return r.renderPart(admin.PreviewText(r.locale().Say(it.Title(lang)), r.locale().Say(model.Say("This list appears on the site with its first entry."))))
	}
	if page == nil || page.Path[lang] == "" {
		return r.renderPart(admin.PreviewText(r.locale().Say(it.Title(lang)), r.locale().Say(model.Say("There is no page in this language yet. Type a title to start one."))))
	}

	var path string
	switch r.Form.Get("as") {
	case "json":
		if id.Kind().HasPage() && apiFileOf(it) == "" {
			file, entry := renderer.Current().Entry(page, lang)
			return r.renderPart(admin.PreviewText(renderer.Current().BasePath()+file, string(entry)))
		}
		fallback := api.IndexFile
		if id.Kind() == model.KindNavigation {
			fallback = api.PagesFile
		}
		path = renderer.Current().BasePath() + cmp.Or(apiFileOf(it), fallback)
	case "markdown":
		path = api.InstructionsPath
		if id != model.KindGuidance.ID() {
			_, mirror := renderer.Page(page, lang)
			return r.renderPart(admin.PreviewText(page.Path[lang]+api.MirrorName, string(mirror)))
		}
	default:
		html, _ := renderer.Page(page, lang)
		return r.send(http.StatusOK, "text/html; charset=utf-8", html)
	}
	answer := renderer.Path(path)
	if answer.Status != http.StatusOK {
		return r.renderPart(admin.PreviewText(path, r.locale().Say(model.Say("This document appears with its first content."))))
	}
	return r.renderPart(admin.PreviewText(path, string(answer.Body)))
}

// apiFileOf is the API document that an item fills, if it has one of its own.
func apiFileOf(it model.Item) string {
	return map[model.Kind]string{
		model.KindService: api.ServiceFile(it.Handle()), model.KindCompany: api.CompanyFile, model.KindContact: api.ContactFile,
		model.KindCredentials: api.EvidenceFile,
	}[it.Kind()]
}
