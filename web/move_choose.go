package web

import (
	"slices"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/db/transfer/move"
	"github.com/imprint-cms/imprint/views/admin"
)

func (a *App) showSections(r *request) error {
	site, err := a.oldSite(r)
	if err != nil {
		return err
	}
	moves, err := a.Store.Moves(r.Context())
	if err != nil {
		return err
	}
	earlier := site.source.Earlier(moves)
	screen := admin.SectionsScreen{
		Name:      site.name,
		Generator: site.source.Generator(),
		Origin:    site.source.Origin(),
		Sections:  site.source.Sections(),
		Again:     earlier.Site != 0,
		Choices:   move.Choices{As: earlier.As, Language: earlier.Language},
		Assumed:   site.source.Language(),
	}
	if run, _ := site.latest(); run != nil {
		screen.Choices = run.request.Choices
		screen.Fetch = run.request.Fetch != nil
		screen.Overwrite = run.request.Overwrite
	}
	return r.render(admin.Sections(screen))
}

func (a *App) chooseSections(r *request) error {
	site, err := a.oldSite(r)
	if err != nil {
		return err
	}
	wanted := move.Request{Choices: move.Choices{As: map[string]string{}}, Overwrite: r.PostForm.Has("overwrite")}
	for _, section := range site.source.Sections() {
		wanted.As[section.Name] = r.PostForm.Get(admin.SectionField(section.Name))
	}
	if lang := model.Lang(r.PostForm.Get("language")); slices.Contains(model.Languages(), lang) {
		wanted.Language = lang
	}
	if r.PostForm.Has("fetch") {
		// Whoever uses a back-office on their own machine can reach its network anyway.
		wanted.Fetch = &move.Fetch{DataDir: a.Store.Dir(), PrivateNetwork: admin.OnThisMachine(a.AdminURL)}
	}
	a.planMove(site, wanted)
	return r.redirect(admin.OldSiteURL(r.PathValue("key")) + "/preview")
}
