package web

import (
	"slices"

	"github.com/imprint-cms/imprint/db"
	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/db/readership"
	"github.com/imprint-cms/imprint/publish"
	"github.com/imprint-cms/imprint/publish/api"
	"github.com/imprint-cms/imprint/publish/ledger"
	"github.com/imprint-cms/imprint/views/admin"
)

func retired(services []ledger.Service) []admin.Retired {
	rows := make([]admin.Retired, len(services))
	for i, service := range services {
		rows[i] = admin.Retired{Item: service.Item, ID: service.Document.ID, SunsetAt: service.SunsetAt}
	}
	return rows
}

func (a *App) showVersions(r *request) error {
	lifecycle, err := publish.ReadLifecycle(r.Context(), a.Store)
	if err != nil {
		return err
	}
	screen := admin.VersionsScreen{
		Retired:     retired(lifecycle.Retired),
		Problems:    slices.Concat(lifecycle.Problems, lifecycle.Warnings),
		FirstSunset: model.FirstSunset(a.Store.Now()),
	}
	for _, v := range lifecycle.Versions {
		from := readership.Month.From(a.Store.Now())
		callers, err := a.Store.ReadsUnder(r.Context(), from, api.AliasPath+"/"+v.Name+"/")
		if err != nil {
			return err
		}
		screen.Versions = append(screen.Versions, admin.Version{
			Name: v.Name, Live: v.Live, Next: v.Next,
			LiveText: publish.DescribeVersion(v.Live), NextText: publish.DescribeVersion(v.Next),
			Callers: callers,
		})
	}
	return r.render(admin.Versions(screen))
}

func (a *App) changeVersion(r *request) error {
	name := r.PathValue("version")
	err := publish.ChangeVersions(r.Context(), a.Store, r.actor(), func(v *model.Versions) error {
		switch r.PathValue("verb") {
		case "enable":
			return v.Enable(name)
		case "promote":
			return v.Promote(name)
		case "deprecate":
			return v.Deprecate(name, r.PostForm.Get("sunset-"+name))
		}
		return db.ErrNotFound
	})
	if err != nil {
		return err
	}
	return a.doneWith(r, model.KindVersions.ID(), model.Say("Saved as a draft."), "/versions")
}

func (a *App) retiredService(r *request) (admin.Retired, error) {
	lifecycle, err := publish.ReadLifecycle(r.Context(), a.Store)
	if err != nil {
		return admin.Retired{}, err
	}
	rows := retired(lifecycle.Retired)
	if i := slices.IndexFunc(rows, func(row admin.Retired) bool { return row.ID == r.PathValue("service") }); i >= 0 {
		return rows[i], nil
	}
	return admin.Retired{}, db.ErrNotFound
}

func (a *App) showWithdraw(r *request) error {
	service, err := a.retiredService(r)
	if err != nil {
		return err
	}
	return r.render(admin.Withdraw(service))
}

func (a *App) withdrawService(r *request) error {
	service, err := a.retiredService(r)
	// The first click of two may have withdrawn it already.
	if key := a.jobs.justStarted(r.click()); key != "" {
		return r.redirect(jobURL(key))
	}
	if err != nil {
		return err
	}
	withdrawal := publish.Request{Withdraw: service.ID}
	return a.startJob(r, withdrawal, a.Publisher.Publish)
}
