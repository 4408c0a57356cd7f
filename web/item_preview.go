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
	it, lang := draft.State.Drafts.Item(id), r.textLanguage()
	pageID := previewedPage(draft.Site(), id, model.ItemID(r.Form.Get("page")))
	renderer := draft.Showing(pageID)
	page := renderer.Site().Page(pageID)
	if page == nil || page.Path[lang] == "" {
		why := model.Say("There is no page in this language yet. Type a title to start one.")
		if page == nil && id.Fixed() {
			why = model.Say("This list appears on the site with its first entry.")
		}
		return r.renderPart(admin.PreviewText(r.locale().Say(it.Title(lang)), r.locale().Say(why)))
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
		if id != model.KindGuidance.ID() {
			_, mirror := renderer.Page(page, lang)
			return r.renderPart(admin.PreviewText(page.Path[lang]+api.MirrorName, string(mirror)))
		}
		path = api.InstructionsPath
	default:
		html, _ := renderer.Page(page, lang)
		return r.send(http.StatusOK, "text/html; charset=utf-8", html)
	}
	answer := renderer.Path(path)
	if answer.Status != http.StatusOK {
		why := model.Say("This document appears with its first content.")
		return r.renderPart(admin.PreviewText(path, r.locale().Say(why)))
	}
	return r.renderPart(admin.PreviewText(path, string(answer.Body)))
}

// previewedPage is the page that was chosen, or else the one that shows most of an item.
func previewedPage(site *model.Site, id, chosen model.ItemID) model.ItemID {
	switch {
	case site.Page(chosen) != nil:
		return chosen
	case id == model.KindContact.ID():
		return model.ContactPage
	case !id.Kind().Many():
		return model.HomePage
	}
	return id
}

// apiFileOf is the API document that an item fills, if it has one of its own.
func apiFileOf(it model.Item) string {
	return map[model.Kind]string{
		model.KindService:     api.ServiceFile(it.Handle()),
		model.KindCompany:     api.CompanyFile,
		model.KindContact:     api.ContactFile,
		model.KindCredentials: api.EvidenceFile,
	}[it.Kind()]
}
